import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../disk.ts";
import { messageOf, UserError } from "../errors.ts";
import { withScratch } from "../process/scratch.ts";
import { configured, type GitCall, git, gitSucceeds, literalPaths } from "./client.ts";
import { withCommitMarker } from "./commit-locks.ts";
import {
  branchCheck,
  canBeCommitted,
  checkNoOperation,
  fallbackIdentity,
  LeftBranch,
  type Place,
  placeOf,
} from "./repository.ts";
import { carryOver, inGit, LINK, onDisk, type Version } from "./versions.ts";

const MOST_ATTEMPTS = 5;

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
  /** The paths of which the user has staged a version of their own, which stays in the index. */
  leftStaged: string[];
}

export interface CommitRequest {
  /** Empty for a detached HEAD. */
  branch: string;
  files: FileToCommit[];
  message: string;
  signal?: AbortSignal;
  /** Settings, as `name=value`. */
  gitConfig?: string[];
  /** From an earlier `setUpOf`, for a caller that makes many commits. */
  setUp?: SetUp;
}

export interface SetUp extends Place {
  identity: string[];
}

export async function setUpOf(root: string): Promise<SetUp> {
  return { ...(await placeOf(root)), identity: await fallbackIdentity(root) };
}

interface Target extends SetUp {
  root: string;
  isOnBranch(): Promise<boolean>;
}

async function stage({ root, prefix }: Target, files: FileToCommit[], env?: GitCall["env"]): Promise<void> {
  for (const { path } of files.filter(({ to }) => !to)) {
    await git(root, ["update-index", "--force-remove", "--", path], { env });
  }
  let input = "";
  for (const { path, to } of files) {
    if (!to) continue;
    const filters = to.mode === LINK ? "--no-filters" : `--path=${path}`;
    const id = await git(root, ["hash-object", "-w", "--stdin", filters], { input: to.content });
    // `--index-info` takes its paths from the top of the repository.
    input += `${to.mode} ${id}\t${prefix}${path}\0`;
  }
  await git(root, ["update-index", "--add", "--replace", "-z", "--index-info"], { env, input });
}

/** The user may commit or switch at any moment. If git has put our commit anywhere but on `head`, it is taken back. */
async function isInPlace(root: string, branch: string, head: string, summary: string): Promise<boolean> {
  const made = /^\[[^\]\n]* ([0-9a-f]+)\] /m.exec(summary)?.[1] ?? "HEAD";
  const names = [made, `${made}^`, branch ? `refs/heads/${branch}` : "HEAD"];
  const [commit = "", parent = "", tip] = (await git(root, ["rev-parse", ...names])).split("\n");
  if (parent === head && tip !== head) return true;
  const takeBack = ["update-ref", "-m", "tdd-pair: take back a misplaced commit", "HEAD", parent, commit];
  if (await gitSucceeds(root, takeBack)) return false;
  throw new Error(
    `your own git ran at the same moment, and the commit ${commit.slice(0, 10)} is misplaced. Revert it.`,
  );
}

/** Commits on `head` from an index of its own, so that what the user has staged stays out. */
function commitAlone(target: Target, head: string, request: CommitRequest): Promise<"made" | "needless" | "overtaken"> {
  const { root, gitDir, identity, isOnBranch } = target;
  const { branch, files, message, signal, gitConfig = [] } = request;
  return withScratch(async (scratch) => {
    const env = { GIT_INDEX_FILE: join(scratch, "index") };
    // The copy holds the files' stamps, without which git would read the whole tree.
    unlessMissing(() => copyFileSync(join(gitDir, "index"), env.GIT_INDEX_FILE));
    await git(root, ["read-tree", "--reset", head], { env });
    await stage(target, files, env);
    if (await gitSucceeds(root, ["diff-index", "--cached", "--quiet", head, "--"], { env })) return "needless";
    const settings = configured([...identity, ...gitConfig]);
    // Checked at the last instant. Once git has read HEAD, it refuses by itself if that moves.
    const hasMoved = async (): Promise<boolean> => (await git(root, ["rev-parse", "HEAD"])) !== head;
    if (!(await isOnBranch()) || (await hasMoved()) || !(await isOnBranch())) return "overtaken";
    const summary = await git(root, [...settings, "commit", "--file=-"], { env, input: message, signal }).catch(
      async (error: unknown) => {
        if (signal?.aborted || !(await hasMoved())) throw error;
      },
    );
    return summary !== undefined && (await isInPlace(root, branch, head, summary)) ? "made" : "overtaken";
  });
}

async function stagedAgainst(root: string, commit: string, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const list = ["diff-index", "--cached", "--name-only", "--relative", "-z", commit, ...literalPaths(paths)];
  return (await git(root, list).catch(() => "")).split("\0").filter(Boolean);
}

/** Gives the user's own index the changes since `before`. Returns the paths where they conflict with what is staged. */
async function followInIndex(target: Target, files: FileToCommit[], before: string): Promise<string[]> {
  const { root } = target;
  const whole = files.filter(({ from }) => from === undefined).map(({ path }) => path);
  const usersOwn = await stagedAgainst(root, "HEAD", await stagedAgainst(root, before, whole));
  const others = whole.filter((path) => !usersOwn.includes(path));
  if (others.length > 0) await git(root, ["reset", "--quiet", "HEAD", ...literalPaths(others)]);
  const left: string[] = [];
  for (const file of files.filter(({ path }) => !others.includes(path))) {
    const { path, to, from = await inGit(root, before, path) } = file;
    // A hook may have changed what was committed.
    const committed = await inGit(root, "HEAD", path, [to]);
    const staged = await carryOver(from, committed, await inGit(root, "index", path, [from]));
    if (staged === undefined) left.push(path);
    else await stage(target, [{ path, to: staged }]);
  }
  return left;
}

/** Undefined when the user's own git has come in between. */
async function attemptCommit(target: Target, request: CommitRequest): Promise<Committed | undefined> {
  const { root } = target;
  const head = await git(root, ["rev-parse", "HEAD"]);
  const files: FileToCommit[] = [];
  const conflicts: string[] = [];
  for (const { path, from, to } of request.files) {
    const next = from === undefined ? to : await carryOver(from, to, await inGit(root, head, path, [from, to]));
    if (next === undefined) conflicts.push(path);
    else if (from === undefined || (await canBeCommitted(root, path))) files.push({ path, to: next });
  }
  const outcome = await commitAlone(target, head, { ...request, files });
  if (outcome === "overtaken" || !(await target.isOnBranch())) return undefined;
  // With nothing to commit, a crash may have come between an earlier commit and this step.
  const leftStaged = await followInIndex(target, request.files, outcome === "made" ? head : `${head}^`);
  return { commit: await git(root, ["rev-parse", "HEAD"]), conflicts, leftStaged };
}

/**
 * Commits these files alone, through the user's hooks. With nothing left to commit it does nothing, so a step that was
 * cut short after its commit does not repeat it.
 */
export async function commitFiles(root: string, request: CommitRequest): Promise<Committed> {
  const { branch, signal } = request;
  const hint = "\nThe work is in its files. Fix the cause, then resume.";
  const setUp = request.setUp ?? (await setUpOf(root));
  const target = { ...setUp, root, isOnBranch: branchCheck(root, branch, setUp) };
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    if (!(await target.isOnBranch())) throw new LeftBranch(branch);
    checkNoOperation(setUp);
    const committed = await withCommitMarker(root, branch, () => attemptCommit(target, request)).catch(
      (error: unknown) => {
        signal?.throwIfAborted();
        throw new UserError(`Git refused the commit: ${messageOf(error).slice(-1500)}`, hint);
      },
    );
    if (committed) return committed;
  }
  throw new UserError(`Other commits kept coming between on ${branch}.`, hint);
}

export function wholeFile(root: string, path: string): FileToCommit {
  return { path, to: onDisk(root, path) };
}
