import { git, gitSucceeds } from "../../enforcer/git/client.ts";
import type { Outcome } from "./outcome.ts";

/**
 * Deletes the problems' local branches that are wholly in the batch's, and points their outcomes at that.
 * Git refuses to delete a branch that is checked out or being rebased, and then it stays.
 */
export async function removeMergedBranches(root: string, batch: string, outcomes: Outcome[]): Promise<Outcome[]> {
  const ref = `refs/heads/${batch}`;
  const listed = await git(root, ["for-each-ref", "--format=%(refname)", `--merged=${ref}`, "refs/heads/"]);
  const merged = new Set(listed.split("\n"));
  const updated: Outcome[] = [];
  for (const outcome of outcomes) {
    const { branch } = outcome;
    const isOwn = branch && outcome.ref === `refs/heads/${branch}`;
    const isGone = isOwn && merged.has(`refs/heads/${branch}`) && (await gitSucceeds(root, ["branch", "-D", branch]));
    updated.push(isGone ? { ...outcome, branch: batch, ref } : outcome);
  }
  return updated;
}
