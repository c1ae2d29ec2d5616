import type { TestRun } from "../../enforcer/runners/result.ts";
import type { Runner, RunRequest } from "../../enforcer/runners/runner.ts";
import { countTests, remarksOn } from "../../enforcer/runners/summary.ts";
import type { Policy } from "../../enforcer/workspace/watch.ts";
import type { Session } from "./session.ts";

const MOST_RUNS = 3;

/** A run says nothing of the pair's work if the user's git took that off the disk meanwhile, so it is then repeated. */
export async function checkedRun(
  { workspace, signal }: Session,
  runner: Runner,
  request: Omit<RunRequest, "signal">,
): Promise<TestRun> {
  await workspace.check();
  for (let count = 1; ; count++) {
    const run = await runner.run({ ...request, signal });
    if ((await workspace.check()) || count === MOST_RUNS) return run;
  }
}

/** Unconfined code under test can write files. Its changes to locked paths are undone, and they spoil the run. */
export async function guardedRun(
  { workspace }: Session,
  locks: Omit<Policy, "reason">,
  run: () => Promise<TestRun>,
): Promise<TestRun> {
  const { result, undone } = await workspace.guarded({ ...locks, reason: "changed while the tests ran" }, run);
  const message = "The test run changed this file, and the change was undone. Tests and code must not write here.";
  return {
    ...result,
    errors: [...result.errors, ...undone.map((file) => ({ file, kind: "other" as const, message }))],
  };
}

export function reportRun({ journal }: Session, run: TestRun): TestRun {
  journal.record({ type: "tests", ...countTests(run), ...(remarksOn(run).length > 0 && { isIncomplete: true }) });
  return run;
}
