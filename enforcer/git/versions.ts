import { readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { statOfExact } from "../disk.ts";
import { withScratch } from "../process/scratch.ts";
import { git, gitBytes, tryGit } from "./client.ts";

export const FILE_MODES = ["100644", "100755", "120000"] as const;
export type FileMode = (typeof FILE_MODES)[number];
/** One state of a file. Null is no file. */
export type Version = { mode: FileMode; content: Buffer } | null;

export interface Edit {
  path: string;
  from: Version;
  to: Version;
}

export const LINK = "120000";

export function modeOf(isLink: boolean, permissions: number): FileMode {
  if (isLink) return LINK;
  return permissions & 0o100 ? "100755" : "100644";
}

export function isSame(a: Version, b: Version): boolean {
  return a && b ? a.mode === b.mode && a.content.equals(b.content) : a === b;
}

export function onDisk(root: string, path: string): Version {
  const file = join(root, path);
  const stats = statOfExact(root, path);
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return null;
  const content = stats.isFile() ? readFileSync(file) : readlinkSync(file, "buffer");
  return { mode: modeOf(stats.isSymbolicLink(), stats.mode), content };
}

/**
 * The file as a checkout would write it, from a commit or from the "index". Line endings and filters give one blob
 * several forms, so a version in `known` that git would store as this blob is preferred.
 */
export async function inGit(root: string, place: string, path: string, known: Version[] = []): Promise<Version> {
  const list = place === "index" ? ["ls-files", "--stage"] : ["ls-tree", place];
  const row = await git(root, ["--literal-pathspecs", ...list, "--", path]);
  const [, mode, id = ""] = /^(\d+) (?:blob )?([0-9a-f]+)/.exec(row) ?? [];
  if (mode !== "100644" && mode !== "100755" && mode !== LINK) return null;
  if (mode === LINK) return { mode, content: await gitBytes(root, ["cat-file", "blob", id]) };
  for (const { content } of known.filter((version) => version !== null)) {
    if ((await git(root, ["hash-object", "--stdin", `--path=${path}`], { input: content })) === id)
      return { mode, content };
  }
  return {
    mode,
    content: await gitBytes(root, ["cat-file", "--filters", `${place === "index" ? "" : place}:./${path}`]),
  };
}

async function mergeLines(onto: Buffer, from: Buffer, to: Buffer): Promise<Buffer | undefined> {
  if (onto.equals(from) || onto.equals(to)) return to;
  if (from.equals(to)) return onto;
  return withScratch(async (scratch) => {
    for (const [name, content] of Object.entries({ onto, from, to })) writeFileSync(join(scratch, name), content);
    const { exitCode, stdout } = await tryGit(scratch, ["merge-file", "--stdout", "onto", "from", "to"]);
    return exitCode === 0 ? stdout : undefined;
  });
}

/** Makes the change between `from` and `to` in another version of the file. Undefined when they conflict. */
export async function carryOver(from: Version, to: Version, onto: Version): Promise<Version | undefined> {
  if (isSame(onto, from) || isSame(onto, to)) return to;
  if (isSame(from, to)) return onto;
  if (!from || !onto) return undefined;
  if (!to) return onto.content.equals(from.content) ? null : undefined;
  const content = await mergeLines(onto.content, from.content, to.content);
  return content && { mode: from.mode === to.mode ? onto.mode : to.mode, content };
}
