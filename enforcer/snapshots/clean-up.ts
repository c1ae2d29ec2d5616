import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { lock } from "proper-lockfile";
import { hasCode, namesIn, statOf } from "../disk.ts";
import { SNAPSHOT_REFS } from "./archive.ts";
import { privateGit } from "./git.ts";
import { readPins, readPoints, removePoint } from "./records.ts";
import type { Repository } from "./repository.ts";

const HOUR_MS = 3_600_000;
const BUDGET_KIB = 1024 * 1024;
const WITHIN_BUDGET = { snapshots: 200, recoveryPoints: 200 };
const OVER_BUDGET = { snapshots: 10, recoveryPoints: 20 };

/** At most once an hour, drops old snapshots. Whatever is pinned, or younger than an hour, stays. */
export async function cleanUpIfDue(repository: Repository): Promise<void> {
  await repository.epoch();
  if (!isOld(repository.path("epoch"))) return;
  // A lost lock is harmless: git's own collection refuses to run twice.
  const release = await lock(repository.dir, { stale: 60_000, onCompromised: () => {} }).catch((error: unknown) => {
    if (!hasCode(error, "ELOCKED")) throw error;
  });
  if (!release) return;
  try {
    repository.writeFile("epoch", randomUUID());
    await collect(repository, WITHIN_BUDGET);
    if ((await sizeInKib(repository)) > BUDGET_KIB) await collect(repository, OVER_BUDGET);
    repository.writeFile("epoch", randomUUID());
  } finally {
    await release();
  }
}

async function collect(repository: Repository, limits: typeof WITHIN_BUDGET): Promise<void> {
  for (const point of readPoints(repository).slice(limits.recoveryPoints)) {
    if (!point.lasting && isOld(repository.path("recovery", point.id))) removePoint(repository, point);
  }
  const spared = new Set([...readPins(repository), ...readPoints(repository)].map((record) => record.snapshot));
  const snapshots = namesIn(repository.path(SNAPSHOT_REFS))
    .filter((id) => !spared.has(id))
    .map((id) => repository.path(SNAPSHOT_REFS, id))
    .map((path) => ({ path, time: writtenAt(path) }))
    .sort((a, b) => b.time - a.time)
    .map(({ path }) => path);
  const leftovers = namesIn(repository.path("scratch")).map((name) => repository.path("scratch", name));
  for (const path of [...snapshots.slice(limits.snapshots), ...leftovers].filter(isOld)) {
    rmSync(path, { recursive: true, force: true });
  }
  await privateGit(repository.dir, ["gc", "--quiet", "--prune=1.hour.ago"]);
}

async function sizeInKib(repository: Repository): Promise<number> {
  const report = String(await privateGit(repository.dir, ["count-objects", "-v"]));
  return [...report.matchAll(/^size(?:-pack)?: (\d+)/gm)].reduce((sum, match) => sum + Number(match[1]), 0);
}

function writtenAt(path: string): number {
  return statOf(path)?.mtimeMs ?? 0;
}

function isOld(path: string): boolean {
  return writtenAt(path) < Date.now() - HOUR_MS;
}
