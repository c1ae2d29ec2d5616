import { type Command, type Exit, runCommand, trusted } from "../process/executor.ts";

export type GitCall = Pick<Command, "input" | "env">;

/** Set when we run inside a git hook or alias, where they would point git at another repository than `cwd`'s. */
const LOCATORS = ["DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR", "OBJECT_DIRECTORY", "PREFIX", "NAMESPACE"];
const WITHOUT_LOCATORS = Object.fromEntries(LOCATORS.map((name) => [`GIT_${name}`, undefined]));

export function tryGit(cwd: string, args: string[], { input, env }: GitCall = {}): Promise<Exit> {
  return runCommand(trusted, { file: "git", args, cwd, input, env: { ...WITHOUT_LOCATORS, ...env } });
}

export async function gitSucceeds(cwd: string, args: string[], call?: GitCall): Promise<boolean> {
  return (await tryGit(cwd, args, call)).exitCode === 0;
}

/** Throws git's own message for any exit code but 0. */
export async function gitBytes(cwd: string, args: string[], call?: GitCall): Promise<Buffer> {
  const { exitCode, stdout, output } = await tryGit(cwd, args, call);
  if (exitCode !== 0) throw new Error(output.trim() || `git ended with exit code ${exitCode}`);
  return stdout;
}

export async function git(cwd: string, args: string[], call?: GitCall): Promise<string> {
  return (await gitBytes(cwd, args, call)).toString().trimEnd();
}

/** Paths as arguments that git does not read as patterns. */
export function literalPaths(paths: string[]): string[] {
  return ["--", ...paths.map((path) => `:(literal)${path}`)];
}
