import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { statOf, unlessMissing, writeAtomically } from "../../disk.ts";
import { git } from "../../git/client.ts";
import { findUsersIgnores } from "../../snapshots/ignore-rules.ts";
import { Walker } from "../../snapshots/walker.ts";
import type { RunRequest } from "../runner.ts";

/** Too large to copy, and not written by a test run. Build folders are left out: a link would let the copy spoil them. */
const DEPENDENCIES = /(^|\/)(node_modules|\.?venv|vendor)$/;

/** The commit's files under `root`, written without touching the user's index or working tree. */
async function checkOut(root: string, commit: string, copy: string, scratch: string): Promise<void> {
  const env = { GIT_INDEX_FILE: join(scratch, "index") };
  const gitFolder = (await git(root, ["rev-parse", "--absolute-git-dir"])).trim();
  await git(root, ["read-tree", `${commit}:./`], { env });
  await git(copy, ["--git-dir", gitFolder, "--work-tree", copy, "checkout-index", "--all"], { env });
}

/** Copies the commit's files, or else those that a snapshot would hold, with `overlay` in their place. Returns the copy's root. */
export async function copyProject(
  root: string,
  scratch: string,
  { commit, overlay = {} }: Pick<RunRequest, "commit" | "overlay">,
): Promise<string> {
  const copy = join(scratch, "copy", basename(root));
  mkdirSync(copy, { recursive: true });
  if (commit) await checkOut(root, commit, copy, scratch);
  for (const { folder, files, unseen } of new Walker(root, await findUsersIgnores(root), []).walk()) {
    if (!commit) mkdirSync(join(copy, folder), { recursive: true });
    for (const path of commit ? [] : files) {
      unlessMissing(() => cpSync(join(root, path), join(copy, path), { verbatimSymlinks: true, recursive: true }));
    }
    for (const path of unseen) {
      const isWanted = DEPENDENCIES.test(path) && statOf(join(copy, folder)) && !statOf(join(copy, path));
      if (isWanted) symlinkSync(join(root, path), join(copy, path));
    }
  }
  for (const [path, text] of Object.entries(overlay)) {
    writeAtomically(join(copy, path), text, { mode: statOf(join(copy, path))?.mode });
  }
  return copy;
}
