import { type Finding, word } from "../../../enforcer/gates/finding.ts";
import { type LearnerEventOf, note } from "../../exercise/learner/events.ts";
import type { Recorded, Wait } from "./events.ts";
import type { Coaching } from "./files.ts";
import { COACH_WORDING } from "./wording.ts";

export function tell({ layout }: Coaching, findings: Finding[]): LearnerEventOf<"said"> {
  return note(word(findings, "learner", COACH_WORDING).replaceAll(`${layout.dir}/`, ""));
}

/** The Coach's words. Where there are none, the fixed line, if there is one, is shown as the orchestrator's. */
export function coachSays(words: string | undefined, fallback?: string): Recorded[] {
  if (words) return [{ type: "said", by: "coach", text: words }];
  return fallback ? [note(fallback)] : [];
}

/** Records all that follows from the learner's line in one write, and waits for the next. */
export function respond(exercise: Coaching, events: Recorded[], wait?: Wait): void {
  exercise.session.journal.record(...events, { type: "handled", wait });
}

export function listTodos(todos: string[]): string {
  return todos.map((text, index) => `  TODO ${index + 1}: ${text}`).join("\n");
}
