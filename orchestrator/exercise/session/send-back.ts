// Who gets what the Done gate has found.
import { isDeepStrictEqual } from "node:util";
import { word } from "../../../enforcer/gates/finding.ts";
import type { WrittenCase } from "../../../languages/pattern.ts";
import type { Claim } from "../../../languages/signature.ts";
import type { CoreEvent } from "../../engine/events.ts";
import { Stop } from "../../engine/limits.ts";
import { backToDriver, doneRefusal } from "../../engine/rejection.ts";
import type { ExerciseEvent } from "./events.ts";
import { stated } from "./examples.ts";
import type { Exercise } from "./exercise.ts";
import { doubtOracle, isOracleCertain } from "./oracle.ts";
import { EXERCISE_WORDING, type ExerciseFinding } from "./wording.ts";

export type Events = (CoreEvent | ExerciseEvent)[];

export function toDriver({ state, solver }: Exercise, findings: ExerciseFinding[]): Events {
  return backToDriver(state, findings, solver, EXERCISE_WORDING);
}

export function toNavigator({ state, solver, session }: Exercise, findings: ExerciseFinding[]): Events {
  if (solver === "role" && state.reworks > session.settings.limits.retries) {
    const cause = word(findings, "log", EXERCISE_WORDING);
    throw new Stop(`The limit "retries" is reached: the Navigator did not fix this. ${cause}`, "retries");
  }
  return [doneRefusal("navigator", findings, solver, EXERCISE_WORDING)];
}

/** Whether the Driver has been given this finding, and has answered without a test. */
export function hasDeclined({ state: { ended, unmet } }: Exercise, finding: ExerciseFinding): boolean {
  return ended !== undefined && unmet.some((heard) => isDeepStrictEqual(heard, finding));
}

interface Counterexample {
  claim: Claim;
  /** What the code does instead, in words. */
  actual: string;
  written?: WrittenCase;
  isUsers?: boolean;
}

/** Code writes its test, once. Where that cannot be done, the code's author has to do without one. */
export function toTest(exercise: Exercise, { claim, actual, written, isUsers }: Counterexample): Events {
  const past = exercise.state.faults.pastCases.findLast((one) => isDeepStrictEqual(one.case, written));
  if (written && !past) return [{ type: "case-due", case: written, isUsers }];
  if (past?.wasWithdrawn && exercise.state.oracle.source && !isOracleCertain(exercise))
    return [doubtOracle(exercise, claim)];
  const data = { ...stated(exercise.problem, claim.args, claim.answer), actual };
  return toNavigator(exercise, [{ code: "long-counterexample", data }]);
}
