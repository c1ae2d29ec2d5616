import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Session } from "../../orchestrator/engine/session.ts";
import { messageOf, UserError } from "../errors.ts";
import { type Edit, openEdits } from "../workspace/shared.ts";
import { canBeCommitted, git } from "./client.ts";
import { guardCommit } from "./commit-locks.ts";
import { currentBranch, missingIdentity, openRepository } from "./repository.ts";
import { carryOver, inGit, isSame, LINK, type Version } from "./versions.ts";

async function stage(root: string, path: string, version: Version, env?: Record<string, string>): Promise<void> {
  if (!version) return void (await git(root, ["update-index", "--force-remove", "--", path], { env }));
  const filters = version.mode === LINK ? "--no-filters" : `--path=${path}`;
  const id = await git(root, ["hash-object", "-w", "--stdin", filters], { input: version.content });
  // This form of update-index takes its path from the top of the repository.
  const fullPath = (await git(root, ["rev-parse", "--show-prefix"])) + path;
  await git(root, ["update-index", "--add", "--replace", "--cacheinfo", version.mode, id, fullPath], { env });
}

/** The ledger's edits as changes to HEAD, which the user may have moved since they were made. */
async function editsToHead({ root, journal }: Session): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (const { path, from, to } of openEdits(journal)) {
    const head = await inGit(root, "HEAD", path, [from, to]);
    const next = await carryOver(from, to, head);
    if (next === undefined) {
      journal.record({ type: "notice", text: `${path} is left uncommitted: you have committed other lines there.` });
    } else if (!isSame(head, next) && (await canBeCommitted(root, path))) edits.push({ path, from: head, to: next });
  }
  return edits;
}

async function commitAlone(root: string, edits: Edit[], message: string): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), "tdd-pair-index-"));
  const env = { GIT_INDEX_FILE: join(scratch, "index") };
  try {
    await git(root, ["read-tree", "HEAD"], { env });
    for (const { path, to } of edits) await stage(root, path, to, env);
    const identity = (await missingIdentity(root)).flatMap((setting) => ["-c", setting]);
    await git(root, [...identity, "commit", "--file=-"], { env, input: message });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Gives the user's own index the same changes, so that it shows as staged only what they had staged. */
async function followInIndex(root: string, { path, from, to }: Edit): Promise<void> {
  // A hook may have changed what was committed.
  const committed = await inGit(root, "HEAD", path, [to]);
  const staged = await carryOver(from, committed, await inGit(root, "index", path, [from]));
  if (staged !== undefined) await stage(root, path, staged);
}

/**
 * Commits the roles' lines alone, through the user's hooks, and returns HEAD. With nothing left to commit it does
 * nothing, so a step that was cut short after its commit does not repeat it.
 */
export async function commitOwnEdits(session: Session, message: string): Promise<string> {
  const { root, journal } = session;
  const { branch } = journal.state.start;
  if ((await currentBranch(root)) !== branch) {
    throw new UserError(`The workspace has left the branch ${branch}.`, "Resume to switch back to it.");
  }
  try {
    const edits = await editsToHead(session);
    await guardCommit(openRepository(root), root, branch, async () => {
      if (edits.length > 0) await commitAlone(root, edits, message);
      for (const edit of openEdits(journal)) await followInIndex(root, edit);
    });
    return await git(root, ["rev-parse", "HEAD"]);
  } catch (error) {
    const cause = `Git refused the commit: ${messageOf(error).slice(-1500)}`;
    throw new UserError(cause, "\nThe work is in its files. Mend the cause, then resume.");
  }
}
