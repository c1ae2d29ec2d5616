import type { TestRun } from "../../../enforcer/runners/result.ts";
import { describeRun } from "../../../enforcer/runners/summary.ts";
import type { Learning } from "./state.ts";

/** A test run as a learner reads it. */
export function describeResults(_exercise: Learning, run: TestRun): string {
  return describeRun(run);
}

/** What the learner's code printed in a run, for where the rest of the run is not shown. Empty if it printed nothing. */
export function describePrints(_exercise: Learning, _run: TestRun): string {
  return "";
}
