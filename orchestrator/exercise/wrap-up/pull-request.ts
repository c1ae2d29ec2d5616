import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { git } from "../../../enforcer/git/client.ts";
import { variablesNamed } from "../../../enforcer/process/environment.ts";
import { runCommand, trusted } from "../../../enforcer/process/executor.ts";
import { stateFolder } from "../../../enforcer/state-folder.ts";

export interface PullRequest {
  branch: string;
  title: string;
  body: string;
}

/** `note` says what is left to do, and how. It may come with a `url`. */
export interface PullRequestOutcome {
  url?: string;
  note?: string;
}

const LABEL = "code challenge";
/** What git and gh sign in with. */
const FORGE_ACCESS = /^(GH|GITHUB|GITLAB|GIT)_\w*(TOKEN|PASSWORD)$|^SSH_AUTH_SOCK$/;
const TIMEOUT_MS = 120_000;

interface Ran {
  missing: boolean;
  output: string;
  /** Why it failed, on one line. */
  fault?: string;
}

async function run(root: string, [file = "", ...args]: string[], signal?: AbortSignal): Promise<Ran> {
  const env = { ...variablesNamed(FORGE_ACCESS), GIT_TERMINAL_PROMPT: "0", GH_PROMPT_DISABLED: "1" };
  const result = await runCommand(trusted, { file, args, cwd: root, env, timeoutMs: TIMEOUT_MS, signal });
  const { missing, exitCode, stdout, stderr, timedOut } = result;
  const fault =
    stderr.replace(/\s+/g, " ").trim().slice(0, 400) || (timedOut ? "it timed out" : `exit code ${exitCode}`);
  return { missing, output: String(stdout), fault: exitCode === 0 ? undefined : fault };
}

/** For the user to paste into a shell. */
function commandLine(words: string[]): string {
  return words.map((word) => (/^[\w@/.=:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

async function isPushed(root: string, remote: string, branch: string): Promise<boolean> {
  const refs = [`refs/heads/${branch}`, `refs/remotes/${remote}/${branch}`];
  const listed = await git(root, ["for-each-ref", "--format=%(objectname)", ...refs]);
  const [local, pushed] = listed.split("\n");
  return pushed !== undefined && local === pushed;
}

/** gh prints the address last, and also names it when it refuses a second pull request for a branch. */
function urlIn({ output, fault }: Ran): string | undefined {
  return /https?:\/\/\S+\/pull\/\d+/.exec(fault?.includes("already exists") ? fault : output)?.[0];
}

/**
 * Pushes the branch and opens its pull request. Safe to repeat: a pull request that is open already is returned.
 * What cannot be done is not thrown, but comes back as a note with the commands that finish the job.
 */
export async function openPullRequest(
  root: string,
  { branch, title, body }: PullRequest,
  signal?: AbortSignal,
): Promise<PullRequestOutcome> {
  const bodyFile = join(stateFolder(root), "pull-requests", `${branch}.md`);
  await mkdir(dirname(bodyFile), { recursive: true });
  await writeFile(bodyFile, body);
  const remotes = (await git(root, ["remote"])).split("\n").filter(Boolean);
  const remote = remotes.length === 1 ? String(remotes[0]) : "origin";
  const push = ["git", "push", "--set-upstream", remote, branch];
  const create = ["gh", "pr", "create", "--head", branch, "--title", title, "--body-file", bodyFile];
  const unlabelled = [...create, "--assignee", "@me"];
  const labelled = [...unlabelled, "--label", LABEL];
  const unfinished = (cause: string, ...commands: string[][]): PullRequestOutcome => ({
    note: [`${cause} To finish:`, ...commands.map((words) => `  ${commandLine(words)}`)].join("\n"),
  });

  if (!remotes.includes(remote)) {
    const addRemote = ["git", "remote", "add", "origin", "URL"];
    return unfinished("Nothing was pushed: the repository has no remote named origin.", addRemote, push, labelled);
  }
  if (!(await isPushed(root, remote, branch))) {
    const { fault } = await run(root, push, signal);
    if (fault !== undefined) return unfinished(`The push failed (${fault}).`, push, labelled);
  }
  const first = await run(root, labelled, signal);
  if (first.missing) return unfinished("The branch is pushed, but gh (cli.github.com) is not installed.", labelled);
  const lacksLabel = first.fault?.includes("could not add label") === true;
  const last = lacksLabel ? await run(root, unlabelled, signal) : first;
  const url = urlIn(last);
  if (!url) {
    const cause = `The branch is pushed, but gh opened no pull request (${last.fault ?? "it gave no address"}).`;
    return unfinished(cause, lacksLabel ? unlabelled : labelled);
  }
  if (!lacksLabel) return { url };
  const addLabel = ["gh", "pr", "edit", url, "--add-label", LABEL];
  return { url, ...unfinished(`The repository has no label "${LABEL}".`, ["gh", "label", "create", LABEL], addLabel) };
}
