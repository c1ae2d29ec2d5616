import { z } from "zod";
import type { CoreEvent } from "../../engine/events.ts";
import { learnerEvents } from "../../exercise/learner/events.ts";

export type { HintLevel } from "../../exercise/learner/events.ts";

export const CATEGORIES = [
  "Problem Solving",
  "Coding",
  "Verification",
  "Communication",
  "Complexity Analysis",
] as const;
/** Best first. */
export const DECISIONS = ["Strong Hire", "Hire", "Lean Hire", "Lean No Hire", "No Hire"] as const;

const ownershipSchema = z.literal([1, 2, 3]);
/** `unjudged`: the model gave no verdict, which is never held against the learner. */
const verdictSchema = z.enum(["right", "partly", "wrong", "unjudged"]);
const scoresSchema = z.partialRecord(z.enum(CATEGORIES), z.int().min(1).max(5));
/** `question` is what was asked, where that was not the usual question. With `passed`, it was left unanswered. */
const judged = {
  question: z.string().optional(),
  answer: z.string(),
  verdict: verdictSchema,
  passed: z.boolean().optional(),
};
/** `feedback-pause` is in old journals only. */
const waitSchema = z.enum(["which-todo", "changed-tests", "give-up", "feedback-pause"]);
export const INTENTS = [
  "answer",
  "assertion",
  "question",
  "syntax",
  "remark",
  "run",
  "continue",
  "hint",
  "feedback",
  "done",
  "pause",
  "give-up",
] as const;
const contributionSchema = z.enum(["none", "proposed case/output", "assertion sketch", "authored full `it()` block"]);

export const coachEventSchema = z.discriminatedUnion("type", [
  ...learnerEvents,
  /** What the Coach says that the learner's line was. `words` go with a verdict, and have passed the leak guard. */
  z.object({
    type: z.literal("understood"),
    intent: z.enum(INTENTS),
    verdict: verdictSchema.optional(),
    words: z.string().optional(),
    args: z.string().optional(),
    todo: z.int().optional(),
  }),
  /** Closes an exchange: the learner's line and the model's turn are used up. `wait` is what the next line answers. */
  z.object({ type: z.literal("handled"), wait: waitSchema.optional() }),
  z.object({ type: z.literal("eased") }),
  /** The Driver made no test of what verification found, so the learner is asked to. */
  z.object({ type: z.literal("challenge-passed-on") }),
  z.object({ type: z.literal("value-questioned"), call: z.string() }),
  /** The test file that later edits are compared with. */
  z.object({ type: z.literal("suite-agreed"), suite: z.string() }),
  /** The fingerprints of the learner's own tests: those that wait for a cycle, and those that the Driver has read. */
  z.object({ type: z.literal("tests-waiting"), tests: z.array(z.string()), thenFinish: z.boolean().optional() }),
  z.object({ type: z.literal("tests-reviewed"), tests: z.array(z.string()) }),
  /** Comes before the file is changed, so that after a crash the test is not taken for the learner's own. */
  z.object({ type: z.literal("adding-test"), fingerprint: z.string() }),
  /** The learner has handed in a whole solution before the tests called for one. */
  z.object({ type: z.literal("ahead") }),
  /** `level` is what the cycle asked for, and `contribution` what the learner gave. */
  z.object({
    type: z.literal("test-owned"),
    level: ownershipSchema,
    contribution: contributionSchema,
    isExample: z.boolean().optional(),
    /** The solution as it stood. It may never be handed in on its own. */
    code: z.string().optional(),
  }),
  z.object({ type: z.literal("todos"), todos: z.array(z.string()), objective: z.string() }),
  z.object({ type: z.literal("checkpoint"), ...judged }),
  z.object({ type: z.literal("feedback"), code: z.string(), scores: scoresSchema }),
  z.object({ type: z.literal("coach-handoff"), handoff: z.string() }),
  z.object({
    type: z.literal("closing"),
    question: z.enum(["checkpoint", "explanation", "follow-up"]),
    text: z.string().optional(),
  }),
  z.object({ type: z.literal("explained"), ...judged }),
  /** An interview's follow-up question, after the closing one. */
  z.object({ type: z.literal("followed-up"), ...judged }),
  z.object({
    type: z.literal("debrief"),
    scores: scoresSchema,
    pattern: z.string().optional(),
    decision: z.enum(DECISIONS).optional(),
    /** Both Markdown. */
    reason: z.string().optional(),
    nextSteps: z.string().optional(),
  }),
]);

export type CoachEvent = z.infer<typeof coachEventSchema>;
export type CoachEventOf<Type extends CoachEvent["type"]> = Extract<CoachEvent, { type: Type }>;
/** What a step of a coach session may record. */
export type Recorded = CoreEvent | CoachEvent;
export type Ownership = z.infer<typeof ownershipSchema>;
export type Intent = (typeof INTENTS)[number];
export type Verdict = z.infer<typeof verdictSchema>;
export type Scores = z.infer<typeof scoresSchema>;
export type Wait = z.infer<typeof waitSchema>;
export type Contribution = z.infer<typeof contributionSchema>;
export type Category = (typeof CATEGORIES)[number];
export type Decision = (typeof DECISIONS)[number];

export const CONTRIBUTIONS: Record<Ownership, Contribution> = {
  1: "proposed case/output",
  2: "assertion sketch",
  3: "authored full `it()` block",
};
