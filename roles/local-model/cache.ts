// The folder of downloaded models. A file appears in it whole or not at all.
import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import type { DownloadContext } from "./download-context.ts";

const LOCK_STALE_MS = 60_000;
const LOCK_POLL_MS = 250;

export function cachePath(repo: string, quantization: string | undefined): string {
  const home = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return join(home, "tdd-pair", "models-v1", repo, `${quantization ?? "default"}.gguf`);
}

async function waitForLock(path: string, context: DownloadContext): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    try {
      await mkdir(dirname(path), { recursive: true });
      // A laptop's sleep makes the lock look lost, which is no reason to crash a download.
      return await lockfile.lock(path, { realpath: false, stale: LOCK_STALE_MS, onCompromised: () => {} });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") {
        throw new UserError(`Cannot store models: ${messageOf(error)}.`, "Set XDG_CACHE_HOME to a writable folder.");
      }
    }
    if (attempt === 0) context.onProgress("Waiting for another download of the same model");
    await sleep(LOCK_POLL_MS, undefined, { signal: context.signal });
  }
}

/** Calls `make` with a path in an empty folder unless `path` exists, and publishes what it wrote there. */
export async function ensureCached(
  path: string,
  context: DownloadContext,
  make: (draft: string) => Promise<void>,
): Promise<void> {
  if (existsSync(path)) return;
  const release = await waitForLock(path, context);
  const workFolder = `${path}.partial`;
  try {
    if (existsSync(path)) return;
    await rm(workFolder, { recursive: true, force: true });
    await mkdir(workFolder);
    await make(join(workFolder, "model.gguf"));
    await rename(join(workFolder, "model.gguf"), path);
  } finally {
    await rm(workFolder, { recursive: true, force: true });
    await release().catch(() => {});
  }
}
