// The method's Markdown HANDOFF blocks.
import { z } from "zod";
import { readFields } from "./fields.ts";

function unquoted(value: string): string {
  return value.replace(/^(\*\*|[`"'])(.*)\1\.?$/s, "$2").trim();
}

const text = z.string().transform(unquoted);
const required = z.string("is missing").transform(unquoted).pipe(z.string().min(1, "is empty"));
/** The word with which a value starts, such as the YES of "yes — all six". */
function firstWord<const Word extends string>(...words: [Word, ...Word[]]): z.ZodType<Word, string> {
  return z
    .string()
    .transform((value) => /[a-z0-9/]+/i.exec(value)?.[0].toUpperCase() ?? "")
    .pipe(z.enum(words, `must be ${words.join(" or ")}`));
}

const yesNo = firstWord("YES", "NO").transform((word) => word === "YES");
const count = z
  .string()
  .transform((value) => Number(/\d+/.exec(value)?.[0]))
  .pipe(z.number("must be a number"));

const fieldsSchema = z.object({
  cycle: count.optional(),
  file: text.optional(),
  newTest: text.optional(),
  summary: text.optional(),
  approach: text.optional(),
  testOutput: text.optional(),
  nextStep: required,
  allPassing: yesNo.optional(),
  refactored: text.optional(),
});

export type BlockFields = z.infer<typeof fieldsSchema>;

export interface Block {
  phases: [string, ...string[]];
  /** The method's label for each field, in the method's order. */
  labels: Record<string, string>;
}

const opening = { phase: "Phase", cycle: "Cycle" };
const ownership = { ownership: "Test ownership level", contribution: "Learner test contribution" };
const results = { testOutput: "Test output", allPassing: "All tests passing" };
export const CLOSING_LABELS = { nextStep: "Next step", research: "Research needed" };

export const DRIVER_BLOCK: Block = {
  phases: ["RED", "CONFIRMING", "DONE"],
  labels: {
    ...opening,
    file: "Test file",
    newTest: "New test",
    summary: "What behavior is specified",
    testOutput: "Test output",
    ...ownership,
    ...CLOSING_LABELS,
  },
};

export const NAVIGATOR_BLOCK: Block = {
  phases: ["GREEN", "REFACTOR", "DISPUTE", "DONE"],
  labels: {
    ...opening,
    file: "Implementation file",
    summary: "What was implemented",
    approach: "Approach",
    ...results,
    refactored: "Refactored",
    ...CLOSING_LABELS,
  },
};

export const PLANNER_BLOCK: Block = { phases: ["PLAN"], labels: { nextStep: CLOSING_LABELS.nextStep } };

export const COACH_BLOCK: Block = {
  phases: ["COACH"],
  labels: {
    ...opening,
    mode: "Mode",
    file: "Implementation file",
    todosInserted: "TODOs inserted",
    todosCompleted: "TODOs completed",
    ...ownership,
    hintLevel: "Hint level used",
    checkpoint: "Pattern checkpoint",
    objective: "Learning objective",
    ...results,
    evidence: "Interview evidence",
    triggers: "No-hire triggers observed",
    ...CLOSING_LABELS,
  },
};

/** The reply's block, or what is wrong with its fields. Undefined when it has none. */
export function readBlock({ phases, labels }: Block, reply: string): BlockFields | { faults: string[] } | undefined {
  const fields = readFields(reply, labels);
  if (!fields) return undefined;
  const result = fieldsSchema.extend({ phase: firstWord(...phases).optional() }).safeParse(fields);
  return (
    result.data ?? { faults: result.error.issues.map(({ path, message }) => `"${labels[String(path[0])]}" ${message}`) }
  );
}

/** Only the fields that are named: a pair has no use for a learner's. */
export function renderBlock({ labels }: Block, fields: Record<string, string | number | boolean | undefined>): string {
  const lines = Object.entries(labels).flatMap(([name, label]) => {
    if (!(name in fields)) return [];
    const value = fields[name] ?? "none";
    const shown = typeof value === "boolean" ? (value ? "YES" : "NO") : String(value);
    return `- **${label}**: ${shown.replaceAll("\n", "\n  ")}`;
  });
  return `## HANDOFF\n\n${lines.join("\n")}`;
}
