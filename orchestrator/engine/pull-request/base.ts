// Where a branch's pull request goes, and which commits it would take along that are not the branch's own.
import { git } from "../../../enforcer/git/client.ts";
import { branchPoint } from "../../../enforcer/git/repository.ts";
import { branchesOn } from "./remote.ts";

export interface Head {
  branch: string;
  /** Branches that nobody merges a pull request into, even when the work was begun on one. */
  sessionBranches?: RegExp;
}

export interface Base {
  remote: string;
  /** Undefined when neither the remote nor git's log names one. */
  branch?: string;
  /** The user's own branch of which it is the remote side. */
  local?: string;
  /** Commits from before the work began, each as its id and subject: those that no remote has, and those that the base lacks. */
  unpublished: string[];
  unmerged: string[];
  /** Why the remote did not answer. */
  fault?: string;
}

/** The user's branch on which the work began, however many sessions ago. */
async function startingBranch(root: string, { branch, sessionBranches }: Head): Promise<string | undefined> {
  const seen = new Set<string>();
  let name: string | undefined = branch;
  do {
    seen.add(name);
    name = (await branchPoint(root, name))?.branch;
  } while (name && sessionBranches?.test(name) && !seen.has(name));
  return name && !seen.has(name) ? name : undefined;
}

async function trackedBy(root: string, local: string, remotes: string[]): Promise<[string, string] | undefined> {
  const format = "--format=%(upstream:remotename) %(upstream:remoteref)";
  const [remote = "", ref = ""] = (await git(root, ["for-each-ref", format, `refs/heads/${local}`])).split(" ");
  return remotes.includes(remote) && ref ? [remote, ref.replace(/^refs\/heads\//, "")] : undefined;
}

/** Commits whose history is not the branch's own work. The user's branches count too, since a reflog can be missing. */
async function earlierTips(root: string, { branch, sessionBranches }: Head): Promise<string[]> {
  const listing = ["for-each-ref", "--format=%(refname:lstrip=2)", `--no-contains=refs/heads/${branch}`, "refs/heads/"];
  const users = (await git(root, listing)).split("\n").filter((name) => name && !sessionBranches?.test(name));
  const point = await branchPoint(root, branch);
  return [...users.map((name) => `refs/heads/${name}`), ...(point ? [point.commit] : [])];
}

/** A remote may name commits that we have not fetched. */
async function commitsIn(root: string, tips: string[], except: string[]): Promise<string[]> {
  const input = [...tips, ...except.map((tip) => `^${tip}`)].map((line) => `${line}\n`).join("");
  const listed = await git(root, ["rev-list", "--oneline", "--ignore-missing", "--stdin"], { input });
  return listed.split("\n").filter(Boolean);
}

/**
 * The base is what the user's starting branch tracks, or has as its namesake on `pushRemote`; failing that, the default
 * branch. So work in a fork stays in the fork, unless that branch tracks the original.
 */
export async function findBase(
  root: string,
  head: Head,
  pushRemote: string,
  remotes: string[],
  signal?: AbortSignal,
): Promise<Base> {
  const local = await startingBranch(root, head);
  const [remote, wanted] = (local && (await trackedBy(root, local, remotes))) || [pushRemote, local];
  const { tips, defaultBranch, fault } = remotes.includes(remote)
    ? await branchesOn(root, remote, signal)
    : { tips: new Map<string, string>() };
  const base = wanted && tips.has(wanted) ? wanted : (defaultBranch ?? wanted);

  const earlier = await earlierTips(root, head);
  async function inheritedBeyond(known: string[]): Promise<string[]> {
    const notOwn = new Set(await commitsIn(root, earlier, known));
    return (await commitsIn(root, [`refs/heads/${head.branch}`], known)).filter((commit) => notOwn.has(commit));
  }
  const fetched = [remote, pushRemote].map((name) => `refs/remotes/${name}/`);
  const published = (await git(root, ["for-each-ref", "--format=%(objectname)", ...fetched])).split("\n");
  const baseTips = [`refs/remotes/${remote}/${base}`, tips.get(base ?? "") ?? ""];
  return {
    remote,
    branch: base,
    local: base === wanted ? local : undefined,
    unpublished: await inheritedBeyond([...published, ...tips.values()].filter(Boolean)),
    unmerged: await inheritedBeyond(baseTips.filter(Boolean)),
    fault,
  };
}
