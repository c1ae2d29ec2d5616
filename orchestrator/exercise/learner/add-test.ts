// The one way in which a test gets into a learner's file.
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import type { Suite } from "../../../languages/language.ts";
import type { Exercise } from "../session/exercise.ts";

/**
 * `suite` with the test, and with the helpers and imports that it needs from `draft`, a test file that holds it.
 * A suite that has the test, even in an edited form, stays as it is. Undefined if the test finds no place.
 */
export function withTest(exercise: Exercise, suite: string, test: string, draft: string): string | undefined {
  const [known, offered] = [exercise.suite(suite), exercise.suite(draft)];
  const { fingerprint } = exercise.readTest(test) ?? {};
  const wanted = offered.tests.findLast((one) => one.fingerprint === fingerprint);
  if (!wanted) return undefined;
  const namesakes = ({ tests }: Suite): number => tests.filter(({ id }) => id === wanted.id).length;
  const isThere = (file: Suite): boolean => file.tests.some((one) => one.fingerprint === fingerprint);
  if (isThere(known) || namesakes(known) >= namesakes(offered)) return suite;
  const after = exercise.language.copyTest(suite, draft, wanted);
  const now = exercise.suite(after);
  const isIntact = testsOnlyIn(known, now).length === 0 && (known.syntaxError || !now.syntaxError);
  return isIntact && isThere(now) ? after : undefined;
}

/** Adds the test to the file as it is at this instant, and says whether the file now has it. */
export function addTestToFile(
  exercise: Exercise,
  test: string,
  draft = exercise.language.addTest(exercise.scaffold.test, test),
): boolean {
  let added: string | undefined;
  exercise.session.workspace.store.changeUsersFile(exercise.layout.test, "before a test was added", () => {
    const current = exercise.read("test");
    added = withTest(exercise, current, test, draft);
    return added ?? current;
  });
  return added !== undefined;
}
