// The tests that code writes for a learner: the statement's examples, and the inputs that verification finds.
import type { WrittenCase } from "../../../languages/pattern.ts";
import { plainTestOf, testOfExample } from "../../exercise/learner/plain-tests.ts";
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

/** Adds the case to the test file as it is at this instant, and says whether it did. */
export async function addCase(exercise: Practising, title: string, written: WrittenCase): Promise<boolean> {
  const { language, layout, session } = exercise;
  const before = exercise.read("test");
  const test = await plainTestOf(exercise, before, title, written);
  if (!test) return false;
  const added = language.addTest(before.replaceAll("\r\n", "\n"), test);
  const after = before.includes("\r\n") ? added.replaceAll("\n", "\r\n") : added;
  // The learner may have laid the file out in a way that leaves no place for it.
  const [known, now] = [exercise.suite(before), exercise.suite(after)];
  const cases = (suite: typeof known): Set<string> => new Set(suite.tests.map((each) => each.caseFingerprint));
  const keepsTests = known.tests.every(({ caseFingerprint }) => cases(now).has(caseFingerprint));
  if (now.syntaxError || !keepsTests || cases(now).size !== cases(known).size + 1) return false;
  const change = (current = ""): string => (current === before ? after : current);
  if (exercise.read("test") !== before) return false;
  return session.workspace.store.changeUsersFile(layout.test, "before a test was added", change) === after;
}
