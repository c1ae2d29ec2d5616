import { setTimeout as sleep } from "node:timers/promises";
import { variablesNamed } from "../process/environment.ts";
import { type Command, type Exit, runCommand, trusted } from "../process/executor.ts";

export type GitCall = Pick<Command, "input" | "env"> & { signal?: AbortSignal };

/** Set when we run inside a git hook or alias, where they would point git at another repository than `cwd`'s. */
const LOCATORS = ["DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR", "OBJECT_DIRECTORY", "PREFIX", "NAMESPACE"];
const WITHOUT_LOCATORS = Object.fromEntries(LOCATORS.map((name) => [`GIT_${name}`, undefined]));

const FATAL = 128;
const LOCK_WAITS = 30;
const LOCK_WAIT_MS = 100;

export async function tryGit(cwd: string, args: string[], call: GitCall = {}): Promise<Exit> {
  // The agent holds the key that signs commits.
  const env = { ...WITHOUT_LOCATORS, ...variablesNamed(/^SSH_AUTH_SOCK$/), ...call.env };
  for (let waits = 0; ; waits++) {
    const exit = await runCommand(trusted, { ...call, file: "git", args, cwd, env });
    // The user's own git, or their editor's, may hold the index for a moment.
    if (exit.exitCode !== FATAL || !exit.stderr.includes("index.lock") || waits === LOCK_WAITS) return exit;
    await sleep(LOCK_WAIT_MS);
  }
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

export function configured(settings: string[] = []): string[] {
  return settings.flatMap((setting) => ["-c", setting]);
}
