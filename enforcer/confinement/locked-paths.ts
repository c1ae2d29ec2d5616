import { posix } from "node:path";
import { parentsOf, type Tree } from "../snapshots/tree.ts";

/** Each mount slows the next. What lies beyond the limit is undone afterwards, and not prevented. */
const MOST_MOUNTS = 200;
const SAMPLED_NAMES = 20;

/**
 * The files and folders to make read-only, for the locked files of a tree. With `asFolders`, a folder stands for
 * its files unless the command may need to write in it: it holds a file that is free or ignored, or a file named
 * like a free one would be free.
 */
export function lockedPaths(tree: Tree, isLocked: (path: string) => boolean, asFolders: boolean): string[] {
  const { locked = [], free = [] } = Object.groupBy(
    [...tree.files].filter(([, { kind }]) => kind !== "link").map(([path]) => path),
    (path) => (isLocked(path) ? "locked" : "free"),
  );
  if (!asFolders) return locked.slice(0, MOST_MOUNTS);
  const needed = new Set([...free, ...tree.unseen].flatMap(parentsOf));
  const names = [...new Set(free.map((path) => posix.basename(path)))].slice(0, SAMPLED_NAMES);
  const collapse = (canStandIn: (folder: string) => boolean): string[] => {
    const folders = new Set(
      [...new Set(locked.flatMap(parentsOf))].filter((folder) => !needed.has(folder) && canStandIn(folder)),
    );
    return [...new Set(locked.map((path) => parentsOf(path).find((folder) => folders.has(folder)) ?? path))];
  };
  const exact = collapse((folder) => names.every((name) => isLocked(`${folder}/${name}`)));
  return exact.length <= MOST_MOUNTS ? exact : collapse(() => true).slice(0, MOST_MOUNTS);
}
