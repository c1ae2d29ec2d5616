// What a git remote is on GitHub, and which branches it has.
import { git } from "../../../enforcer/git/client.ts";
import { runSignedIn } from "./forge-command.ts";

const URL_FORM = /^(?<scheme>https?|git|(?:git\+)?ssh):\/\/(?:[^/]*@)?(?<host>\w[\w.-]*)(?::\d+)?\/(?<path>.+)$/;
const SCP_FORM = /^(?:[^/@]+@)?(?<host>\w[\w.-]*):\/?(?<path>[^/].*)$/;
const REPOSITORY_PATH = /^([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/;

export interface Repository {
  owner: string;
  /** `HOST/OWNER/NAME`, as gh's `--repo` takes it. */
  name: string;
}

export interface RemoteBranches {
  /** Each branch's commit. */
  tips: Map<string, string>;
  defaultBranch?: string;
  /** Why the remote did not answer. */
  fault?: string;
}

/** gh resolves an alias from ssh's configuration in a remote, but not in `--repo`. `ssh -G` connects to nothing. */
async function sshHost(root: string, alias: string): Promise<string> {
  const { output } = await runSignedIn(root, ["ssh", "-G", alias]);
  return (/^hostname (\S+)/m.exec(output)?.[1] ?? alias).replace(/^ssh\.(?=github\.com$)/i, "");
}

async function repositoryAt(root: string, url: string): Promise<Repository | undefined> {
  const { scheme = "ssh", host, path = "" } = (URL_FORM.exec(url) ?? SCP_FORM.exec(url))?.groups ?? {};
  const [, owner, name] = REPOSITORY_PATH.exec(path) ?? [];
  if (!host || !owner) return undefined;
  return { owner, name: `${scheme.endsWith("ssh") ? await sshHost(root, host) : host}/${owner}/${name}` };
}

/** Undefined for an address that names no repository, such as a folder. */
export async function repositoryOf(
  root: string,
  remote: string,
  use: "fetch" | "push",
): Promise<Repository | undefined> {
  const used = await git(root, ["remote", "get-url", ...(use === "push" ? ["--push"] : []), remote]);
  // `insteadOf` may spell a short name out, or else swap the address for that of a proxy.
  const keys = use === "push" ? ["pushurl", "url"] : ["url"];
  const written = await Promise.all(keys.map((key) => git(root, ["config", "--default=", `remote.${remote}.${key}`])));
  return (await repositoryAt(root, used)) ?? repositoryAt(root, written.find(Boolean) ?? "");
}

/** Asks the remote itself, since the last fetch may be old. It changes no ref. */
export async function branchesOn(root: string, remote: string, signal?: AbortSignal): Promise<RemoteBranches> {
  const command = ["git", "ls-remote", "--symref", remote, "HEAD", "refs/heads/*"];
  const { output, fault } = await runSignedIn(root, command, signal);
  const tips = [...output.matchAll(/^([0-9a-f]+)\trefs\/heads\/(.+)$/gm)];
  return {
    tips: new Map(tips.map(([, commit = "", branch = ""]) => [branch, commit])),
    defaultBranch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(output)?.[1],
    fault,
  };
}
