import { z } from "zod";

/** An `unsaved` file was too large or unreadable: its `id` is only a stamp that shows when it changes. */
export const entrySchema = z.object({ kind: z.enum(["file", "link", "unsaved"]), mode: z.int(), id: z.string() });
export type FileEntry = z.infer<typeof entrySchema>;

/** A project at one moment. Paths are posix and relative to its root. */
export interface Tree {
  files: ReadonlyMap<string, FileEntry>;
  /** Files and folders that were there but left out. Nothing is known of them, so they never count as absent. */
  unseen: ReadonlySet<string>;
  emptyFolders: ReadonlySet<string>;
}

export interface Change {
  path: string;
  kind: "added" | "modified" | "deleted";
}

/** A tree that stands for these files alone. */
export function treeOf(files: Iterable<readonly [string, FileEntry]>): Tree {
  return { files: new Map(files), unseen: new Set(), emptyFolders: new Set() };
}

export function partOf(tree: Tree, paths: string[]): Tree {
  return treeOf(
    paths.flatMap((path) => {
      const entry = tree.files.get(path);
      return entry ? [[path, entry] as const] : [];
    }),
  );
}

/** The folders above a path, outermost first. */
export function parentsOf(path: string): string[] {
  const names = path.split("/");
  return names.slice(1).map((_, depth) => names.slice(0, depth + 1).join("/"));
}

export function isUnseen(tree: Tree, path: string): boolean {
  return tree.unseen.has(path) || parentsOf(path).some((folder) => tree.unseen.has(folder));
}

export function sameEntry(a: FileEntry | undefined, b: FileEntry | undefined): boolean {
  return a === b || (a?.id === b?.id && a?.kind === b?.kind && a?.mode === b?.mode);
}

export function changeOf(path: string, from: FileEntry | undefined, to: FileEntry | undefined): Change {
  if (!from) return { path, kind: "added" };
  return { path, kind: to ? "modified" : "deleted" };
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

/** A file that `from` left out is never reported as added: it may have been there all along. */
export function differences(from: Tree, to: Tree): Change[] {
  const changes: Change[] = [];
  if (from.files === to.files) return changes;
  let shared = 0;
  to.files.forEach((entry, path) => {
    const old = from.files.get(path);
    if (old) shared++;
    if (old ? !sameEntry(old, entry) : !isUnseen(from, path)) changes.push(changeOf(path, old, entry));
  });
  if (shared < from.files.size) {
    for (const path of from.files.keys()) if (!to.files.has(path)) changes.push({ path, kind: "deleted" });
  }
  return changes.sort(byPath);
}
