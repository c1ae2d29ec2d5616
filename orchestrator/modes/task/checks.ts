import { unknownRunners } from "../../../enforcer/gates/commands.ts";
import { notPassing, type Runs } from "../../../enforcer/gates/compare.ts";
import type { Catalog, Check, FindingIn } from "../../../enforcer/gates/finding.ts";
import { GREEN } from "../../../enforcer/gates/green.ts";
import type { TestCase } from "../../../enforcer/runners/result.ts";
import { describeFaults, testId } from "../../../enforcer/runners/summary.ts";
import { TURN_WORDING } from "../../engine/rejection.ts";

export const TASK_WORDING = {
  ...TURN_WORDING,
  "new-test-not-passing": ({ evidence }: { evidence: string }) => ({
    cause: "The new test must run and pass.",
    evidence,
  }),
  "criterion-unmet": ({ step, criterion }: { step: number; criterion: string }) => ({
    cause: `Step ${step} has no passing test for: ${criterion}`,
  }),
} satisfies Catalog;

export type TaskFinding = FindingIn<typeof TASK_WORDING>;

interface GreenEvidence extends Runs {
  added: TestCase[];
}

/** A test whose file did not load in RED was not named there. */
function newTestPasses({ run, added }: GreenEvidence): TaskFinding[] {
  if (added.length === 0 && unknownRunners(run).length === 0) return [{ code: "no-test-ran", data: {} }];
  const unmet = notPassing(added, run);
  return unmet.length > 0
    ? [{ code: "new-test-not-passing", test: unmet.map(testId)[0], data: { evidence: describeFaults(unmet) } }]
    : [];
}

export const TASK_GREEN: Check<GreenEvidence, TaskFinding>[] = [...GREEN, newTestPasses];
