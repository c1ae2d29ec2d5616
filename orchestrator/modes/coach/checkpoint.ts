import { note } from "../../exercise/learner/events.ts";
import { type Heard, leavesUnanswered, listen } from "./conversation.ts";
import { disputeTest } from "./dispute.ts";
import type { Recorded, Verdict } from "./events.ts";
import type { Coaching } from "./files.ts";
import { asksForHelp, helpWithQuestion, hintEvents } from "./hints.ts";
import { checkpointIsOver, miniLessonIsNext } from "./ladders.ts";
import { CHECKPOINT_QUESTION, HOW_TO_ANSWER, PLAN_QUESTION } from "./questions.ts";
import { coachSays, respond } from "./respond.ts";
import { handInEarly } from "./review.ts";
import { isPlanDue } from "./state.ts";

const PROBE = "What would you have to remember after each step, and what stays true of it?";

/** After a verdict that is the learner's last for now. */
function moveOn({ state }: Coaching, verdict: Verdict): Recorded[] {
  if (state.closing) return [];
  if (verdict !== "right") return [note("Code often makes it clearer. Go ahead, and we will come back to it.")];
  return [note(state.interview ? "Go ahead." : "Go ahead and implement the TODOs.")];
}

function onAnswer(exercise: Coaching, { text, answer }: Heard, question: string, teaches: boolean): void {
  const { verdict = "unjudged", words } = answer ?? {};
  const isOver = checkpointIsOver({ checkpoints: [...exercise.state.lesson.checkpoints, verdict] });
  const comment =
    teaches && !isOver
      ? hintEvents(words, { level: 2, cause: "mini-lesson" })
      : coachSays(words, isOver ? undefined : PROBE);
  respond(exercise, [
    { type: "checkpoint", question, answer: text, verdict },
    ...comment,
    ...(isOver ? moveOn(exercise, verdict) : []),
  ]);
}

/** The learner says how they will solve it. In an interview that is the plan, and elsewhere the pattern checkpoint. */
export async function checkpointStep(exercise: Coaching): Promise<void> {
  const { lesson, interview, cycle } = exercise.state;
  const question = isPlanDue(exercise.state) ? PLAN_QUESTION : CHECKPOINT_QUESTION;
  const teaches = !interview && miniLessonIsNext(lesson);
  const text = `${question}\n${HOW_TO_ANSWER}`;
  const heard = await listen(exercise, { text, expects: "checkpoint", teaches });
  if (!heard) return;
  if (heard.answer) return onAnswer(exercise, heard, question, teaches);
  if (asksForHelp(heard) && (await helpWithQuestion(exercise, heard, question))) return;
  if (asksForHelp(heard) || leavesUnanswered(exercise, heard)) {
    const passed = { type: "checkpoint", question, answer: heard.text, verdict: "unjudged", passed: true } as const;
    return respond(exercise, [passed, ...moveOn(exercise, "unjudged")]);
  }
  if (cycle && heard.command === "dispute") return disputeTest(exercise);
  if (cycle && (heard.command === "continue" || heard.command === "done")) return handInEarly(exercise);
  respond(exercise, [note("This question comes first. Say what you have in mind, or type `hint` or `skip`.")]);
}
