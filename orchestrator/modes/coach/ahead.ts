import { note } from "../../exercise/learner/events.ts";
import { testOfExample } from "../../exercise/learner/plain-tests.ts";
import { openCriteria, untestedExamples } from "../../exercise/session/criteria.ts";
import { judgeNewTest } from "../../exercise/session/gates.ts";
import type { Recorded } from "./events.ts";
import { agreedSuite, type Coaching } from "./files.ts";
import { addToFile, lockTest } from "./lock-test.ts";
import { respond, tell } from "./respond.ts";

/** For code that passes the statement's examples. */
export function handInSolution(exercise: Coaching): Recorded[] {
  const { problem, state } = exercise;
  const open = openCriteria(problem, exercise.suite(agreedSuite(exercise)), state.lessons.length);
  if (open.length === 0 || state.aheadFrom) return [{ type: "done-requested" }];
  return [{ type: "ahead" }, note("Your code passes the statement's examples, so it goes on to the final checks.")];
}

/** Each example that has no test gets one from code. Then comes the completion check. */
export async function aheadStep(exercise: Coaching): Promise<void> {
  const { problem, language } = exercise;
  const agreed = agreedSuite(exercise);
  let fault: Recorded[] = [];
  for (const example of untestedExamples(problem, exercise.suite(agreed))) {
    const test = await testOfExample(exercise, agreed, example);
    if (!test) continue;
    const suite = language.addTest(agreed, test);
    const verdict = await judgeNewTest(exercise, agreed, suite);
    if (verdict.kind === "refused" && exercise.suite(agreed).tests.length === 0)
      fault = [tell(exercise, verdict.findings)];
    if (verdict.kind !== "test") continue;
    addToFile(exercise, agreed, suite, test);
    return lockTest(exercise, verdict, suite, { contribution: "none", isExample: true });
  }
  respond(exercise, [...fault, { type: "done-requested" }]);
}
