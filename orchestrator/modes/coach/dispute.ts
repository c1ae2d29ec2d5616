import { withoutTests } from "../../../enforcer/source/tests.ts";
import type { ExerciseTest } from "../../../languages/language.ts";
import { note } from "../../exercise/learner/events.ts";
import { exampleFor } from "../../exercise/session/examples.ts";
import { askOracle, doubtOracle, isOracleCertain } from "../../exercise/session/oracle.ts";
import { agreedSuite, amend, type Coaching, removeOurTodos } from "./files.ts";
import { respond } from "./respond.ts";

/** The statement settles it where it can. Otherwise the test is taken back, and the oracle behind it is checked. */
export async function disputeTest(exercise: Coaching): Promise<void> {
  const suite = agreedSuite(exercise);
  const test = exercise.openTest(exercise.suite(suite));
  if (exercise.state.unmet.some(({ code }) => code === "too-slow")) {
    return respond(exercise, [
      { type: "objected", reason: "no solution could do better." },
      { type: "done-requested" },
    ]);
  }
  if (!test) return respond(exercise, [note("There is no open test to dispute.")]);
  if (test.claims.some((claim) => exampleFor(exercise.problem, claim))) {
    return respond(exercise, [note("That test is one of the statement's own examples, so it stands.")]);
  }
  const [claim] = test.claims;
  const backed = claim && (await askOracle(exercise, claim)).verdict === "agrees";
  if (backed && isOracleCertain(exercise))
    return respond(exercise, [
      note("The problem's own brute force agrees with that test, so it stands. Work its input through by hand."),
    ]);
  const isDisputed = ({ fingerprint }: ExerciseTest): boolean => fingerprint === test.fingerprint;
  amend(exercise, "test", (current) => withoutTests(current, exercise.suite(current).tests.filter(isDisputed)));
  removeOurTodos(exercise);
  respond(exercise, [
    { type: "suite-agreed", suite: withoutTests(suite, [test]) },
    {
      type: "ruled",
      withdrawn: true,
      by: "learner",
      reason: `you disputed it. It read: ${test.source.replace(/\s+/g, " ")}`,
    },
    ...(backed ? [doubtOracle(exercise, claim)] : []),
  ]);
}
