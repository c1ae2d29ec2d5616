// Runs git and gh with the user's logins, and never waits for a prompt.
import { variablesNamed } from "../../../enforcer/process/environment.ts";
import { runCommand, trusted } from "../../../enforcer/process/executor.ts";

/** What git and gh sign in with. */
const FORGE_ACCESS = /^(GH|GITHUB|GITLAB|GIT)_\w*(TOKEN|PASSWORD)$|^SSH_AUTH_SOCK$/;
const TIMEOUT_MS = 120_000;

export interface Ran {
  missing: boolean;
  timedOut: boolean;
  output: string;
  /** Why it failed, on one line. */
  fault?: string;
}

export async function runSignedIn(root: string, [file = "", ...args]: string[], signal?: AbortSignal): Promise<Ran> {
  const env = { ...variablesNamed(FORGE_ACCESS), GIT_TERMINAL_PROMPT: "0", GH_PROMPT_DISABLED: "1" };
  const result = await runCommand(trusted, { file, args, cwd: root, env, timeoutMs: TIMEOUT_MS, signal });
  const { missing, exitCode, stdout, stderr, timedOut } = result;
  const fault =
    stderr.replace(/\s+/g, " ").trim().slice(0, 400) || (timedOut ? "it timed out" : `exit code ${exitCode}`);
  return { missing, timedOut, output: String(stdout), fault: exitCode === 0 ? undefined : fault };
}
