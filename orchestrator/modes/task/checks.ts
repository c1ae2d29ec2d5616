import { unknownRunners } from "../../../enforcer/gates/commands.ts";
import { newFailures, notPassing, type Runs, without, withStatus } from "../../../enforcer/gates/compare.ts";
import type { Check } from "../../../enforcer/gates/finding.ts";
import { GREEN } from "../../../enforcer/gates/green.ts";
import { type CycleEvidence, isConfirming, newFailure } from "../../../enforcer/gates/red.ts";
import { newTests, type WrittenEvidence } from "../../../enforcer/gates/written.ts";
import type { TestCase } from "../../../enforcer/runners/result.ts";
import { describeFaults, testId } from "../../../enforcer/runners/summary.ts";
import type { TaskFinding } from "./wording.ts";

export interface RanEvidence extends CycleEvidence {
  /** The whole baseline, with the tests that have been altered. */
  original?: Runs["baseline"];
  /** How many fewer tests the files hold than before, as they are written. */
  deleted: number;
  /** Whether an earlier test that ran is now another. */
  isAltered: boolean;
  hasNewName: boolean;
}

/** A test that is no longer wanted is deleted. A skipped one would look like cover. */
export function noneSkipped({ original, run }: RanEvidence): TaskFinding[] {
  const [test] = without(withStatus(run, "skipped"), withStatus(original, "skipped")).map(testId);
  return test ? [{ code: "test-skipped", test, data: { test } }] : [];
}

/** A weaker test shows nothing of the new behaviour. Deleting one may be all that a test can say of it. */
export function showsChange(evidence: RanEvidence): TaskFinding[] {
  const { deleted, isAltered, added } = evidence;
  const isEnough = !isConfirming(evidence) || deleted > 0 || (!isAltered && added.length > 0);
  return isEnough ? [] : newFailure(evidence);
}

/** A test that misses its expected value wants other behaviour, unless it reads a field that is yet to be renamed. */
export function sameBehaviour({ baseline, run, hasNewName, deleted }: RanEvidence): TaskFinding[] {
  if (hasNewName && deleted === 0) return [];
  const tests = newFailures(baseline, run).filter(({ failure }) => failure?.kind === "assertion");
  return tests.length > 0 ? [{ code: "other-behaviour", data: { evidence: describeFaults(tests) } }] : [];
}

export function noFiller(evidence: WrittenEvidence): TaskFinding[] {
  const before = evidence.files.flatMap((file) => newTests({ files: [{ before: file.after, after: file.before }] }));
  return newTests(evidence).length > before.length ? [{ code: "filler-test", data: {} }] : [];
}

export interface GreenEvidence extends Runs {
  added: TestCase[];
  /** False for a cycle that starts from no failure. It may leave a project with no test at all. */
  hasTests: boolean;
}

/** A test whose file did not load in RED was not named there. */
function newTestPasses({ run, added, previous, hasTests }: GreenEvidence): TaskFinding[] {
  const wasNamed = withStatus(previous, "failed").length > 0;
  if (hasTests && !wasNamed && added.length === 0 && unknownRunners(run).length === 0) {
    return [{ code: "no-test-ran", data: {} }];
  }
  const unmet = notPassing(without(added, withStatus(previous, "skipped")), run);
  return unmet.length > 0
    ? [{ code: "new-test-not-passing", test: unmet.map(testId)[0], data: { evidence: describeFaults(unmet) } }]
    : [];
}

export const TASK_GREEN: Check<GreenEvidence, TaskFinding>[] = [
  ...GREEN.map(
    (check) => (runs: GreenEvidence) => check(runs).filter(({ code }) => runs.hasTests || code !== "none-passed"),
  ),
  newTestPasses,
];
