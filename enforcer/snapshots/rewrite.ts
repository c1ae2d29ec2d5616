// Puts files back as they were in a snapshot. It first reads all that it needs, and saves all that it removes.
import * as fs from "node:fs";
import { join } from "node:path";
import { hasCode, statOf, statOfExact, storedPath, writeAtomically } from "../disk.ts";
import { saveTree } from "./archive.ts";
import { capture, permissionsOf } from "./capture.ts";
import { writePoint } from "./records.ts";
import type { Repository } from "./repository.ts";
import { byPath, type Change, changeOf, type FileEntry, parentsOf, sameEntry, type Tree, treeOf } from "./tree.ts";

export interface Rewrite {
  target: Tree;
  paths: string[];
  reason: string;
}

/** Makes `paths` as in `target`, clearing whatever is in their way. Returns the changes that this took back. */
export async function rewrite(root: string, repository: Repository, request: Rewrite): Promise<Change[]> {
  const { target, reason } = request;
  const wanted = new Map<string, FileEntry | undefined>();
  for (const path of request.paths) {
    const entry = target.files.get(path);
    if (entry?.kind === "unsaved") continue;
    wanted.set(path, entry);
    if (entry) for (const obstacle of obstaclesTo(root, path)) wanted.set(obstacle, undefined);
  }

  const present = new Map<string, FileEntry>();
  for (const [path, entry] of wanted) {
    const current = await saveCurrent(root, repository, path);
    if (sameEntry(current, entry)) wanted.delete(path);
    else if (current) present.set(path, current);
  }
  if (wanted.size === 0) return [];

  const contents = await repository.readObjects([...wanted.values()].flatMap((entry) => (entry ? [entry.id] : [])));
  const snapshot = saveTree(repository, treeOf(present));
  writePoint(repository, { reason, paths: [...wanted.keys()].sort(), snapshot });

  const removed = [...present.keys()].filter((path) => !wanted.get(path));
  for (const path of removed) fs.rmSync(join(root, path), { force: true });
  // Before anything is placed, so that a folder whose name changed only in case gets its old one back.
  const needed = new Set([
    ...target.emptyFolders,
    ...[...wanted].flatMap(([path, entry]) => (entry ? parentsOf(path) : [])),
  ]);
  for (const path of removed) removeEmptiedFolders(root, path, needed);
  for (const [path, entry] of wanted) {
    const content = entry && contents.get(entry.id);
    if (content) place(join(root, path), entry, content);
  }
  return [...wanted].map(([path, entry]) => changeOf(path, entry, present.get(path))).sort(byPath);
}

/** The first name above `path` that is no real folder. Nothing is ever read or written through a link. */
function blockedParent(root: string, path: string): string | undefined {
  return parentsOf(path).find((parent) => !statOf(join(root, parent))?.isDirectory());
}

function obstaclesTo(root: string, path: string): string[] {
  const parent = blockedParent(root, path);
  if (parent !== undefined) return [parent];
  const stats = statOf(join(root, path));
  if (stats?.isDirectory()) return filesBelow(root, path);
  return stats ? [storedPath(root, path)].filter((stored) => stored !== path) : [];
}

function filesBelow(root: string, folder: string): string[] {
  return fs.readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesBelow(root, path) : [path];
  });
}

/** Stores what is at `path` now, however large it is and whatever ignores it. */
async function saveCurrent(root: string, repository: Repository, path: string): Promise<FileEntry | undefined> {
  const absolute = join(root, path);
  const stats = blockedParent(root, path) === undefined ? statOfExact(root, path) : undefined;
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return undefined;
  const { entry, content } = capture(absolute, stats);
  if (content) return { ...entry, id: repository.writeObject("blob", content) };
  const mode = permissionsOf(stats);
  if (!(mode & fs.constants.S_IRUSR)) fs.chmodSync(absolute, mode | fs.constants.S_IRUSR);
  return { kind: "file", mode, id: await repository.writeLargeFile(absolute) };
}

/** A hard link's other names keep their content. */
function place(path: string, { kind, mode }: FileEntry, content: Buffer): void {
  if (statOf(path)?.isDirectory()) removeHollowFolder(path);
  writeAtomically(path, content, { mode, link: kind === "link", onlyIf: () => true });
}

/** Fails if a file has appeared inside, since that file has not been saved. */
function removeHollowFolder(folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) removeHollowFolder(path);
    else if (entry.isFIFO() || entry.isSocket()) fs.rmSync(path);
  }
  fs.rmdirSync(folder);
}

function removeEmptiedFolders(root: string, path: string, needed: Set<string>): void {
  if (blockedParent(root, path) !== undefined) return;
  for (const folder of parentsOf(path).reverse()) {
    if (needed.has(folder)) return;
    try {
      fs.rmdirSync(join(root, folder));
    } catch (error) {
      if (hasCode(error, "ENOTEMPTY", "EEXIST", "EBUSY", "EACCES")) return;
      throw error;
    }
  }
}
