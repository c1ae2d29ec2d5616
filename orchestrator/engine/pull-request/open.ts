import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { git } from "../../../enforcer/git/client.ts";
import { stateFolder } from "../../../enforcer/state-folder.ts";
import { commandLine, listed, plural } from "../../../enforcer/text.ts";
import { type Base, findBase, type Head } from "./base.ts";
import { type Ran, runSignedIn } from "./forge-command.ts";
import { repositoryOf } from "./remote.ts";

export interface PullRequest extends Head {
  title: string;
  body: string;
  label?: string;
}

/** `note` says what is left to do, and how. It may come with a `url`. */
export interface PullRequestOutcome {
  url?: string;
  note?: string;
}

const ASSIGNED = ["--assignee", "@me"];

/** A bot cannot be assigned, and a label may not exist. gh words each in several ways, so we try without them. */
function extrasFor(label: string | undefined): [string[], ...string[][]] {
  return label ? [[...ASSIGNED, "--label", label], ["--label", label], ASSIGNED, []] : [ASSIGNED, []];
}

async function isPushed(root: string, remote: string, branch: string): Promise<boolean> {
  const refs = [`refs/heads/${branch}`, `refs/remotes/${remote}/${branch}`];
  const listed = await git(root, ["for-each-ref", "--format=%(objectname)", ...refs]);
  const [local, pushed] = listed.split("\n");
  return pushed !== undefined && local === pushed;
}

function toFinish(cause: string, ...commands: string[][]): string {
  return [`${cause} To finish:`, ...commands.map((words) => `  ${commandLine(words)}`)].join("\n");
}

/** gh prints the address even if it then fails to label, and names it when it refuses a second pull request. */
function urlIn({ output, fault }: Ran): string | undefined {
  return /https?:\/\/\S+\/pull\/\d+/.exec(fault?.includes("already exists") ? fault : output)?.[0];
}

/** Left to itself, gh prefers a remote named upstream and looks for the branch there. */
async function placeFlags(root: string, branch: string, remote: string, base: Base): Promise<string[]> {
  const from = await repositoryOf(root, remote, "push");
  const into = await repositoryOf(root, base.remote, "fetch");
  const isAcross = from && into && from.name.toLowerCase() !== into.name.toLowerCase();
  return [...(into ? ["--repo", into.name] : []), "--head", isAcross ? `${from.owner}:${branch}` : branch];
}

async function createWithGh(
  root: string,
  create: string[],
  label: string | undefined,
  signal?: AbortSignal,
): Promise<PullRequestOutcome> {
  const whole = [...create, ...extrasFor(label)[0]];
  let fault: string | undefined;
  for (const extras of extrasFor(label)) {
    const ran = await runSignedIn(root, [...create, ...extras], signal);
    if (ran.missing)
      return { note: toFinish("The branch is pushed, but gh (cli.github.com) is not installed.", whole) };
    const url = urlIn(ran);
    if (url && ran.fault?.includes("already exists")) return { url };
    if (url && ran.fault) return { url, note: `The pull request may lack its label or assignee (${ran.fault}).` };
    if (url) return { url, note: describeLacks(url, label, extras, fault) };
    fault = ran.fault ?? "it gave no address";
    if (ran.timedOut || !ran.fault) break;
  }
  return { note: toFinish(`The branch is pushed, but gh opened no pull request (${fault}).`, whole) };
}

function describeLacks(
  url: string,
  label: string | undefined,
  extras: string[],
  fault: string | undefined,
): string | undefined {
  if (!label || extras.includes("--label")) return fault && `The pull request has no assignee (${fault}).`;
  const repository = url.replace(/^https?:\/\/|\/pull\/\d+$/g, "");
  return toFinish(
    `The pull request has no label "${label}"${extras.includes("--assignee") ? "" : " and no assignee"}.`,
    ["gh", "label", "create", label, "--repo", repository],
    ["gh", "pr", "edit", url, "--add-label", label],
  );
}

function describeCommits(commits: string[]): string {
  return `${plural(commits.length, "earlier commit")} (${listed(commits, "; ")})`;
}

/**
 * Pushes the branch and opens its pull request. Safe to repeat: a pull request that is open already is returned.
 * What cannot be done is not thrown, but comes back as a note with the commands that finish the job.
 */
export async function openPullRequest(
  root: string,
  request: PullRequest,
  signal?: AbortSignal,
): Promise<PullRequestOutcome> {
  const { branch, title, body, label } = request;
  const bodyFile = join(stateFolder(root), "pull-requests", `${branch}.md`);
  await mkdir(dirname(bodyFile), { recursive: true });
  await writeFile(bodyFile, body);
  const remotes = (await git(root, ["remote"])).split("\n").filter(Boolean);
  const remote = remotes.length === 1 ? String(remotes[0]) : "origin";
  const hasRemote = remotes.includes(remote);
  const base = await findBase(root, request, remote, remotes, signal);
  const create = [
    ...["gh", "pr", "create"],
    ...(hasRemote ? await placeFlags(root, branch, remote, base) : ["--head", branch]),
    ...(base.branch ? ["--base", base.branch] : []),
    ...["--title", title, "--body-file", bodyFile],
  ];
  const push = ["git", "push", "--set-upstream", remote, branch];
  const pushBase =
    base.local && base.remote === remote ? [["git", "push", remote, `${base.local}:${base.branch}`]] : [];
  const rest = [push, [...create, ...extrasFor(label)[0]]];

  if (!hasRemote) {
    const addRemote = ["git", "remote", "add", "origin", "URL"];
    const cause = "Nothing was pushed: the repository has no remote named origin.";
    return { note: toFinish(cause, addRemote, ...pushBase, ...rest) };
  }
  if (base.unpublished.length > 0) {
    const doubt = base.fault ? `, as far as is known: ${base.remote} did not answer (${base.fault})` : "";
    const cause = `Nothing was pushed: ${branch} holds ${describeCommits(base.unpublished)} that you have not pushed${doubt}. Check that they may be published.`;
    return { note: toFinish(cause, ...pushBase, ...rest) };
  }
  if (!(await isPushed(root, remote, branch))) {
    const { fault } = await runSignedIn(root, push, signal);
    if (fault !== undefined) return { note: toFinish(`The push failed (${fault}).`, ...rest) };
  }
  const { url, note } = await createWithGh(root, create, label, signal);
  const inherited =
    base.branch &&
    base.unmerged.length > 0 &&
    `The branch also brings ${describeCommits(base.unmerged)} into ${base.branch}.`;
  return { url, note: [inherited, note].filter(Boolean).join("\n") || undefined };
}
