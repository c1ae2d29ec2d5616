import { basename } from "node:path";
import { note } from "../../exercise/learner/events.ts";
import { checkpointStep } from "./checkpoint.ts";
import { listen } from "./conversation.ts";
import { disputeTest } from "./dispute.ts";
import { giveFeedback } from "./feedback.ts";
import type { Coaching } from "./files.ts";
import { guideStep } from "./guide.ts";
import { helpWithCode } from "./hints.ts";
import { checkpointIsOver } from "./ladders.ts";
import { respond } from "./respond.ts";
import { reviewCode } from "./review.ts";
import { CHANGED_TESTS_PROMPT, keepChanges, restoreTests } from "./test-changes.ts";

function promptFor({ state: { wait, interview }, layout }: Coaching): string {
  if (wait === "changed-tests") return CHANGED_TESTS_PROMPT;
  if (wait === "which-todo") return "Which TODO are you stuck on? Type its number.";
  const others = interview ? "run ARGS, hint, help" : "run ARGS, hint, stuck, feedback, help";
  return `Write your code in ${basename(layout.implementation)}, save it, and type \`continue\`.\nAlso: ${others}, or any question.`;
}

/** The learner codes. This is also how they rework a solution that the completion check has sent back. */
export async function codeStep(exercise: Coaching): Promise<void> {
  const { wait } = exercise.state;
  const heard = await listen(exercise, { text: promptFor(exercise) });
  if (!heard) return;
  switch (heard.command) {
    case "continue":
    case "done":
      return reviewCode(exercise);
    case "feedback":
      return giveFeedback(exercise);
    case "dispute":
      return disputeTest(exercise);
    case "skip":
      return respond(exercise, [
        note("There is no question to skip. Type `hint` for help, or `give up` to end the session."),
      ]);
    case "keep":
    case "restore":
      if (wait !== "changed-tests") return respond(exercise, [note("No test has changed.")]);
      return heard.command === "keep" ? keepChanges(exercise) : restoreTests(exercise);
    default:
      return helpWithCode(exercise, heard);
  }
}

/** From RED to GREEN: the TODOs, then the checkpoint, then the learner's code. An interview has the code only. */
export function learnStep(exercise: Coaching): Promise<void> {
  const { lesson, interview, wait } = exercise.state;
  if (interview || wait === "changed-tests") return codeStep(exercise);
  if (!lesson.todos) return guideStep(exercise);
  return checkpointIsOver(lesson) ? codeStep(exercise) : checkpointStep(exercise);
}
