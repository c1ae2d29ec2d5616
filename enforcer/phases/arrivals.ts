// Which of a phase's changes git brought: by a checkout, a pull, a merge, a rebase or a stash.
import { z } from "zod";
import { tryGit } from "../git/client.ts";
import { carryOver, inGit, isSame, onDisk, type Version } from "../git/versions.ts";
import { askUsersGit, splitAtNul } from "../snapshots/git.ts";

/** Where the user's repository stood when a phase began. */
export const gitMarkSchema = z.object({
  head: z.string(),
  /** The newest line of HEAD's reflog. */
  lastMove: z.string(),
  /** A popped stash leaves no trace but its commit. */
  stashes: z.array(z.string()),
});
export type GitMark = z.infer<typeof gitMarkSchema>;

/** Git took these files from their form in one commit to that in another. No `from` is an empty commit. */
export interface Arrival {
  from?: string;
  to: string;
  paths: string[];
}

const BRANCHES = ["refs/heads", "refs/remotes"];
const MOST_STASHES = 20;
const MOST_MOVES = 500;
const MOST_SEARCHED = 50;
/** Git does not translate these. */
const OWN_COMMIT = /^commit( \((amend|initial)\))?:/;
const INSIDE_REBASE = /^(rebase|pull)[^:]* \((?!finish|abort)\w+\):/;

async function linesOf(root: string, args: string[]): Promise<string[]> {
  return (await askUsersGit(root, args)).split("\n").filter(Boolean);
}

async function commitOf(root: string, name: string): Promise<string | undefined> {
  return (await linesOf(root, ["rev-parse", "--quiet", "--verify", name]))[0];
}

function reflog(root: string, most: number, ref = "HEAD"): Promise<string[]> {
  const format = ["--no-show-signature", "--date=raw", "--format=%H%x09%gd%x09%gs"];
  return linesOf(root, ["log", "--walk-reflogs", `--max-count=${most}`, ...format, ref, "--"]);
}

export async function markGit(root: string): Promise<GitMark | undefined> {
  const [head, [lastMove = ""], stashes] = await Promise.all([
    commitOf(root, "HEAD"),
    reflog(root, 1),
    reflog(root, MOST_STASHES, "refs/stash"),
  ]);
  return head ? { head, lastMove, stashes: stashes.map((line) => line.replace(/\t.*/, "")) } : undefined;
}

/** Each move of HEAD that was not a commit made here. A rebase is one move, so the commits that it replays stay ours. */
async function movesSince(root: string, mark: GitMark): Promise<[string, string][]> {
  const lines = await reflog(root, MOST_MOVES);
  const count = lines.indexOf(mark.lastMove);
  if (count < 0) return [[mark.head, "HEAD"]];
  const moves: [string, string][] = [];
  let from = mark.head;
  for (const line of lines.slice(0, count).reverse()) {
    const [to = "", , action = ""] = line.split("\t");
    if (INSIDE_REBASE.test(action)) continue;
    if (!OWN_COMMIT.test(action)) moves.push([from, to]);
    from = to;
  }
  // An unfinished rebase has moved HEAD too.
  return [...moves, [from, "HEAD"]];
}

export async function versionsOf(root: string, { from, to }: Arrival, path: string): Promise<[Version, Version]> {
  return [from ? await inGit(root, from, path) : null, await inGit(root, to, path)];
}

/** Uncommitted files that are exactly as on another branch, as after `merge --squash` or `checkout branch -- file`. */
async function takenFromBranches(root: string, changed: string[]): Promise<Arrival[]> {
  const paths = changed.filter((path) => !path.includes("\n") && onDisk(root, path)).slice(0, MOST_SEARCHED);
  if (paths.length === 0) return [];
  const tips = await linesOf(root, ["for-each-ref", "--no-merged=HEAD", "--format=%(objectname)", ...BRANCHES]);
  if (tips.length === 0) return [];
  const commits = ["HEAD", ...new Set(tips)];
  const ids = await linesOf(root, ["hash-object", "--", ...paths]);
  const input = paths.flatMap((path) => commits.map((commit) => `${commit}:./${path}\n`)).join("");
  const found = String((await tryGit(root, ["cat-file", "--batch-check=%(objectname)"], { input })).stdout).split("\n");
  return paths.flatMap((path, index) => {
    const at = found.slice(index * commits.length, (index + 1) * commits.length).indexOf(ids[index] ?? "none");
    return at > 0 ? [{ from: "HEAD", to: commits[at] as string, paths: [path] }] : [];
  });
}

/** Only the files in `changed` are of interest. */
export async function arrivalsSince(root: string, mark: GitMark | undefined, changed: string[]): Promise<Arrival[]> {
  if (!mark || changed.length === 0) return [];
  const wanted = new Set(changed);
  async function between(from: string | undefined, to: string): Promise<Arrival> {
    const list = from ? ["diff-tree", "--relative", from] : ["ls-tree"];
    const paths = splitAtNul(await askUsersGit(root, [...list, to, "-r", "-z", "--name-only"]));
    return { from, to, paths: paths.filter((path) => wanted.has(path)) };
  }

  const arrivals = await takenFromBranches(root, changed);
  for (const [from, to] of await movesSince(root, mark)) arrivals.push(await between(from, to));
  const merging = await commitOf(root, "MERGE_HEAD");
  if (merging) arrivals.push(await between((await linesOf(root, ["merge-base", "HEAD", merging]))[0], merging));
  const waiting = (await markGit(root))?.stashes ?? [];
  for (const stash of mark.stashes) {
    // A stash keeps untracked files in its third parent.
    for (const arrival of [await between(`${stash}^1`, stash), await between(undefined, `${stash}^3`)]) {
      arrivals.push(waiting.includes(stash) ? await appliedPart(root, arrival) : arrival);
    }
  }
  return arrivals.filter(({ paths }) => paths.length > 0);
}

/** A stash that is still listed has arrived only in the files that hold its change. */
async function appliedPart(root: string, arrival: Arrival): Promise<Arrival> {
  const paths: string[] = [];
  for (const path of arrival.paths) {
    const now = onDisk(root, path);
    const merged = await carryOver(...(await versionsOf(root, arrival, path)), now);
    if (merged !== undefined && isSame(merged, now)) paths.push(path);
  }
  return { ...arrival, paths };
}
