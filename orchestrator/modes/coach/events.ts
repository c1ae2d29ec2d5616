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
/** `question` is what was asked, where that was not the usual question. */
const judged = { question: z.string().optional(), answer: z.string(), verdict: verdictSchema };
const waitSchema = z.enum(["which-todo", "feedback-pause", "changed-tests"]);
const contributionSchema = z.enum(["none", "proposed case/output", "assertion sketch", "authored full `it()` block"]);

export const coachEventSchema = z.discriminatedUnion("type", [
  ...learnerEvents,
  /** Closes an exchange: the learner's line and the model's turn are used up. `wait` is what the next line answers. */
  z.object({ type: z.literal("handled"), wait: waitSchema.optional() }),
  z.object({ type: z.literal("eased") }),
  /** The Driver made no test of what verification found, so the learner is asked to. */
  z.object({ type: z.literal("challenge-passed-on") }),
  z.object({ type: z.literal("value-questioned"), call: z.string() }),
  /** The test file that later edits are compared with. */
  z.object({ type: z.literal("suite-agreed"), suite: z.string() }),
  z.object({ type: z.literal("test-owned"), level: ownershipSchema, contribution: contributionSchema }),
  z.object({ type: z.literal("todos"), todos: z.array(z.string()), objective: z.string() }),
  z.object({ type: z.literal("checkpoint"), ...judged }),
  z.object({ type: z.literal("feedback"), code: z.string(), scores: scoresSchema }),
  z.object({ type: z.literal("coach-handoff"), handoff: z.string() }),
  z.object({ type: z.literal("closing"), question: z.enum(["checkpoint", "explanation"]) }),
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
export type Verdict = z.infer<typeof verdictSchema>;
export type Scores = z.infer<typeof scoresSchema>;
export type Wait = z.infer<typeof waitSchema>;
export type Contribution = z.infer<typeof contributionSchema>;
export type Category = (typeof CATEGORIES)[number];
export type Decision = (typeof DECISIONS)[number];
