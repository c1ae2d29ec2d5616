import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { changeFile, readIfThere } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { gitBytes } from "../../../enforcer/git/client.ts";
import { inGit, isSame, onDisk } from "../../../enforcer/git/versions.ts";
import type { SnapshotStore } from "../../../enforcer/snapshots/store.ts";
import { readHeader } from "../problem/header.ts";
import { depthOfFolder, isGivenUp } from "./depth-mark.ts";
import { DIFFICULTIES, hasIndex, type IndexEntry, withListings, withSubmissionsOf } from "./index-text.ts";
import { submissionsIn } from "./submission-mark.ts";

const DOCS_INDEX = "docs/PROBLEMS.md";

/** The problem that was just solved. A learner's README has no topics, since they would give the solution away. */
type Solved = Pick<IndexEntry, "dir" | "topics">;

function describeFolder(root: string, dir: string, name: string): Pick<IndexEntry, "number" | "title" | "topics"> {
  const number = Number.parseInt(name, 10);
  const slug = name.replace(/^\d+-/, "");
  const readme = (readIfThere(root, `${dir}/README.md`) ?? "").replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  try {
    // A heading that is no title makes the slug the title.
    const header = readHeader(readme.trim() || "## Problem", dir, slug);
    return { number: header.number || number, title: header.title, topics: header.topics };
  } catch (error) {
    // A README in a form of its own must not keep its folder out of the index.
    if (error instanceof UserError) return { number, title: slug, topics: [] };
    throw error;
  }
}

function listingsOn(root: string, solved?: Solved): IndexEntry[] {
  return DIFFICULTIES.flatMap((difficulty) => {
    const level = `leetcode/${difficulty}`;
    return (existsSync(join(root, level)) ? readdirSync(join(root, level), { withFileTypes: true }) : [])
      .filter((entry) => entry.isDirectory() && /^\d+-./.test(entry.name))
      .map(({ name }) => name)
      .sort()
      .flatMap((name) => {
        const dir = `${level}/${name}`;
        if (isGivenUp(root, dir)) return [];
        const verified = depthOfFolder(root, dir);
        const described = describeFolder(root, dir, name);
        const topics = described.topics.length === 0 && solved?.dir === dir ? solved.topics : described.topics;
        return { ...described, topics, difficulty, dir, verified, submissions: submissionsIn(root, dir) };
      });
  });
}

function indexPath(root: string): string {
  if (hasIndex(readIfThere(root, DOCS_INDEX) ?? "")) return DOCS_INDEX;
  return readdirSync(root).find((name) => name.toLowerCase() === "readme.md") ?? "README.md";
}

function indexed(listings: IndexEntry[], path: string, text: string): string {
  return withListings(text, listings, path === DOCS_INDEX ? "../" : "./");
}

/** The index's path, and the change that brings one folder's submissions into it. None for a folder that it leaves out. */
export function submissionsChange(
  root: string,
  dir: string,
): { path: string; change(text?: string): string } | undefined {
  const listings = listingsOn(root);
  const listing = listings.find((one) => one.dir === dir);
  const path = indexPath(root);
  return listing && { path, change: (text = "") => withSubmissionsOf(text, listing) ?? indexed(listings, path, text) };
}

/**
 * Lists the problem folders that the index lacks and recounts, or starts an index in the README. Returns its path,
 * or undefined when there is no problem to list. Throws a UserError for a file that it could not keep intact.
 * With `store`, uncommitted text in the file becomes a recovery point first.
 */
export async function updateIndex(root: string, store?: SnapshotStore, solved?: Solved): Promise<string | undefined> {
  const listings = listingsOn(root, solved);
  if (listings.length === 0) return undefined;
  const path = indexPath(root);
  const bytes = existsSync(join(root, path)) ? readFileSync(join(root, path)) : Buffer.alloc(0);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new UserError(
      `The index was not updated, because ${path} is not UTF-8 text.`,
      "Save it as UTF-8; the next solved problem brings it up to date.",
    );
  }
  const change = (text = ""): string => indexed(listings, path, text);
  const isCommitted = async (): Promise<boolean> =>
    isSame(onDisk(root, path), await inGit(root, "HEAD", path, [onDisk(root, path)]));
  if (store && !(await isCommitted())) store.changeUsersFile(path, "your edits, before the index was updated", change);
  else changeFile(root, path, change);
  return path;
}

/** After `updateIndex`: whether the index, or its staged version, differs from HEAD by more than that update. */
export async function holdsUserEdits(root: string, path: string, solved?: Solved): Promise<boolean> {
  const stored = async (revision: string): Promise<string> =>
    String(await gitBytes(root, ["cat-file", "blob", `${revision}:./${path}`]).catch(() => ""));
  const [committed, staged] = await Promise.all([stored("HEAD"), stored("")]);
  const updated = indexed(listingsOn(root, solved), path, committed);
  // Git may store other line endings than it checks out.
  const same = (one: string, other: string): boolean => one.replaceAll("\r", "") === other.replaceAll("\r", "");
  return !same(readIfThere(root, path) ?? "", updated) || !(same(staged, committed) || same(staged, updated));
}
