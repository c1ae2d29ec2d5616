// usage: node bench/lock-overhead.ts [FILES...]   What a lock adds to a call that writes one file, against `git status`.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { matcher } from "../enforcer/globs.ts";
import { SETTLE_MS } from "../enforcer/snapshots/stat-index.ts";
import { SnapshotStore } from "../enforcer/snapshots/store.ts";
import { guarded, type WatchResult } from "../enforcer/workspace/watch.ts";
import { median, millisecondsOf } from "./measure.ts";

const ROUNDS = 21;
const FOLDERS = 200;
const LOCKED = ["src/**/*.ts"];

async function measure(root: string, count: number): Promise<string> {
  const git = (...args: string[]): Buffer => execFileSync("git", args, { cwd: root });
  for (let i = 0; i < FOLDERS; i++) mkdirSync(join(root, `src/p${i}`), { recursive: true });
  for (let i = 0; i < count; i++) writeFileSync(join(root, `src/p${i % FOLDERS}/f${i}.ts`), `export const v = ${i};\n`);
  await sleep(SETTLE_MS);
  git("init", "-q", "-b", "main");
  git("add", "-A");
  git("-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "commit", "-qm", "start");

  const store = await SnapshotStore.open(root, { alwaysInclude: LOCKED });
  const first = await millisecondsOf(() => store.take());
  const isLocked = matcher(LOCKED);
  const locks: number[] = [];
  const statuses: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const lockedCall = async (): Promise<void> => {
      const report = ({ kept }: WatchResult): void => {
        if (kept.length !== 1) throw new Error("The lock missed the write.");
      };
      await guarded(store, { isLocked, reason: "bench", report }, async () =>
        writeFileSync(join(root, "a.test.ts"), `${round}`),
      );
    };
    locks.push(await millisecondsOf(lockedCall));
    statuses.push(await millisecondsOf(() => git("status", "--porcelain")));
  }
  const status = median(statuses);
  const ratio = (ms: number): string => `${(ms / status).toFixed(2)} x`;
  return `${count} files: a call ${ratio(median(locks))}, first snapshot ${ratio(first)} git status (${status.toFixed(0)} ms)`;
}

const scratch = mkdtempSync(join(tmpdir(), "tdd-pair-bench-"));
process.env.XDG_STATE_HOME = join(scratch, "state");
process.env.GIT_CONFIG_GLOBAL = devNull;
try {
  const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [2000, 20_000];
  for (const count of counts) console.log(await measure(mkdtempSync(join(scratch, "project-")), count));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
