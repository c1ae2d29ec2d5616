import { basename } from "node:path";
import { messageOf } from "../../enforcer/errors.ts";
import { configured, git } from "../../enforcer/git/client.ts";
import { commitFiles, wholeFile } from "../../enforcer/git/commit.ts";
import { currentBranch, gitAsCommitter, hasBranch, switchTo } from "../../enforcer/git/repository.ts";
import { type LanguageName, loadLanguage } from "../../languages/registry.ts";
import { addWorkspaceFiles } from "../exercise/session/workspace-files.ts";
import { updateIndex } from "../exercise/wrap-up/index-file.ts";
import type { Outcome } from "./outcome.ts";
import type { Worktrees } from "./worktrees.ts";

const NAME = "gather";

export interface Gathering {
  root: string;
  language: LanguageName;
  worktrees: Worktrees;
  /** The branch that the workspace was on when the batch began. */
  origin: string;
  signal: AbortSignal;
}

async function mergeAll({ language, worktrees, signal }: Gathering, start: string, solved: Outcome[]): Promise<string> {
  const { gitConfig } = worktrees;
  const workspace = await worktrees.create(NAME, start, signal);
  try {
    for (const { ref, branch, dir = "" } of solved) {
      if (!ref) continue;
      const message = `Merge ${ref.startsWith("refs/") ? branch : `tdd/${basename(dir)}`}`;
      await gitAsCommitter(workspace, [...configured(gitConfig), "merge", "--no-edit", "--no-ff", "-m", message, ref], {
        signal,
      });
    }
    await addWorkspaceFiles(workspace, await loadLanguage(language), { branch: "", signal, gitConfig });
    const index = await updateIndex(workspace);
    const files = index ? [wholeFile(workspace, index)] : [];
    const message = "docs: update the problem index";
    return (await commitFiles(workspace, { branch: "", files, message, signal, gitConfig })).commit;
  } finally {
    // Nobody else works in this worktree, and all of it can be made again.
    await git(workspace, ["reset", "--hard", "--quiet"]).catch(() => {});
    await worktrees.remove(NAME);
  }
}

/**
 * Merges the solved branches into the batch's branch and writes the index there, once. Their folders differ, so they
 * cannot conflict. The work is done in a worktree, and the workspace moves only when all of it has succeeded.
 * Returns what is left for the user to do, if anything.
 */
export async function gather(gathering: Gathering, branch: string, solved: Outcome[]): Promise<string | undefined> {
  const { root, origin, signal } = gathering;
  const exists = await hasBranch(root, branch);
  const start = await git(root, ["rev-parse", exists ? `refs/heads/${branch}` : "HEAD"]);
  const commit = await mergeAll(gathering, start, solved);
  const current = await currentBranch(root);
  try {
    const holder = exists && (await git(root, ["for-each-ref", "--format=%(worktreepath)", `refs/heads/${branch}`]));
    if (holder && current !== branch) throw new Error(`${branch} is checked out in ${holder}`);
    // Both refuse if the user has committed to the branch meanwhile.
    if (current === branch) await git(root, ["merge", "--ff-only", "--no-overwrite-ignore", commit], { signal });
    else await git(root, ["update-ref", `refs/heads/${branch}`, commit, exists ? start : ""], { signal });
    if (current !== branch && current === origin) await switchTo(root, [branch], signal);
    return undefined;
  } catch (error) {
    return `The workspace could not move to the solutions (${messageOf(error).trim()}). Fix that, and run the batch again.`;
  }
}
