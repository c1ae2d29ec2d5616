import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { readIfThere } from "../disk.ts";
import { messageOf, UserError } from "../errors.ts";
import { configured, type GitCall, git, gitSucceeds, tryGit } from "./client.ts";

const FALLBACK_IDENTITY = { "user.name": "tdd-pair", "user.email": "tdd-pair@localhost" };
const OPERATIONS = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
};

/** False also for a folder that its enclosing repository ignores, since nothing in it could be committed there. */
export async function isRepository(root: string): Promise<boolean> {
  const prefix = await prefixOf(root).catch(() => undefined);
  return prefix === "" || (prefix !== undefined && !(await gitSucceeds(root, ["check-ignore", "."])));
}

/** The folder's path inside its repository: "" or a path with a closing slash. */
export function prefixOf(root: string): Promise<string> {
  return git(root, ["rev-parse", "--show-prefix"]);
}

/** The absolute paths of files in the git directory. */
export async function gitPaths(root: string, names: string[]): Promise<string[]> {
  const paths = await git(root, ["rev-parse", ...names.flatMap((name) => ["--git-path", name])]);
  return paths.split("\n").map((path) => resolve(root, path));
}

export function hasCommit(root: string): Promise<boolean> {
  return gitSucceeds(root, ["rev-parse", "--verify", "HEAD"]);
}

export function hasBranch(root: string, branch: string): Promise<boolean> {
  return gitSucceeds(root, ["show-ref", "--verify", `refs/heads/${branch}`]);
}

/** Empty on a detached HEAD. */
export function currentBranch(root: string): Promise<string> {
  return git(root, ["branch", "--show-current"]);
}

/** False for an ignored path, and for one in a submodule, about which git refuses to answer. */
export async function canBeCommitted(root: string, path: string): Promise<boolean> {
  return (await tryGit(root, ["check-ignore", "--quiet", "--", `./${path}`])).exitCode === 1;
}

export interface Place {
  /** The work tree's own git directory, which holds its HEAD and index. */
  gitDir: string;
  prefix: string;
}

/** In one call, since starting git is most of what a commit costs. */
export async function placeOf(root: string): Promise<Place> {
  const [gitDir = "", prefix = ""] = (await git(root, ["rev-parse", "--absolute-git-dir", "--show-prefix"])).split(
    "\n",
  );
  return { gitDir, prefix };
}

/** A commit of ours would conclude a merge that the user has begun. */
export function checkNoOperation({ gitDir }: Place): void {
  const [, operation] = Object.entries(OPERATIONS).find(([name]) => existsSync(join(gitDir, name))) ?? [];
  if (operation) throw new UserError(`A ${operation} is under way in this repository.`, "Finish or abort it first.");
}

/** Settings that give commits a fallback name, where the user has set none. */
export async function fallbackIdentity(root: string): Promise<string[]> {
  const identity: string[] = [];
  const known = await Promise.all(["AUTHOR", "COMMITTER"].map((who) => gitSucceeds(root, ["var", `GIT_${who}_IDENT`])));
  for (const [key, value] of known.every(Boolean) ? [] : Object.entries(FALLBACK_IDENTITY)) {
    const fallback = (key === "user.email" && process.env.EMAIL) || value;
    if (!(await git(root, ["config", "--default=", key]))) identity.push(`${key}=${fallback}`);
  }
  return identity;
}

export async function gitAsCommitter(root: string, args: string[], call?: GitCall): Promise<string> {
  return git(root, [...configured(await fallbackIdentity(root)), ...args], call);
}

/** Makes the repository and its first commit where they are missing, so that branches have something to start from. */
export async function ensureRepository(root: string, signal?: AbortSignal): Promise<void> {
  if (!(await isRepository(root))) await git(root, ["init", "--initial-branch=main"]);
  if (await hasCommit(root)) return;
  await gitAsCommitter(root, ["commit", "--allow-empty", "--only", "-m", "chore: start the workspace"], { signal });
}

/** Git would otherwise write over an ignored file of the user's that the other branch tracks. */
export async function switchTo(root: string, args: string[], signal?: AbortSignal): Promise<void> {
  await git(root, ["switch", "--no-overwrite-ignore", ...args], { signal });
}

/** Puts the workspace on the session's branch, making the repository and the branch where they are missing. */
export async function enterBranch(root: string, branch: string, signal: AbortSignal): Promise<void> {
  try {
    await ensureRepository(root, signal);
    if ((await currentBranch(root)) === branch) return;
    await switchTo(root, [...((await hasBranch(root, branch)) ? [] : ["--create"]), branch], signal);
  } catch (error) {
    signal.throwIfAborted();
    throw new UserError(`Git cannot switch to ${branch}: ${messageOf(error)}`, "Fix that, and try again.");
  }
}

export class LeftBranch extends UserError {
  constructor(branch: string) {
    super(`The workspace has left the branch ${branch}.`, "Resume to switch back to it.");
  }
}

/** Gives a check that is cheap enough for every step: git is asked only when its HEAD file does not name the branch. */
export function branchCheck(root: string, branch: string, known?: Place): () => Promise<boolean> {
  let place = known;
  return async () => {
    place ??= await placeOf(root);
    return (
      readIfThere(place.gitDir, "HEAD") === `ref: refs/heads/${branch}\n` || (await currentBranch(root)) === branch
    );
  };
}

/** A name that no branch has: `name`, or that with a number. */
export async function freeBranch(root: string, name: string): Promise<string> {
  let branch = name;
  for (let number = 2; await hasBranch(root, branch); number++) branch = `${name}-${number}`;
  return branch;
}

/**
 * Where the workspace was before it first switched to a new branch, by git's own log of switches. `branch` is missing
 * for a detached HEAD. Undefined when the log does not say.
 */
export async function branchPoint(
  root: string,
  branch: string,
): Promise<{ commit: string; branch?: string } | undefined> {
  const log = async (ref: string): Promise<string[][]> => {
    const entries = await git(root, ["reflog", "show", "--no-show-signature", "--format=%H %gs", ref, "--"]).catch(
      () => "",
    );
    return entries
      .split("\n")
      .map((entry) => /^(\w+) (?:checkout: moving from (\S+) to (\S+)$)?/.exec(entry)?.slice(1) ?? []);
  };
  // The first commit tells this branch from an earlier one of its name.
  const [first] = (await log(`refs/heads/${branch}`)).at(-1) ?? [];
  const moves = await log("HEAD");
  const at = moves.findLastIndex(([commit, , to]) => to === branch && commit === first);
  const from = moves[at]?.[1];
  const commit = moves[at + 1]?.[0];
  return from && commit ? { commit, branch: from === commit ? undefined : from } : undefined;
}

export function isAncestor(root: string, commit: string, of: string): Promise<boolean> {
  return gitSucceeds(root, ["merge-base", "--is-ancestor", commit, of]);
}

/** Whether a commit holds this file or folder of the workspace. */
export function holdsPath(root: string, commit: string, path: string): Promise<boolean> {
  return gitSucceeds(root, ["cat-file", "-e", `${commit}:./${path}`]);
}

/** The files that differ from HEAD, and those that git neither tracks nor ignores. */
export async function uncommittedPaths(root: string): Promise<string[]> {
  const changed = await git(root, ["diff", "--name-only", "--relative", "-z", "HEAD", "--"]);
  const untracked = await git(root, ["ls-files", "-z", "--others", "--exclude-standard"]);
  return `${changed}\0${untracked}`.split("\0").filter(Boolean);
}
