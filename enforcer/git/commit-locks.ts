import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SimpleGit } from "simple-git";
import { stateFolder } from "../state-folder.ts";

const WAIT_STEPS = 30;
const WAIT_STEP_MS = 100;
/** A lock that appeared later than this after our commit began is somebody else's. */
const OWN_LOCK_MS = 10_000;

function modifiedAt(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs;
}

async function clearLocks(git: SimpleGit, root: string, branch: string, since: number): Promise<void> {
  const names = ["index.lock", "HEAD.lock", `refs/heads/${branch}.lock`];
  const paths = (await git.raw("rev-parse", ...names.flatMap((name) => ["--git-path", name]))).split("\n");
  const ours = (): string[] =>
    paths
      .map((path) => resolve(root, path))
      .filter((path) => {
        const age = (modifiedAt(path) ?? Number.NaN) - since;
        return age >= 0 && age < OWN_LOCK_MS;
      });
  // Git may have outlived the session, and be about to finish.
  for (let step = 0; step < WAIT_STEPS && ours().length > 0; step++) await sleep(WAIT_STEP_MS);
  for (const path of ours()) rmSync(path, { force: true });
}

/** A kill in the middle of a commit leaves git's lock files. A marker shows the next commit that they are ours. */
export async function guardCommit<Result>(
  git: SimpleGit,
  root: string,
  branch: string,
  commit: () => Promise<Result>,
): Promise<Result> {
  const marker = join(stateFolder(root), "committing");
  const interruptedAt = modifiedAt(marker);
  if (interruptedAt !== undefined) await clearLocks(git, root, branch, interruptedAt);
  mkdirSync(stateFolder(root), { recursive: true });
  writeFileSync(marker, branch);
  try {
    return await commit();
  } finally {
    rmSync(marker, { force: true });
  }
}
