import type { Reply } from "../../../roles/replies/reply.ts";
import { allowance, consult } from "./consult.ts";
import { answerQuestion, coachSays, listen, note, respond } from "./conversation.ts";
import type { HintLevel, Recorded, Verdict } from "./events.ts";
import type { Coaching } from "./files.ts";
import { giveHint, hintEvents } from "./hints.ts";
import { checkpointIsOver, hintLevelOf, miniLessonIsNext } from "./ladders.ts";
import { leakIn } from "./leaks.ts";
import { isQuestion } from "./utterance.ts";

export const CHECKPOINT_QUESTION =
  "What pattern are you using, what are the key state variables, and what invariant must hold?";
const LABELS = { verdict: "Verdict", checkpoint: "Pattern checkpoint" };
const PROBE = "What would you have to remember after each step, and what stays true of it?";

function verdictIn({ fields }: Reply): Verdict {
  const word = (fields.verdict ?? fields.checkpoint ?? "").toLowerCase();
  if (/^\W*part/.test(word)) return "partly";
  if (/^\W*(right|correct|pass)/.test(word)) return "right";
  return /^\W*(wrong|incorrect|fail)/.test(word) ? "wrong" : "unjudged";
}

/** The Coach's verdict on an answer, and those of its words that may be shown. */
export async function judgeAnswer(
  exercise: Coaching,
  template: string,
  values: object,
  level: HintLevel,
): Promise<{ verdict: Verdict; words?: string }> {
  const leak = ({ prose }: Reply): string | undefined => leakIn(prose, allowance(exercise, level));
  const { turn } = await consult(exercise, {
    template,
    values,
    fields: LABELS,
    faultIn(reply) {
      const verdict = verdictIn(reply);
      if (verdict === "unjudged") return "End with the field `Verdict`: right, partly or wrong.";
      return verdict === "right" ? undefined : leak(reply);
    },
  });
  return { verdict: verdictIn(turn), words: leak(turn) ? undefined : turn.prose };
}

async function judgeCheckpoint(exercise: Coaching, answer: string): Promise<void> {
  const { lesson, closing } = exercise.state;
  const miniLesson = miniLessonIsNext(lesson);
  const level = miniLesson || hintLevelOf(lesson) >= 2 ? 2 : 1;
  const { verdict, words } = await judgeAnswer(exercise, "checkpoint", { answer, miniLesson }, level);
  const events: Recorded[] = [{ type: "checkpoint", answer, verdict }];
  if (verdict === "right") events.push(note(closing ? "Good." : "Good. Go ahead and implement the TODOs."));
  else if (verdict === "unjudged")
    events.push(note("The Coach gave no verdict on that, so it does not count either way."));
  else if (miniLesson) events.push(...hintEvents(words, { level: 2, cause: "mini-lesson" }));
  else if (closing || !checkpointIsOver({ checkpoints: [...lesson.checkpoints, verdict] }))
    events.push(note(verdict === "partly" ? "Partly right." : "Not right yet."), coachSays(words, PROBE));
  else events.push(note("Not quite, but code often makes it clearer. Go ahead, and we will come back to it."));
  respond(exercise, events);
}

/** No code is reviewed until the learner has answered. */
export async function checkpointStep(exercise: Coaching): Promise<void> {
  const heard = await listen(exercise, `${CHECKPOINT_QUESTION}\nAnswer here, in your own words.`);
  if (!heard) return;
  const { command, text } = heard;
  if (command === "hint") return giveHint(exercise, hintLevelOf(exercise.state.lesson) === 0 ? 1 : 2, "hint");
  if (command === "stuck") return giveHint(exercise, 2, "stuck");
  if (command)
    return respond(exercise, [note("The checkpoint comes first. Say what you have in mind, or type `hint`.")]);
  return isQuestion(text) ? answerQuestion(exercise, text) : judgeCheckpoint(exercise, text);
}
