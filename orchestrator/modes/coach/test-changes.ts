import { basename } from "node:path";
import { ownName } from "../../../enforcer/runners/summary.ts";
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import type { ExerciseTest, Suite } from "../../../languages/language.ts";
import { describeCall } from "../../exercise/judge/describe.ts";
import { note } from "../../exercise/learner/events.ts";
import { checkCase } from "../../exercise/session/checks.ts";
import { questionValue } from "../../exercise/session/gates.ts";
import { doubtOracle, isOracleCertain } from "../../exercise/session/oracle.ts";
import type { Recorded } from "./events.ts";
import { agreedSuite, amend, type Coaching, suiteWithout, waitingTests } from "./files.ts";
import { respond, tell } from "./respond.ts";
import type { CoachFinding } from "./wording.ts";

export const CHANGED_TESTS_PROMPT =
  "Type `keep` to make your version the agreed one, or `restore` to have the earlier tests put back.";

/** Why a test's case cannot be locked, put as a question. The right value is not given away. */
export async function doubtCase(exercise: Coaching, test: ExerciseTest): Promise<Recorded[] | undefined> {
  const [found] = checkCase(exercise.problem, test);
  if (found?.code === "contradicts-example")
    return [{ type: "value-questioned", call: found.data.call }, tell(exercise, [found])];
  if (found) return [tell(exercise, [found])];
  const doubt = await questionValue(exercise, test);
  if (!doubt) return undefined;
  const call = describeCall(exercise.problem, doubt.claim.args);
  const questioned: Recorded = { type: "value-questioned", call };
  // A learner who has checked twice may be right.
  if (isOracleCertain(exercise) || exercise.state.lesson.questioned.filter((earlier) => earlier === call).length < 2)
    return [questioned, tell(exercise, [doubt.finding])];
  const checking = note("You may be right, so the brute force is being checked. Then try it once more.");
  return [questioned, checking, doubtOracle(exercise, doubt.oracle)];
}

export function remindOfWaiting(exercise: Coaching): CoachFinding[] {
  return waitingTests(exercise).map(({ id, name }) => ({
    code: "test-waiting",
    test: id,
    data: { name: ownName(name) },
  }));
}

function suites(exercise: Coaching): { agreed: Suite; current: Suite; changed: ExerciseTest[] } {
  const [agreed, current] = [exercise.suite(agreedSuite(exercise)), exercise.suite()];
  return { agreed, current, changed: current.syntaxError ? [] : testsOnlyIn(agreed, current) };
}

/** Says so and asks when an agreed test was changed or is gone, as after an editor wrote back a stale buffer. */
export function askAboutChanges(exercise: Coaching, before: Recorded[] = []): boolean {
  const { current, changed } = suites(exercise);
  if (changed.length === 0) return false;
  const lines = changed.map(
    ({ id, name }) =>
      `"${ownName(name)}" ${current.tests.some((test) => test.id === id) ? "has changed" : "is missing"}`,
  );
  const question = `In ${basename(exercise.layout.test)}, the earlier test ${lines.join(", and ")}. Did you mean that?`;
  respond(exercise, [...before, note(question)], "changed-tests");
  return true;
}

/** Puts back the agreed tests alone. The learner's version of a changed one stays in the journal, and is shown. */
export async function restoreTests(exercise: Coaching): Promise<void> {
  const { current, changed } = suites(exercise);
  const replaced: string[] = [];
  amend(exercise, "test", (text) =>
    changed.reduce((suite, test) => {
      const mine = current.tests.find(({ id }) => id === test.id);
      if (!mine) return exercise.language.addTest(suite, test.source);
      replaced.push(`Your version was:\n  ${mine.source}`);
      return suite.replace(mine.source, () => test.source);
    }, text),
  );
  respond(exercise, [
    note([`Put back in ${basename(exercise.layout.test)} (reload it in your editor).`, ...replaced].join("\n")),
  ]);
}

export async function keepChanges(exercise: Coaching): Promise<void> {
  const text = exercise.read("test");
  const { agreed, current } = suites(exercise);
  if (current.syntaxError || (exercise.state.cycle && !exercise.openTest(current))) {
    const refusal =
      "This cycle's own test has to stay, in a file that parses. If it is wrong, restore it and type `dispute`.";
    return respond(exercise, [note(refusal)], "changed-tests");
  }
  const fresh = testsOnlyIn(current, agreed);
  // A second test under an old name is a new one, and no edit.
  const gone = testsOnlyIn(agreed, current);
  const edited = gone.flatMap(
    ({ id, caseFingerprint }) => fresh.find((test) => test.id === id || test.caseFingerprint === caseFingerprint) ?? [],
  );
  for (const test of edited) {
    const doubt = await doubtCase(exercise, test);
    if (doubt) return respond(exercise, doubt, "changed-tests");
  }
  // A new case under a new name has yet to pass the gate.
  const suite = suiteWithout(
    exercise,
    text,
    fresh.filter((test) => !edited.includes(test)),
  );
  respond(exercise, [{ type: "suite-agreed", suite }, note("Your version is now the agreed one.")]);
}
