// The tests that code writes for a learner: the statement's examples, and the inputs that verification finds.
import type { WrittenCase } from "../../../languages/pattern.ts";
import { addTestToFile } from "../../exercise/learner/add-test.ts";
import { testOfExample } from "../../exercise/learner/plain-tests.ts";
import { testOf } from "../../exercise/session/case-test.ts";
import type { Practising } from "./state.ts";

/** The scaffold, with a test for each example that a test can state. */
export async function suiteOfExamples(exercise: Practising): Promise<string> {
  const { problem, language, scaffold } = exercise;
  let suite = scaffold.test;
  for (const example of problem.examples) {
    const test = await testOfExample(exercise, suite, example);
    if (test) suite = language.addTest(suite, test);
  }
  // The empty suite's last comment announces a Driver.
  const comment = suite === scaffold.test && language.readCode(suite).comments.at(-1);
  if (!comment) return suite;
  return suite.slice(0, comment.start) + language.comment("Your own tests go here.") + suite.slice(comment.end);
}

/** Adds the case to the test file unless it is there under some name, and says whether it did. */
export async function addCase(exercise: Practising, title: string, written: WrittenCase): Promise<boolean> {
  const test = await testOf(exercise, exercise.read("test"), title, [written]);
  if (!test) return false;
  const known = exercise.suite().tests.map(({ caseFingerprint }) => caseFingerprint);
  const added = exercise.readTest(test);
  return added !== undefined && !known.includes(added.caseFingerprint) && addTestToFile(exercise, test);
}
