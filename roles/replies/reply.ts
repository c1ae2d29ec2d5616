// A reply is decoded here, once, whether it came as a tool call, as the method's block, or from a model without tools.
import { z } from "zod";
import {
  type Block,
  type BlockFields,
  CLOSING_LABELS,
  DRIVER_BLOCK,
  NAVIGATOR_BLOCK,
  PLANNER_BLOCK,
  readBlock,
} from "./blocks.ts";
import { beforeHandoff, hasHandoff, readFields, researchLine } from "./fields.ts";

const STEPS = ["continue", "refactor", "dispute", "blocked", "done"] as const;
/** The Driver's answers when its test is disputed. */
const RULINGS = ["keep", "withdraw"] as const;
const TAKES_REASON: Next[] = ["dispute", "blocked", ...RULINGS];

const optional = z.string().nullish();
/** The arguments of the `handoff` tool. */
export const handoffCallSchema = z.object({
  next: z.enum([...STEPS, ...RULINGS]),
  reason: optional,
  summary: optional,
  approach: optional,
  test: optional,
  research: optional,
});
export type HandoffCall = z.infer<typeof handoffCallSchema>;
export type Next = HandoffCall["next"];

export interface HandoffForm {
  name: "driver" | "navigator" | "ruling" | "planner";
  block: Block;
  steps: readonly Next[];
}

export const HANDOFF_FORMS = {
  driver: { name: "driver", block: DRIVER_BLOCK, steps: STEPS },
  navigator: { name: "navigator", block: NAVIGATOR_BLOCK, steps: STEPS },
  ruling: { name: "ruling", block: DRIVER_BLOCK, steps: RULINGS },
  planner: { name: "planner", block: PLANNER_BLOCK, steps: ["continue", "blocked", "done"] },
} as const satisfies Record<string, HandoffForm>;

export interface Handoff {
  next: Next;
  reason?: string;
  summary?: string;
  approach?: string;
  refactored?: string;
  /** What the role says happened, which code checks. */
  claims: { cycle?: number; file?: string; test?: string; outcomes: ("pass" | "fail")[] };
}

/** A reply as it came, and as the journal keeps it. */
export interface RawReply {
  text: string;
  call?: HandoffCall;
  /** Only for a turn that `requestsPerTurn` has ended: the calls with which it read, each with its output. */
  lookups?: { call: string; output: string }[];
}

export interface Reply {
  /** The text without its fields. */
  prose: string;
  /** The values of the fields that were asked for. */
  fields: Record<string, string>;
  handoff?: Handoff;
  /** What is wrong with a block that gave no handoff. */
  faults: string[];
}

/**
 * Only a keyword is a command: alone, or before a separator. Where it takes no reason, it must then be in capitals,
 * so that "Done. Ready for the next test" and "Refactor later" stay prose.
 */
function commandIn(nextStep: string, steps: readonly Next[]): Pick<Handoff, "next" | "reason"> {
  const [, keyword = "", gap = "", rest = ""] = /^[^\p{L}]*([a-z]+)([^\p{L}\p{N}[]*)(.*)$/isu.exec(nextStep) ?? [];
  const next = steps.find((step) => step === keyword.toLowerCase());
  if (!next) return { next: "continue" };
  const inCapitals = keyword === keyword.toUpperCase();
  const isSeparated = /[:(—–]|[.-]\s|\s-/.test(gap);
  const isCommand =
    rest === "" || (TAKES_REASON.includes(next) ? inCapitals || isSeparated : inCapitals && isSeparated);
  const reason = `${/["'`(]$|(?<=\s)-$/.exec(gap)?.[0] ?? ""}${rest}`.trim();
  return isCommand ? { next, reason: rest ? reason : undefined } : { next: "continue" };
}

/** Whether quoted test output says that the run failed or passed. Prose about what is expected says neither. */
function outcomeIn(output = ""): ("pass" | "fail")[] {
  if (/^\W*fail(ed|s|ing)?\b|(?<!\d)[1-9]\d* (tests? )?fail/i.test(output)) return ["fail"];
  return /^\W*(pass(ed|es|ing)?\b|all\b.{0,20}\bpass)/i.test(output) ? ["pass"] : [];
}

function fromBlock(fields: BlockFields, { steps }: HandoffForm): Handoff {
  const { nextStep, summary, approach, refactored, cycle, file, newTest, testOutput, allPassing } = fields;
  const outcomes = outcomeIn(testOutput);
  if (allPassing !== undefined) outcomes.push(allPassing ? "pass" : "fail");
  return {
    ...commandIn(nextStep, steps),
    summary,
    approach,
    refactored,
    claims: { cycle, file, test: newTest, outcomes },
  };
}

function fromCall({ next, reason, summary, approach, test }: HandoffCall): Handoff {
  const given = (value: string | null | undefined): string | undefined => value?.trim() || undefined;
  return {
    next,
    reason: given(reason),
    summary: given(summary),
    approach: given(approach),
    claims: { test: given(test), outcomes: [] },
  };
}

/**
 * The question for the Researcher, if there is one. The block's field is always filled in, so it counts only with a
 * question mark. The tool's field and a `RESEARCH:` mark are used on purpose, so anything there but a "none" counts.
 */
export function questionIn({ text, call }: RawReply): string | undefined {
  const field = readFields(text, CLOSING_LABELS)?.research;
  const marked = [call?.research, researchLine(text)].filter(
    (value) => !/^\P{L}*((no|none|not|nothing|n\/?a)\b|$)/iu.test(value ?? ""),
  );
  const asked = [field?.replace(/^\W*RESEARCH\W*:\W*/, ""), call?.research].filter((value) =>
    /[?？]/.test(value ?? ""),
  );
  return [...asked, ...marked].find(Boolean)?.trim();
}

/** The prose and the fields that follow it, with or without their heading. */
function split(text: string, labels: Record<string, string>): Pick<Reply, "prose" | "fields"> {
  if (hasHandoff(text)) return { prose: beforeHandoff(text), fields: readFields(text, labels) ?? {} };
  const isField = (line: string): boolean => Object.keys(readFields(`HANDOFF\n${line}`, labels) ?? {}).length > 0;
  const prose = text.split("\n").filter((line) => !isField(line));
  return { prose: prose.join("\n").trim(), fields: readFields(`HANDOFF\n${text}`, labels) ?? {} };
}

export function decodeReply(raw: RawReply, form?: HandoffForm, labels: Record<string, string> = {}): Reply {
  const reply = { ...split(raw.text, labels), faults: [] };
  if (raw.call) return { ...reply, handoff: fromCall(raw.call) };
  const block = form && readBlock(form.block, raw.text);
  if (!block) return reply;
  return "faults" in block ? { ...reply, faults: block.faults } : { ...reply, handoff: fromBlock(block, form) };
}

/** The next step as the method's block states it. */
export function nextStepOf({ next, reason }: Handoff, usual: string): string {
  return next === "continue" ? usual : [next.toUpperCase(), reason].filter(Boolean).join(" — ");
}
