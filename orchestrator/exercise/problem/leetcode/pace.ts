// The time between submissions, kept across runs and workspaces.
import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { z } from "zod";
import { writeAtomically } from "../../../../enforcer/disk.ts";
import { UserError } from "../../../../enforcer/errors.ts";
import { explainStateFailure } from "../../../../enforcer/state-folder.ts";
import { duration } from "../../../../enforcer/text.ts";
import { stateFileOf } from "./cache.ts";

export interface Pace {
  /** Between two submissions. */
  gapMs: number;
  /** Between two requests for the verdict. */
  pollMs: number;
  /** How long to wait for the verdict. */
  limitMs: number;
}

export const LEETCODES_PACE: Pace = { gapMs: 10_000, pollMs: 1000, limitMs: 90_000 };

const VERSION = 1;
const LONGEST_WAIT_MS = 60_000;
/** Long enough for the lock of a killed run to go stale. */
const LOCK_RETRIES = { retries: 150, factor: 1, minTimeout: 100 };
const pauseSchema = z.object({ version: z.literal(VERSION), from: z.number(), lengthMs: z.number() });

/** What is left of the pause. One that is missing or damaged, or starts in the future of a reset clock, is over. */
function remainingMs(file: string): number {
  try {
    const { from, lengthMs } = pauseSchema.parse(JSON.parse(readFileSync(file, "utf8")));
    return from > Date.now() ? 0 : Math.max(0, from + lengthMs - Date.now());
  } catch {
    return 0;
  }
}

/** Starts a pause if `isDue` says so, and returns what was left of the earlier one. */
async function startPause(lengthMs: number, isDue: (leftMs: number) => boolean): Promise<number> {
  const file = stateFileOf("pause");
  mkdirSync(dirname(file), { recursive: true });
  const release = await lockfile.lock(file, { realpath: false, retries: LOCK_RETRIES, onCompromised: () => {} });
  try {
    const leftMs = remainingMs(file);
    if (isDue(leftMs)) writeAtomically(file, JSON.stringify({ version: VERSION, from: Date.now(), lengthMs }));
    return leftMs;
  } finally {
    await release();
  }
}

/** No run submits for this long. It never fails, since a verdict may be on its way. */
export async function pauseFor(lengthMs: number): Promise<void> {
  await startPause(lengthMs, (leftMs) => leftMs < lengthMs).catch(() => {});
}

/** Returns when this run, and no other, may submit. */
export async function awaitTurn(gapMs: number, onWait: (waitMs: number) => void, signal?: AbortSignal): Promise<void> {
  for (;;) {
    const waitMs = await startPause(gapMs, (leftMs) => leftMs === 0).catch(explainStateFailure);
    if (waitMs === 0) return;
    if (waitMs > LONGEST_WAIT_MS)
      throw new UserError("LeetCode has asked for a pause, so nothing was sent.", `Try again in ${duration(waitMs)}.`);
    onWait(waitMs);
    await sleep(waitMs, undefined, { signal });
  }
}
