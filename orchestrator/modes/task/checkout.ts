// The tests run among the user's uncommitted and ignored files, on which the branch must not depend.
import { join } from "node:path";
import { statOf } from "../../../enforcer/disk.ts";
import { newlyFailedCommands, textsOf } from "../../../enforcer/gates/commands.ts";
import { newErrors, newFailures, notPassing, withStatus } from "../../../enforcer/gates/compare.ts";
import { git } from "../../../enforcer/git/client.ts";
import { uncommittedPaths } from "../../../enforcer/git/repository.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { firstLine, listed } from "../../../enforcer/text.ts";
import { Stop } from "../../engine/limits.ts";
import type { ProjectTests } from "./project-tests.ts";
import { proofsOf } from "./state.ts";

/** What is wrong in `run` that was not in `before`. */
function faultsSince(before: TestRun | undefined, run: TestRun): string[] {
  if (run.outcome !== "completed") return [firstLine(run.output)];
  const errors = newErrors(before, run).map(({ file, message }) => `${file} (${firstLine(message)})`);
  return [...newFailures(before, run).map(testId), ...errors, ...textsOf(newlyFailedCommands(before, run))];
}

/** A role's command can write where git ignores it, and no commit then holds the file. */
async function hasNewIgnoredSource({ session, rules, state }: ProjectTests): Promise<boolean> {
  const { root, workspace } = session;
  const tracked = new Set((await git(root, ["ls-files", "-z"])).split("\0"));
  const isNew = (path: string): boolean => (statOf(join(root, path))?.mtimeMs ?? 0) >= Date.parse(state.start.at);
  const paths = [...(await workspace.store.look()).files.keys()].filter(phaseLock(rules, "red"));
  return paths.some((path) => !tracked.has(path) && isNew(path));
}

/** Runs the branch in a fresh checkout, and stops the task if it fails there. */
export async function tryCheckout(tests: ProjectTests): Promise<void> {
  const { session, state, runner } = tests;
  const { root, journal, signal } = session;
  const { run: here } = await tests.current();
  const uncommitted = await uncommittedPaths(root);
  const ids = new Set(proofsOf(state).flatMap((proof) => proof.tests));
  const own = withStatus(here, "passed").filter((test) => ids.has(testId(test)));
  // With nothing uncommitted, the last run was of this commit, and only an ignored file can make a difference.
  const isUnproven = proofsOf(state).some((proof) => proof.tests.length === 0) && (await hasNewIgnoredSource(tests));
  const select = uncommitted.length > 0 || isUnproven ? undefined : [...new Set(own.map(({ file }) => file))];
  if (select?.length === 0) return;

  const branch = await runner.run({ commit: "HEAD", select, signal });
  const missing = notPassing(own, branch).map(testId);
  if (missing.length + faultsSince(uncommitted.length > 0 ? undefined : here, branch).length === 0) return;
  const start = await runner.run({ commit: `${state.firstCommit}^`, signal });
  const faults = [...new Set([...missing, ...faultsSince(start, branch)])].filter(
    (id) => !state.flakyTests.includes(id),
  );
  if (faults.length === 0) return;

  // Tests that always needed an ignored file, such as `.env`, say nothing of the branch.
  const [before] = faultsSince(here, start);
  const isOld = before && (withStatus(start, "passed").length === 0 || !(await hasNewIgnoredSource(tests)));
  if (uncommitted.length === 0 && isOld) {
    const reason = `The branch is not proven in a fresh checkout, where tests fail even without it: ${before}`;
    return journal.record({ type: "checkout-untested", reason });
  }
  const cause =
    uncommitted.length === 0
      ? "They need a file that git ignores. Commit it, or have the tests make it"
      : `Of your uncommitted work (${listed(uncommitted)}), commit what they need and stash the rest`;
  throw new Stop(
    `The branch's tests pass here, and fail in a fresh checkout: ${listed(faults)}. ${cause}, then resume.`,
  );
}
