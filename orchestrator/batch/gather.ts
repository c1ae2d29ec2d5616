import { messageOf } from "../../enforcer/errors.ts";
import { commitPaths, committer, currentBranch, hasBranch, openRepository } from "../../enforcer/git/repository.ts";
import { updateIndex } from "../exercise/wrap-up/index-file.ts";
import type { Worktrees } from "./worktrees.ts";

const NAME = "gather";

/**
 * Merges the solved branches into the batch's branch and writes the index there, once. Their folders differ, so they
 * cannot conflict. The work is done in a worktree, and the workspace moves only when all of it has succeeded.
 * Returns what is left for the user to do, if anything.
 */
export async function gather(
  root: string,
  worktrees: Worktrees,
  branch: string,
  refs: string[],
): Promise<string | undefined> {
  const draft = `${branch}-draft`;
  const workspace = await worktrees.create(NAME, (await hasBranch(root, branch)) ? branch : "HEAD");
  const git = await committer(workspace);
  await git.raw("switch", "--ignore-other-worktrees", "--force-create", draft);
  for (const ref of refs)
    await git.raw("merge", "--no-edit", "--no-ff", "-m", `Merge ${ref.replace(/^refs\/\w+\//, "")}`, ref);
  const index = await updateIndex(workspace);
  await commitPaths(workspace, draft, index ? [index] : [], "docs: update the problem index");
  const commit = await git.raw("rev-parse", "HEAD");
  await git.raw("switch", "--detach");
  await git.raw("branch", "-D", draft);
  await worktrees.remove(NAME);

  const home = openRepository(root);
  const isCheckedOut = (await currentBranch(root)) === branch;
  try {
    if (!isCheckedOut) await home.raw("branch", "--force", branch, commit);
    await home.raw(isCheckedOut ? ["merge", "--ff-only", commit] : ["switch", branch]);
    return undefined;
  } catch (error) {
    return `The workspace could not move to the solutions (${messageOf(error).trim()}). Settle that, and run the batch again.`;
  }
}
