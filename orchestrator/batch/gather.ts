import { messageOf } from "../../enforcer/errors.ts";
import { git } from "../../enforcer/git/client.ts";
import { commitFiles, wholeFile } from "../../enforcer/git/commit.ts";
import { currentBranch, gitAsCommitter, hasBranch } from "../../enforcer/git/repository.ts";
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
  await git(workspace, ["switch", "--ignore-other-worktrees", "--force-create", draft]);
  for (const ref of refs) {
    await gitAsCommitter(workspace, [
      "merge",
      "--no-edit",
      "--no-ff",
      "-m",
      `Merge ${ref.replace(/^refs\/\w+\//, "")}`,
      ref,
    ]);
  }
  const index = await updateIndex(workspace);
  const files = index ? [wholeFile(workspace, index)] : [];
  const { commit } = await commitFiles(workspace, draft, files, "docs: update the problem index");
  await git(workspace, ["switch", "--detach"]);
  await git(workspace, ["branch", "-D", draft]);
  await worktrees.remove(NAME);
  const isCheckedOut = (await currentBranch(root)) === branch;
  try {
    if (!isCheckedOut) await git(root, ["branch", "--force", branch, commit]);
    await git(root, isCheckedOut ? ["merge", "--ff-only", commit] : ["switch", branch]);
    return undefined;
  } catch (error) {
    return `The workspace could not move to the solutions (${messageOf(error).trim()}). Fix that, and run the batch again.`;
  }
}
