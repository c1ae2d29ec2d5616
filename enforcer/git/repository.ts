import { type SimpleGit, simpleGit } from "simple-git";
import { messageOf, UserError } from "../errors.ts";
import { guardCommit } from "./commit-locks.ts";

const FALLBACK_IDENTITY = { "user.name": "tdd-pair", "user.email": "tdd-pair@localhost" };

/** Any exit code but 0 is an error; simple-git lets a silent failure pass, such as a hook's. */
export function openRepository(root: string, config: string[] = []): SimpleGit {
  return simpleGit({
    baseDir: root,
    config,
    trimmed: true,
    errors: (error, { exitCode, stdOut, stdErr }) =>
      exitCode === 0
        ? undefined
        : (error ?? Buffer.concat([...stdErr, ...stdOut, Buffer.from(`exit code ${exitCode}`)])),
  });
}

function succeeds(command: Promise<unknown>): Promise<boolean> {
  return command.then(
    () => true,
    () => false,
  );
}

/** False also for a folder that its enclosing repository ignores, since nothing in it could be committed there. */
export async function isRepository(root: string): Promise<boolean> {
  const git = openRepository(root);
  const prefix = await git.raw("rev-parse", "--show-prefix").catch(() => undefined);
  return prefix === "" || (prefix !== undefined && !(await succeeds(git.raw("check-ignore", "."))));
}

export async function hasBranch(root: string, branch: string): Promise<boolean> {
  return succeeds(openRepository(root).raw("show-ref", "--verify", `refs/heads/${branch}`));
}

/** Empty on a detached HEAD. */
export function currentBranch(root: string): Promise<string> {
  return openRepository(root).raw("branch", "--show-current");
}

/** The settings that give commits a name where the user has set none. */
export async function missingIdentity(root: string): Promise<string[]> {
  const git = openRepository(root);
  if (await succeeds(git.raw("var", "GIT_AUTHOR_IDENT"))) return [];
  const { all } = await git.listConfig();
  const missing = Object.entries(FALLBACK_IDENTITY).filter(([key]) => !all[key]);
  return missing.map(([key, value]) => `${key}=${value}`);
}

/** The repository, ready for commits. The user's configuration is not changed. */
export async function committer(root: string): Promise<SimpleGit> {
  return openRepository(root, await missingIdentity(root));
}

/** Makes the repository and its first commit where they are missing, so that branches have something to start from. */
export async function ensureRepository(root: string): Promise<void> {
  const git = openRepository(root);
  if (!(await isRepository(root))) await git.raw("init", "--initial-branch=main");
  if (await succeeds(git.raw("rev-parse", "--verify", "HEAD"))) return;
  await (await committer(root)).raw("commit", "--allow-empty", "--only", "-m", "chore: start the workspace");
}

/** Puts the workspace on the session's branch, making the repository and the branch where they are missing. */
export async function enterBranch(root: string, branch: string): Promise<void> {
  const git = openRepository(root);
  try {
    await ensureRepository(root);
    if ((await currentBranch(root)) === branch) return;
    await git.raw("switch", ...((await hasBranch(root, branch)) ? [] : ["--create"]), branch);
  } catch (error) {
    throw new UserError(`Git cannot switch to ${branch}: ${messageOf(error).trim()}`, "Settle that, and try again.");
  }
}

async function commitOnly(git: SimpleGit, paths: string[], message: string): Promise<void> {
  const pathspec = ["--", ...paths.map((path) => `:(literal)${path}`)];
  // With --branch there is always output, and simple-git waits 50 ms after a command that has none.
  const hasStaged = async (): Promise<boolean> =>
    /^[A-Z]/m.test(await git.raw("status", "--porcelain", "--branch", ...pathspec));
  await git.raw("add", "--verbose", "--force", ...pathspec);
  if (!(await hasStaged())) return;
  await git.raw("commit", "--only", "-m", message, ...pathspec);
  // What a hook stages goes into the commit, and not into the real index.
  if (await hasStaged()) await git.raw("reset", ...pathspec);
}

/**
 * Commits these paths alone, through the user's hooks, and returns HEAD. What the user has staged stays staged.
 * With nothing to commit it does nothing, so a step that was cut short after its commit does not repeat it.
 */
export async function commitPaths(root: string, branch: string, paths: string[], message: string): Promise<string> {
  const git = await committer(root);
  if ((await currentBranch(root)) !== branch) {
    throw new UserError(`The workspace has left the branch ${branch}.`, "Resume to switch back to it.");
  }
  try {
    if (paths.length > 0) await guardCommit(git, root, branch, () => commitOnly(git, paths, message));
    return await git.raw("rev-parse", "HEAD");
  } catch (error) {
    const cause = `Git refused the commit: ${messageOf(error).trim().slice(-1500)}`;
    throw new UserError(cause, "\nThe work is in its files. Mend the cause, then resume.");
  }
}
