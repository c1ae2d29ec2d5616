// Where the learner stands: for `status`, after a pause, and after each save.
import { isGreen } from "../../../enforcer/runners/summary.ts";
import { isSameCode } from "../../../languages/language.ts";
import { note } from "../../exercise/learner/events.ts";
import { arePassed, describeExamples } from "../../exercise/learner/examples.ts";
import { describeResults } from "../../exercise/learner/results.ts";
import { exampleResults } from "../../exercise/session/oracle.ts";
import { type Coaching, showTest } from "./files.ts";
import { hintLevelOf } from "./ladders.ts";
import { listTodos, tell } from "./respond.ts";

/** The results of the saved files. With no test yet, the examples stand in, once there is code to try on them. */
export async function currentResults(exercise: Coaching): Promise<{ text: string; passes: boolean } | undefined> {
  const { tests, syntaxError } = exercise.suite();
  if (tests.length > 0 || syntaxError) {
    const run = await exercise.runTests();
    return { text: describeResults(exercise, run), passes: isGreen(run) };
  }
  const code = exercise.read("implementation");
  if (isSameCode(exercise.language, code, exercise.scaffold.implementation)) return undefined;
  const examples = await exampleResults(exercise, code);
  return { text: await describeExamples(exercise, code, examples), passes: arePassed(examples) };
}

export async function describeStanding(exercise: Coaching): Promise<string> {
  const { lesson, lessons, stage, cycle, unmet } = exercise.state;
  const place = stage === "red" || cycle ? `Cycle ${lesson.number}` : "After the last cycle";
  const test = exercise.openTest();
  return [
    `${place} (${lessons.length} complete) · hint level ${hintLevelOf(lesson)}`,
    test && `The test to pass:\n${showTest(exercise.read("test"), test)}`,
    (await currentResults(exercise))?.text,
    unmet.length > 0 && `Not done yet: ${tell(exercise, unmet).text}`,
    lesson.todos && `To make true:\n${listTodos(lesson.todos)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The results, for a run that is no attempt: it costs no request, and counts for nothing. */
export async function describeCurrent(exercise: Coaching): Promise<string | undefined> {
  const results = await currentResults(exercise);
  const next = results?.passes && exercise.state.stage !== "done" ? "\n\nType `continue` to hand it in." : "";
  return results && results.text + next;
}

export async function showSaved(exercise: Coaching): Promise<void> {
  const results = await describeCurrent(exercise);
  if (results) exercise.session.journal.record(note(`Saved. ${results}`));
}
