import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { stateFolder } from "../../state-folder.ts";

export function pythonCache(root: string): string {
  return join(stateFolder(root), "pycache");
}

/**
 * Python trusts a .pyc whose source has the same size and second, so the project's are dropped before each run.
 * Those of installed packages stay, since they are slow to compile.
 */
export async function dropProjectBytecode(root: string): Promise<void> {
  const mirror = join(pythonCache(root), root);
  for (const name of existsSync(mirror) ? await readdir(mirror) : []) {
    const isVirtualEnvironment = existsSync(join(root, name, "pyvenv.cfg"));
    if (!isVirtualEnvironment) await rm(join(mirror, name), { recursive: true, force: true });
  }
}
