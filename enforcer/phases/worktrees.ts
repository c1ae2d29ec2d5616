import { join, resolve } from "node:path";
import { isWithin } from "../disk.ts";
import { textAt } from "../reach/reading.ts";
import type { TestRun } from "../runners/result.ts";
import { parentsOf } from "../snapshots/tree.ts";

/** Made by `git worktree add`. A submodule has a `.git` file too, which points elsewhere. */
export function isLinkedWorktree(folder: string): boolean {
  return /^gitdir: .*\/worktrees\/[^/]+$/.test(textAt(join(folder, ".git"))?.trim() ?? "");
}

export function isInOtherWorktree(root: string, path: string): boolean {
  const folders = parentsOf(`${path}/`).map((folder) => resolve(root, folder));
  return folders.some((folder) => !isWithin(folder, root) && isLinkedWorktree(folder));
}

/** Runners also collect the tests of a worktree that lies inside the project. */
export function withoutOtherWorktrees(root: string, run: TestRun): TestRun {
  const files = new Set([...run.tests, ...run.errors].map(({ file }) => file));
  const others = new Set([...files].filter((file) => isInOtherWorktree(root, file)));
  const isOwn = ({ file }: { file: string }): boolean => !others.has(file);
  return { ...run, tests: run.tests.filter(isOwn), errors: run.errors.filter(isOwn) };
}
