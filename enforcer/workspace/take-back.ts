import { carryOver, type Edit, isSame, onDisk, type Version } from "../git/versions.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import type { Change, Tree } from "../snapshots/tree.ts";

export interface TakenBack {
  undone: Change[];
  /** Files that are left as they are, because the user has changed the same lines. */
  conflicts: string[];
}

async function without(edits: Edit[], present: Version): Promise<Version | undefined> {
  let version: Version | undefined = present;
  for (const { from, to } of edits.toReversed())
    if (version !== undefined) version = await carryOver(to, from, version);
  return version;
}

/** Takes edits, given oldest first, out of the files, and leaves all that others have written in them since `start`. */
export async function takeBack(store: SnapshotStore, edits: Edit[], start: Tree, reason: string): Promise<TakenBack> {
  const byPath = Map.groupBy(edits, ({ path }) => path);
  const targets = new Map<string, Version | undefined>();
  const read = new Map<string, Version>();
  const isStale = (path: string): boolean =>
    !read.has(path) || !isSame(read.get(path) ?? null, onDisk(store.root, path));
  // Merging takes time, in which the user may save again.
  for (let stale = [...byPath.keys()]; stale.length > 0; stale = [...byPath.keys()].filter(isStale)) {
    for (const path of stale) {
      const present = onDisk(store.root, path);
      read.set(path, present);
      targets.set(path, await without(byPath.get(path) ?? [], present));
    }
  }
  const versions = new Map([...targets].flatMap(([path, version]) => (version === undefined ? [] : [[path, version]])));
  const conflicts = [...targets.keys()].filter((path) => !versions.has(path));
  return { undone: await store.put(versions, reason, start), conflicts };
}
