import { cpSync, mkdirSync, readdirSync, readlinkSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isWithin, statOf, unlessMissing, writeAtomically } from "../../../disk.ts";
import { git } from "../../../git/client.ts";
import { isRepository } from "../../../git/repository.ts";
import { splitAtNul } from "../../../snapshots/git.ts";
import { findUsersIgnores } from "../../../snapshots/ignore-rules.ts";
import { Walker } from "../../../snapshots/walker.ts";
import { checkOut } from "./checkout.ts";
import { addInstalled, isPythonEnvironment } from "./installed.ts";
import { inCopy, type Trees } from "./trees.ts";

export interface CopyRequest {
  commit?: string;
  overlay?: Record<string, string>;
}

export interface Copy extends Trees {
  /** The project's root in the copy. */
  root: string;
}

/** In the project, the files that a snapshot would hold. Beside it, those that git tracks. */
async function copyWorkingTree(root: string, trees: Trees): Promise<void> {
  const tracked = root === trees.original ? "" : await git(trees.original, ["ls-files", "-z", "--recurse-submodules"]);
  const beside = splitAtNul(tracked)
    .map((path) => join(trees.original, path))
    .filter((path) => !isWithin(root, path));
  const listings = new Walker(root, await findUsersIgnores(root), []).walk();
  const installed = listings.flatMap(({ folder }) =>
    isPythonEnvironment(join(root, folder)) ? join(root, folder) : [],
  );
  const isOwn = (path: string): boolean => !installed.some((folder) => isWithin(folder, path));
  for (const folder of listings.map(({ folder }) => join(root, folder)).filter(isOwn)) {
    mkdirSync(inCopy(trees, folder), { recursive: true });
  }
  const own = listings.flatMap(({ files }) => files.map((path) => join(root, path))).filter(isOwn);
  for (const path of [...own, ...beside]) {
    unlessMissing(() => cpSync(path, inCopy(trees, path), { verbatimSymlinks: true, recursive: true }));
  }
}

/** Makes each link lead where it does in the original, but into the copy. Returns the folders, as the original has them. */
function redirectLinks(folder: string, trees: Trees): string[] {
  const entries = readdirSync(inCopy(trees, folder), { withFileTypes: true });
  for (const { name } of entries.filter((entry) => entry.isSymbolicLink())) {
    const link = inCopy(trees, join(folder, name));
    const text = readlinkSync(link);
    const target = inCopy(trees, resolve(folder, text));
    if (target === resolve(dirname(link), text)) continue;
    rmSync(link);
    symlinkSync(target, link);
  }
  const inner = entries.filter((entry) => entry.isDirectory() && entry.name !== ".git");
  return [folder, ...inner.flatMap(({ name }) => redirectLinks(join(folder, name), trees))];
}

/** A path that a link leads out of the copy is the user's own file, and stays as it is. */
function writeOverlay(path: string, text: string, { copy }: Trees): void {
  let folder = dirname(path);
  while (!statOf(folder)) folder = dirname(folder);
  if (!isWithin(copy, realpathSync(folder))) return;
  const stats = statOf(path);
  writeAtomically(path, text, { mode: stats?.isFile() ? stats.mode : undefined });
}

/**
 * Copies a commit or else the working tree, with `overlay` in its files' place and with what is installed. The whole
 * repository is copied, since a project in a subfolder may use its neighbours. `root` and `scratch` are real paths.
 */
export async function copyProject(root: string, scratch: string, { commit, overlay = {} }: CopyRequest): Promise<Copy> {
  const original = (await isRepository(root)) ? resolve(root, await git(root, ["rev-parse", "--show-cdup"])) : root;
  const trees = { original, copy: join(scratch, "copy", basename(original)) };
  const copiedRoot = inCopy(trees, root);
  mkdirSync(copiedRoot, { recursive: true });
  await (commit ? checkOut(original, commit, trees.copy) : copyWorkingTree(root, trees));
  for (const folder of redirectLinks(original, trees)) addInstalled(folder, trees);
  for (const [path, text] of Object.entries(overlay)) writeOverlay(join(copiedRoot, path), text, trees);
  return { ...trees, root: copiedRoot };
}
