import { z } from "zod";
import { readFields, researchLine } from "./fields.ts";

const NONE = /^[*_`"'(]*(?:(?:none|n\/?a|nothing|not needed)\b[^?]*|no\W*|-*)$/i;

function unquoted(value: string): string {
  return value.replace(/^(\*\*|[`"'])(.*)\1\.?$/s, "$2").trim();
}

const text = z.string().transform(unquoted);
const required = z.string("is missing").transform(unquoted).pipe(z.string().min(1, "is empty"));
const textOrNone = text.transform((value) => (NONE.test(value) ? undefined : value)).optional();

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

const common = {
  cycle: count.optional(),
  testOutput: text.optional(),
  nextStep: required,
  research: textOrNone,
};

const driverSchema = z.object({
  ...common,
  phase: firstWord("RED", "CONFIRMING", "DONE").optional(),
  testFile: text.optional(),
  newTest: text.optional(),
  behavior: text.optional(),
  ownership: text.optional(),
  contribution: text.optional(),
});

const navigatorSchema = z.object({
  ...common,
  phase: firstWord("GREEN", "REFACTOR", "DISPUTE", "DONE").optional(),
  implementationFile: text.optional(),
  implemented: text.optional(),
  approach: text.optional(),
  allPassing: yesNo.optional(),
  refactored: text.optional(),
});

const coachSchema = z.object({
  ...common,
  phase: firstWord("COACH").optional(),
  mode: firstWord("CONTINUE", "FEEDBACK").optional(),
  implementationFile: text.optional(),
  todosInserted: textOrNone,
  todosCompleted: textOrNone,
  ownership: text.optional(),
  contribution: text.optional(),
  hintLevel: count.optional(),
  checkpoint: firstWord("PASS", "PARTIAL", "FAIL", "SKIP").optional(),
  objective: text.optional(),
  allPassing: yesNo.optional(),
  evidence: text.optional(),
  triggers: textOrNone,
});

export type DriverHandoff = z.infer<typeof driverSchema>;
export type NavigatorHandoff = z.infer<typeof navigatorSchema>;
export type CoachHandoff = z.infer<typeof coachSchema>;

export interface Block<Handoff> {
  schema: z.ZodType<Handoff>;
  /** The method's label for each field, in the method's order. */
  labels: Record<keyof Handoff, string>;
}

const opening = { phase: "Phase", cycle: "Cycle" };
const ownership = { ownership: "Test ownership level", contribution: "Learner test contribution" };
const results = { testOutput: "Test output", allPassing: "All tests passing" };
const closing = { nextStep: "Next step", research: "Research needed" };

export const DRIVER_BLOCK: Block<DriverHandoff> = {
  schema: driverSchema,
  labels: {
    ...opening,
    testFile: "Test file",
    newTest: "New test",
    behavior: "What behavior is specified",
    testOutput: "Test output",
    ...ownership,
    ...closing,
  },
};

export const NAVIGATOR_BLOCK: Block<NavigatorHandoff> = {
  schema: navigatorSchema,
  labels: {
    ...opening,
    implementationFile: "Implementation file",
    implemented: "What was implemented",
    approach: "Approach",
    ...results,
    refactored: "Refactored",
    ...closing,
  },
};

export const COACH_BLOCK: Block<CoachHandoff> = {
  schema: coachSchema,
  labels: {
    ...opening,
    mode: "Mode",
    implementationFile: "Implementation file",
    todosInserted: "TODOs inserted",
    todosCompleted: "TODOs completed",
    ...ownership,
    hintLevel: "Hint level used",
    checkpoint: "Pattern checkpoint",
    objective: "Learning objective",
    ...results,
    evidence: "Interview evidence",
    triggers: "No-hire triggers observed",
    ...closing,
  },
};

export type Parsed<Handoff> = { handoff: Handoff; fault?: undefined } | { handoff?: undefined; fault: string };

export function parseHandoff<Handoff>(block: Block<Handoff>, reply: string): Parsed<Handoff> {
  const fields = readFields(reply, block.labels);
  if (!fields) return { fault: "The reply has no HANDOFF block. End it with `## HANDOFF` and its fields." };
  const result = block.schema.safeParse(fields);
  if (result.success) return { handoff: result.data };
  const faults = result.error.issues.map(
    (issue) => `"${block.labels[issue.path[0] as keyof Handoff]}" ${issue.message}`,
  );
  return { fault: `In the HANDOFF, ${faults.join(", and ")}.` };
}

export function renderHandoff<Handoff>(block: Block<Handoff>, handoff: Handoff): string {
  const lines = (Object.keys(block.labels) as (keyof Handoff)[]).map((name) => {
    const value = handoff[name] ?? "none";
    const shown = typeof value === "boolean" ? (value ? "YES" : "NO") : String(value);
    return `- **${block.labels[name]}**: ${shown.replaceAll("\n", "\n  ")}`;
  });
  return `## HANDOFF\n\n${lines.join("\n")}`;
}

/** The question for the Researcher in a reply, also in one whose HANDOFF is faulty. */
export function questionIn(reply: string): string | undefined {
  const asked = [readFields(reply, closing)?.research, researchLine(reply)];
  return asked.map((question) => textOrNone.parse(question?.replace(/^RESEARCH:\s*/, ""))).find(Boolean);
}

export type Request = { kind: "continue" | "done" | "refactor" } | { kind: "dispute"; reason: string };

/** What a role asks for with its next step. Only its first word counts, so "not done yet" asks for nothing. */
export function requestOf({ nextStep }: { nextStep: string }): Request {
  const [, word = "", rest = ""] = /^\W*([a-z]+)[\s*_`:—–-]*(.*)$/is.exec(nextStep) ?? [];
  const kind = word.toLowerCase();
  if (kind === "dispute") return { kind, reason: rest.trim() || "no reason given" };
  return { kind: kind === "done" || kind === "refactor" ? kind : "continue" };
}
