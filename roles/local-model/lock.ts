import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { hasCode } from "../../enforcer/disk.ts";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import type { DownloadContext } from "./download-context.ts";

const LOCK_STALE_MS = 60_000;
const LOCK_POLL_MS = 250;

async function waitForLock(path: string, variable: string, context: DownloadContext): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    try {
      await mkdir(dirname(path), { recursive: true });
      // A laptop's sleep makes the lock look lost, which is no reason to crash a download.
      return await lockfile.lock(path, { realpath: false, stale: LOCK_STALE_MS, onCompromised: () => {} });
    } catch (error) {
      if (!hasCode(error, "ELOCKED")) {
        throw new UserError(`Cannot store models: ${messageOf(error)}.`, `Set ${variable} to a writable folder.`);
      }
    }
    if (attempt === 0) context.onProgress("Waiting for another download of the same model");
    await sleep(LOCK_POLL_MS, undefined, { signal: context.signal });
  }
}

/** Lets one process at a time write `path`. `variable` is the one by which the user can move its folder. */
export async function whileLocked(
  path: string,
  variable: string,
  context: DownloadContext,
  write: () => Promise<void>,
): Promise<void> {
  const release = await waitForLock(path, variable, context);
  await write().finally(() => release().catch(() => {}));
}
