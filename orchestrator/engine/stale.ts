// What the user may have done to a stopped session that leaves it nothing to go on with.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { git } from "../../enforcer/git/client.ts";
import { currentBranch, hasBranch, holdsPath, isAncestor } from "../../enforcer/git/repository.ts";
import type { State } from "./state.ts";

async function isStashed(root: string, dir: string): Promise<boolean> {
  const stashes = (await git(root, ["stash", "list", "--format=%H"]).catch(() => "")).split("\n").filter(Boolean);
  // A stash's third parent holds the untracked files.
  for (const stash of stashes) if (await holdsPath(root, `${stash}^3`, dir)) return true;
  return false;
}

export async function whyStale(root: string, { start, prepared, lastCommit }: State): Promise<string | undefined> {
  const { branch, dir } = start;
  if (!prepared) return undefined;
  const exists = await hasBranch(root, branch);
  // A branch that was renamed or merged is made again at HEAD.
  if (!exists && lastCommit && !(await isAncestor(root, lastCommit, "HEAD"))) {
    return `its branch ${branch} was deleted (git branch ${branch} ${lastCommit.slice(0, 10)} brings it back)`;
  }
  if (existsSync(join(root, dir))) return undefined;
  const isAway = exists && lastCommit && (await currentBranch(root)) !== branch;
  const isKept = isAway ? await holdsPath(root, branch, dir) : !lastCommit && (await isStashed(root, dir));
  return isKept ? undefined : `its folder ${dir} was deleted`;
}
