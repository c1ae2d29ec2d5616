// A learner who hands in a whole solution does not have to be led to it test by test.
import { note } from "../../exercise/learner/events.ts";
import { testOf } from "../../exercise/session/case-test.ts";
import { openCriteria, untestedExamples } from "../../exercise/session/criteria.ts";
import { judgeNewTest } from "../../exercise/session/gates.ts";
import { exampleResults } from "../../exercise/session/oracle.ts";
import type { Recorded } from "./events.ts";
import { agreedSuite, type Coaching } from "./files.ts";
import { addToFile, lockTest } from "./lock-test.ts";
import { respond } from "./respond.ts";

/** The examples that the saved code fails, and whether it is seen to pass them. Some problems cannot be judged. */
export async function tryExamples(exercise: Coaching): Promise<{ failing: string[]; passes: boolean }> {
  const results = await exampleResults(exercise);
  const failing = results.filter(({ verdict }) => verdict === "wrong").map(({ detail }) => detail);
  return { failing, passes: failing.length === 0 && results.some(({ verdict }) => verdict === "right") };
}

/** For code that passes the statement's examples. */
export function handInSolution(exercise: Coaching): Recorded[] {
  const { problem, state } = exercise;
  const open = openCriteria(problem, exercise.suite(agreedSuite(exercise)), state.lessons.length);
  if (open.length === 0 || state.isAhead) return [{ type: "done-requested" }];
  return [{ type: "ahead" }, note("Your code passes the statement's examples, so it goes on to the final checks.")];
}

/** Each example that has no test gets one from code. Then comes the completion check. */
export async function aheadStep(exercise: Coaching): Promise<void> {
  const { problem, language } = exercise;
  const agreed = agreedSuite(exercise);
  for (const example of untestedExamples(problem, exercise.suite(agreed))) {
    const written = { args: example.args.map((value) => ({ value })), expected: { value: example.expected } };
    const test = await testOf(exercise, agreed, `example ${problem.examples.indexOf(example) + 1}`, [written]);
    if (!test) continue;
    const suite = language.addTest(agreed, test);
    const verdict = await judgeNewTest(exercise, agreed, suite);
    // Where several answers are right, a test that demands the example's could fail right code.
    if (verdict.kind !== "test" || !verdict.confirming) continue;
    addToFile(exercise, agreed, suite, test);
    return lockTest(exercise, verdict, suite, { contribution: "none", isExample: true });
  }
  respond(exercise, [{ type: "done-requested" }]);
}
