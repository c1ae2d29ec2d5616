import { copyFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unlessMissing } from "../disk.ts";
import { messageOf, UserError } from "../errors.ts";
import { type GitCall, git, gitSucceeds, literalPaths } from "./client.ts";
import { withCommitMarker } from "./commit-locks.ts";
import { canBeCommitted, checkNoOperation, currentBranch, gitAsCommitter, gitPaths, prefixOf } from "./repository.ts";
import { carryOver, inGit, LINK, onDisk, type Version } from "./versions.ts";

/** With `from`, only the change from it to `to` is committed, and the user's other lines in the file are left out. */
export interface FileToCommit {
  path: string;
  from?: Version;
  to: Version;
}

export interface Committed {
  commit: string;
  /** The paths whose change conflicts with what the user has committed since. */
  conflicts: string[];
}

async function stage(root: string, files: FileToCommit[], env?: GitCall["env"]): Promise<void> {
  // `--index-info` takes its paths from the top of the repository.
  const prefix = await prefixOf(root);
  for (const { path } of files.filter(({ to }) => !to)) {
    await git(root, ["update-index", "--force-remove", "--", path], { env });
  }
  let input = "";
  for (const { path, to } of files) {
    if (!to) continue;
    const filters = to.mode === LINK ? "--no-filters" : `--path=${path}`;
    const id = await git(root, ["hash-object", "-w", "--stdin", filters], { input: to.content });
    input += `${to.mode} ${id}\t${prefix}${path}\0`;
  }
  await git(root, ["update-index", "--add", "--replace", "-z", "--index-info"], { env, input });
}

/** Commits from an index of its own, so that what the user has staged stays out. */
async function commitAlone(root: string, files: FileToCommit[], message: string): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), "tdd-pair-index-"));
  const env = { GIT_INDEX_FILE: join(scratch, "index") };
  try {
    // The copy holds the files' stamps, without which git would read the whole tree.
    const [index = ""] = await gitPaths(root, ["index"]);
    unlessMissing(() => copyFileSync(index, env.GIT_INDEX_FILE));
    await git(root, ["read-tree", "--reset", "HEAD"], { env });
    await stage(root, files, env);
    if (await gitSucceeds(root, ["diff-index", "--cached", "--quiet", "HEAD", "--"], { env })) return;
    await gitAsCommitter(root, ["commit", "--file=-"], { env, input: message });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Gives the user's own index the same changes, so that it shows as staged only what they had staged. */
async function followInIndex(root: string, files: FileToCommit[]): Promise<void> {
  const whole = files.filter(({ from }) => from === undefined).map(({ path }) => path);
  if (whole.length > 0) await git(root, ["reset", "--quiet", "HEAD", ...literalPaths(whole)]);
  for (const { path, from, to } of files) {
    if (from === undefined) continue;
    // A hook may have changed what was committed.
    const committed = await inGit(root, "HEAD", path, [to]);
    const staged = await carryOver(from, committed, await inGit(root, "index", path, [from]));
    if (staged !== undefined) await stage(root, [{ path, to: staged }]);
  }
}

/**
 * Commits these files alone, through the user's hooks. With nothing left to commit it does nothing, so a step that was
 * cut short after its commit does not repeat it.
 */
export async function commitFiles(
  root: string,
  branch: string,
  files: FileToCommit[],
  message: string,
): Promise<Committed> {
  if ((await currentBranch(root)) !== branch) {
    throw new UserError(`The workspace has left the branch ${branch}.`, "Resume to switch back to it.");
  }
  await checkNoOperation(root);
  try {
    const onHead: FileToCommit[] = [];
    const conflicts: string[] = [];
    for (const { path, from, to } of files) {
      const next = from === undefined ? to : await carryOver(from, to, await inGit(root, "HEAD", path, [from, to]));
      if (next === undefined) conflicts.push(path);
      else if (from === undefined || (await canBeCommitted(root, path))) onHead.push({ path, to: next });
    }
    await withCommitMarker(root, branch, async () => {
      await commitAlone(root, onHead, message);
      await followInIndex(root, files);
    });
    return { commit: await git(root, ["rev-parse", "HEAD"]), conflicts };
  } catch (error) {
    const cause = `Git refused the commit: ${messageOf(error).slice(-1500)}`;
    throw new UserError(cause, "\nThe work is in its files. Fix the cause, then resume.");
  }
}

export function wholeFile(root: string, path: string): FileToCommit {
  return { path, to: onDisk(root, path) };
}
