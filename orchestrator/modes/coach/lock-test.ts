import { basename } from "node:path";
import { testId } from "../../../enforcer/runners/summary.ts";
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import type { NewTest } from "../../engine/pair/pairing.ts";
import { redEvent } from "../../engine/pair/red.ts";
import { addTestToFile, withTest } from "../../exercise/learner/add-test.ts";
import { note } from "../../exercise/learner/events.ts";
import { describePrints, describeResults } from "../../exercise/learner/results.ts";
import { openCriteria } from "../../exercise/session/criteria.ts";
import { CONTRIBUTIONS, type CoachEventOf, type Recorded } from "./events.ts";
import { type Coaching, showTest } from "./files.ts";
import { ownershipOf } from "./ladders.ts";
import { respond } from "./respond.ts";

/** The first cycle in which the learner writes a whole test. Before it, the session ends only when they say so. */
const FIRST_L3_CYCLE = 5;

type Owner = Omit<CoachEventOf<"test-owned">, "type" | "level" | "code">;

/** A test is judged as a draft, and only then added to whatever the file holds by that time. Gives the suite to agree on. */
export function addToFile(exercise: Coaching, agreed: string, draft: string, test: string): string {
  for (const { fingerprint } of testsOnlyIn(exercise.suite(draft), exercise.suite(agreed)))
    if (fingerprint !== exercise.state.adding) exercise.session.journal.record({ type: "adding-test", fingerprint });
  addTestToFile(exercise, test, draft);
  return withTest(exercise, agreed, test, draft) ?? draft;
}

/** Opens the cycle with a test that has passed its gate. `suite` is the test file with no later test. */
export function lockTest(
  exercise: Coaching,
  verdict: NewTest,
  suite: string,
  owner: Owner,
  notes: Recorded[] = [],
): void {
  const { confirming, test, run } = verdict;
  const { lesson } = exercise.state;
  const parsed = exercise.suite(suite);
  const complete =
    lesson.number >= FIRST_L3_CYCLE &&
    testsOnlyIn(exercise.suite(), parsed).length === 0 &&
    openCriteria(exercise.problem, parsed, lesson.number).length === 0;
  const written = parsed.tests.find(({ id }) => id === (test.id ?? testId(test)));
  const isOwn = owner.contribution === CONTRIBUTIONS[3];
  const outcome = confirming
    ? describePrints(
        run,
        run.tests.filter(({ name }) => name === test.name),
      )
    : describeResults(exercise, run);
  respond(exercise, [
    ...notes,
    ...(isOwn || !written
      ? []
      : [note(`Added to ${basename(test.file)} (reload it in your editor):\n${showTest(suite, written)}`)]),
    { type: "suite-agreed", suite },
    { type: "test-owned", level: ownershipOf(lesson), code: exercise.read("implementation"), ...owner },
    redEvent(verdict, complete ? "done" : "red"),
    ...(outcome ? [note(outcome)] : []),
  ]);
}
