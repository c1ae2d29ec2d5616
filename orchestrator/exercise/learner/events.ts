// What is recorded of a learner, with a Coach or without one.
import { z } from "zod";
import { event } from "../../engine/events.ts";
import { exerciseEvents } from "../session/events.ts";

const hintLevelSchema = z.literal([0, 1, 2, 3]);

export const learnerEvents = [
  ...exerciseEvents,
  /** `prompt` is what the learner was asked. */
  event("heard", { text: z.string(), prompt: z.string().optional() }),
  /** The Coach's words are Markdown, and the orchestrator's are plain text unless `isMarkdown`. */
  event("said", { by: z.enum(["coach", "orchestrator"]), text: z.string(), isMarkdown: z.boolean().optional() }),
  event("hint", {
    level: hintLevelSchema,
    cause: z.enum(["failure", "repeated-failure", "hint", "stuck", "reveal", "mini-lesson"]),
    /** Counted from 1. A hint about the pattern as a whole has none. */
    todo: z.int().optional(),
    text: z.string(),
  }),
  /** Code that was handed in. `failing` names the first test that failed, and `results` are as the learner saw them. */
  event("attempt", {
    code: z.string(),
    /** The test file, in a mode that records it nowhere else. */
    suite: z.string().optional(),
    passed: z.boolean(),
    failing: z.string().optional(),
    results: z.string().optional(),
  }),
  event("gave-up", {}),
  /** Markdown: a solution and how it was checked, or why there is none. */
  event("worked-solution", { text: z.string() }),
] as const;

export type LearnerEvent = z.infer<(typeof learnerEvents)[number]>;
export type LearnerEventOf<Type extends LearnerEvent["type"]> = Extract<LearnerEvent, { type: Type }>;
export type HintLevel = z.infer<typeof hintLevelSchema>;

export function note(text: string): LearnerEventOf<"said"> {
  return { type: "said", by: "orchestrator", text };
}
