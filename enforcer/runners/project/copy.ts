import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { statOf, unlessMissing, writeAtomically } from "../../disk.ts";
import { findUsersIgnores } from "../../snapshots/ignore-rules.ts";
import { Walker } from "../../snapshots/walker.ts";

/** Too large to copy, and not written by a test run. Build folders are left out: a link would let the copy spoil them. */
const DEPENDENCIES = /(^|\/)(node_modules|\.?venv|vendor)$/;

/** Copies the files that a snapshot would hold into `scratch`, with `overlay` in their place. Returns the copy's root. */
export async function copyProject(root: string, scratch: string, overlay: Record<string, string>): Promise<string> {
  const copy = join(scratch, "copy", basename(root));
  for (const { folder, files, unseen } of new Walker(root, await findUsersIgnores(root), []).walk()) {
    mkdirSync(join(copy, folder), { recursive: true });
    for (const path of files) {
      unlessMissing(() => cpSync(join(root, path), join(copy, path), { verbatimSymlinks: true, recursive: true }));
    }
    for (const path of unseen) if (DEPENDENCIES.test(path)) symlinkSync(join(root, path), join(copy, path));
  }
  for (const [path, text] of Object.entries(overlay)) {
    writeAtomically(join(copy, path), text, { mode: statOf(join(copy, path))?.mode });
  }
  return copy;
}
