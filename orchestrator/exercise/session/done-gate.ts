import { isDeepStrictEqual } from "node:util";
import { word } from "../../../enforcer/gates/finding.ts";
import type { CoreEvent } from "../../engine/events.ts";
import { Stop } from "../../engine/limits.ts";
import { backToDriver, doneRefusal } from "../../engine/rejection.ts";
import { describeValue } from "../judge/describe.ts";
import type { Verification } from "../judge/verification.ts";
import type { ExerciseEvent } from "./events.ts";
import { openCriteria, stated } from "./examples.ts";
import type { Exercise } from "./exercise.ts";
import { judgeGreen } from "./gates.ts";
import { contradiction, doubtOracle, failingExamples, isReaffirmed, verify } from "./oracle.ts";
import { EXERCISE_WORDING, type ExerciseFinding } from "./wording.ts";

type Events = (CoreEvent | ExerciseEvent)[];

function toDriver({ state, solver }: Exercise, findings: ExerciseFinding[]): Events {
  return backToDriver(state, findings, solver, EXERCISE_WORDING);
}

function toNavigator({ state, solver, session }: Exercise, findings: ExerciseFinding[]): Events {
  if (state.reworks > session.settings.limits.retries) {
    const cause = word(findings, "log", EXERCISE_WORDING);
    throw new Stop(`The limit "retries" is reached: the Navigator did not fix this. ${cause}`, "retries");
  }
  return [doneRefusal("navigator", findings, solver, EXERCISE_WORDING)];
}

function afterDifference(
  exercise: Exercise,
  { args, expected, actual }: Extract<Verification, { status: "wrong" }>,
): Events {
  const { ended, unmet, disputesUnmet } = exercise.state;
  const claim = { args, answer: expected };
  const data = { ...stated(exercise.problem, args, expected), actual: describeValue(actual) };
  const finding = { code: "counterexample", data } as const;
  // If the Driver has seen the counterexample and still says DONE, the oracle goes back to the Verifier once.
  const hasHeard = ended !== undefined && unmet.some((heard) => isDeepStrictEqual(heard, finding));
  return hasHeard && (disputesUnmet || !isReaffirmed(exercise, claim))
    ? [doubtOracle(exercise, claim)]
    : toDriver(exercise, [finding]);
}

function afterVerification(exercise: Exercise, result: Verification): Events {
  switch (result.status) {
    case "passed":
      return [{ type: "done" }];
    case "wrong":
      return afterDifference(exercise, result);
    // Speed goes to the Navigator as a refactoring: a timed test would make the suite flaky.
    case "slow":
      return toNavigator(exercise, [{ code: "too-slow", data: { detail: result.detail } }]);
    case "unusable":
      return exercise.state.oracle.doubts.length === 0
        ? [{ type: "oracle-doubted", reason: `It could not be used: ${result.reason}` }]
        : [{ type: "no-oracle", reason: result.reason }];
  }
}

/** Checks the completion criteria, and gives the events that follow. A role's DONE only asks for this check. */
export async function doneVerdict(exercise: Exercise): Promise<Events> {
  const { cycles, oracle } = exercise.state;
  const suite = exercise.suite();
  const open = openCriteria(exercise.problem, suite, cycles.length);
  if (open.length > 0) return toDriver(exercise, open);
  const { findings } = await judgeGreen(exercise);
  if (findings.length > 0) return toNavigator(exercise, findings);
  const failing = await failingExamples(exercise);
  if (failing.length > 0)
    return toDriver(
      exercise,
      failing.map((detail) => ({ code: "example-fails", data: { detail } })),
    );
  if (!oracle.source) return [{ type: "done" }];

  // A locked test that the oracle contradicts was insisted on by the Driver, so the oracle is checked again first.
  const disagreement = await contradiction(
    exercise,
    suite.tests.flatMap((test) => test.claims),
  );
  if (disagreement) return [doubtOracle(exercise, disagreement.oracle)];
  const result = await verify(exercise, oracle.source);
  return [{ type: "verification", result }, ...afterVerification(exercise, result)];
}
