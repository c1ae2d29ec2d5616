import { isDeepStrictEqual } from "node:util";
import { describeCall, describeValue } from "../judge/describe.ts";
import type { Verification, VerificationOf } from "../judge/verification.ts";
import { asJson, isTooLongToType } from "../judge/written-case.ts";
import { writtenCall } from "./case-test.ts";
import { unmetCriteria } from "./criteria.ts";
import type { ExerciseEventOf } from "./events.ts";
import { stated } from "./examples.ts";
import type { Exercise } from "./exercise.ts";
import { judgeGreen } from "./gates.ts";
import { observedSuite } from "./observe.ts";
import {
  askForDepth,
  contradiction,
  countDoubts,
  doubtOracle,
  failingExamples,
  isOracleCertain,
  isReaffirmed,
  verify,
} from "./oracle.ts";
import { type Events, hasDeclined, toDriver, toNavigator, toTest } from "./send-back.ts";
import { pursueSuspicion, pursueUsersCase } from "./suspicions.ts";

function mayAskAbout(exercise: Exercise, topic: ExerciseEventOf<"oracle-doubted">["about"]): boolean {
  return !isOracleCertain(exercise) && !exercise.state.oracle.doubts.some(({ about }) => about === topic);
}

async function unlessSuspected(exercise: Exercise): Promise<Events> {
  return (await pursueSuspicion(exercise)) ?? [{ type: "done" }];
}

function afterDifference(exercise: Exercise, result: Omit<VerificationOf<"wrong">, "status" | "depth">): Events {
  const claim = { args: result.args, answer: result.expected };
  const actual = describeValue(result.actual);
  if (isTooLongToType(asJson(claim))) return toTest(exercise, { claim, actual, written: result.case });
  const data = { ...stated(exercise.problem, claim.args, claim.answer), actual };
  const finding = { code: "counterexample", data } as const;
  if (isOracleCertain(exercise)) return toDriver(exercise, [finding]);
  // If the Driver has seen the counterexample and still says DONE, the oracle goes back to the Verifier once.
  return hasDeclined(exercise, finding) && (exercise.state.disputesUnmet || !isReaffirmed(exercise, claim))
    ? [doubtOracle(exercise, claim)]
    : toDriver(exercise, [finding]);
}

/** Each author gets the input once. If neither changes its answer, the solution is done and not verified. */
async function afterUnsettled(exercise: Exercise, result: VerificationOf<"unsettled">): Promise<Events> {
  const call = result.case ? writtenCall(exercise, result.case) : describeCall(exercise.problem, result.args);
  const [right, actual] = [describeValue(result.expected), describeValue(result.actual)];
  if (mayAskAbout(exercise, "unsettled")) {
    const reason = `For ${call}, fast gives ${right} and another solution ${actual}. solve is too slow to decide.`;
    return [{ type: "oracle-doubted", reason, about: "unsettled" }];
  }
  if (exercise.state.faults.hasHeardUnsettled) return unlessSuspected(exercise);
  return toNavigator(exercise, [{ code: "unsettled", data: { call, right, actual } }]);
}

/** Speed is a refactoring. Its test comes afterwards, when a limit can be set that leaves the code room. */
function afterSlow(exercise: Exercise, { detail, fastMs, case: written }: VerificationOf<"slow">): Events {
  const { objection, objectionsRuled } = exercise.state.faults;
  const call = written && writtenCall(exercise, written);
  const finding = { code: "too-slow", data: { detail, call, fastMs } } as const;
  if (!objection) return toNavigator(exercise, [finding]);
  if ((fastMs === undefined || objectionsRuled > 0) && mayAskAbout(exercise, "speed")) {
    const reason = `A solution fails on one of its large inputs: ${call ?? detail} Its author objects: ${objection} Check that the constraints allow that input.`;
    return [{ type: "oracle-doubted", reason, about: "speed" }];
  }
  const yardstick =
    fastMs === undefined
      ? "the Verifier has checked that it is allowed"
      : `another solution answers it in ${fastMs} ms`;
  const reason = `the code was timed again and failed on that input, and ${yardstick}.`;
  const overruled = { code: "objection-overruled", data: { reason } } as const;
  return [{ type: "objection-ruled", upheld: false, reason }, ...toNavigator(exercise, [overruled, finding])];
}

async function afterVerification(exercise: Exercise, result: Verification): Promise<Events> {
  switch (result.status) {
    case "passed": {
      // Only now may a solution have shown that `fast` is wrong.
      const asked = exercise.state.oracle.depth === "full" ? await askForDepth(exercise, result.gap) : [];
      return asked.length > 0 ? asked : unlessSuspected(exercise);
    }
    case "wrong":
      return afterDifference(exercise, result);
    case "unsettled":
      return afterUnsettled(exercise, result);
    case "slow":
      return afterSlow(exercise, result);
    case "unusable":
      return countDoubts(exercise) === 0
        ? [{ type: "oracle-doubted", reason: `It could not be used: ${result.reason}` }]
        : [{ type: "no-oracle", reason: result.reason }];
  }
}

async function judgeFiles(exercise: Exercise, anySuite: boolean): Promise<Events> {
  const { oracle, fix, faults } = exercise.state;
  const reported = fix && (await pursueUsersCase(exercise, fix.claim));
  if (reported) return reported;
  const suite = await observedSuite(exercise);
  const open = anySuite ? [] : unmetCriteria(exercise.state, suite);
  if (open.length > 0) return toDriver(exercise, open);
  const { findings } = await judgeGreen(exercise);
  if (findings.length > 0) return toNavigator(exercise, findings);
  const failing = await failingExamples(exercise);
  if (failing.length > 0)
    return toDriver(
      exercise,
      failing.map((detail) => ({ code: "example-fails", data: { detail } })),
    );
  if (!oracle.source) return unlessSuspected(exercise);

  // A locked test that the oracle contradicts was insisted on by the Driver, so the oracle is checked again first.
  const claims = [...suite.tests.flatMap((test) => test.claims), ...(fix ? [fix.claim] : [])];
  const disagreement = await contradiction(exercise, claims);
  if (disagreement) {
    const { claim, oracle: right } = disagreement;
    // The code passes that test, so it is wrong on the test's input.
    if (isOracleCertain(exercise))
      return afterDifference(exercise, { args: right.args, expected: right.answer, actual: claim.answer });
    const known = claim === fix?.claim ? `The right answer is ${describeValue(fix.claim.answer)}.` : "";
    return [doubtOracle(exercise, right, known)];
  }
  const result = await verify(exercise, oracle.source);
  const reason = "the code was timed again, and kept to the limit.";
  const upheld =
    faults.objection && result.status !== "slow" ? [{ type: "objection-ruled", upheld: true, reason } as const] : [];
  return [{ type: "verification", result }, ...upheld, ...(await afterVerification(exercise, result))];
}

/**
 * Checks the completion criteria, and gives the events that follow. A role's DONE only asks for this check.
 * With `anySuite`, nothing is demanded of which tests there are.
 */
export async function doneVerdict(exercise: Exercise, anySuite = false): Promise<Events> {
  const files = (): string[] => [exercise.read("implementation"), exercise.read("test")];
  const before = files();
  const events = await judgeFiles(exercise, anySuite);
  // A pass says nothing of what was saved while the checks ran.
  const isStale = events.some(({ type }) => type === "done") && !isDeepStrictEqual(before, files());
  return isStale ? [{ type: "done-requested" }] : events;
}
