import type { TestRun } from "../../enforcer/runners/result.ts";
import type { Runner } from "../../enforcer/runners/runner.ts";
import { countTests } from "../../enforcer/runners/summary.ts";
import type { Session } from "./session.ts";

/** Code under test can write files. Its changes to locked paths are undone, and they spoil the run. */
export async function guardedRun(
  { workspace, signal }: Session,
  runner: Runner,
  isLocked: (path: string) => boolean,
  overlay?: Record<string, string>,
): Promise<{ run: TestRun; undone: string[] }> {
  const policy = { isLocked, reason: "changed while the tests ran" };
  const { result, undone } = await workspace.guarded(policy, () => runner.run({ overlay, signal }));
  const message = "The test run changed this file, and the change was undone. Tests and code must not write here.";
  const errors = [...result.errors, ...undone.map((file) => ({ file, kind: "other" as const, message }))];
  return { run: { ...result, errors }, undone };
}

export function reportRun({ journal }: Session, run: TestRun): TestRun {
  journal.record({ type: "tests", ...countTests(run) });
  return run;
}
