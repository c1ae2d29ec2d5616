import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stateFolder } from "../state-folder.ts";
import { gitPaths } from "./repository.ts";

const WAIT_STEPS = 30;
const WAIT_STEP_MS = 100;
/** A lock that appeared later than this after our commit began is somebody else's. */
const OWN_LOCK_MS = 10_000;

function modifiedAt(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs;
}

async function clearLocks(root: string, branch: string, since: number): Promise<void> {
  const paths = await gitPaths(root, ["index.lock", "HEAD.lock", `refs/heads/${branch}.lock`]);
  const ours = (): string[] =>
    paths.filter((path) => {
      const age = (modifiedAt(path) ?? Number.NaN) - since;
      return age >= 0 && age < OWN_LOCK_MS;
    });
  // Git may have outlived the session, and be about to finish.
  for (let step = 0; step < WAIT_STEPS && ours().length > 0; step++) await sleep(WAIT_STEP_MS);
  for (const path of ours()) rmSync(path, { force: true });
}

/** A kill in the middle of a commit leaves git's lock files. A marker shows the next commit that they are ours. */
export async function withCommitMarker<Result>(
  root: string,
  branch: string,
  commit: () => Promise<Result>,
): Promise<Result> {
  const marker = join(stateFolder(root), "committing");
  const interruptedAt = modifiedAt(marker);
  if (interruptedAt !== undefined) await clearLocks(root, branch, interruptedAt);
  mkdirSync(stateFolder(root), { recursive: true });
  writeFileSync(marker, branch);
  try {
    return await commit();
  } finally {
    rmSync(marker, { force: true });
  }
}
