import { readFileSync, readlinkSync, rmSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { statOf, writeAtomically } from "../disk.ts";
import { git, gitBytes, tryGit } from "./client.ts";

export const FILE_MODES = ["100644", "100755", "120000"] as const;
export type FileMode = (typeof FILE_MODES)[number];
/** One state of a file. Null is no file. */
export type Version = { mode: FileMode; content: Buffer } | null;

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
  const stats = statOf(file);
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return null;
  const content = stats.isFile() ? readFileSync(file) : readlinkSync(file, "buffer");
  return { mode: modeOf(stats.isSymbolicLink(), stats.mode), content };
}

export function putOnDisk(root: string, path: string, version: Version): void {
  const file = join(root, path);
  const present = onDisk(root, path);
  if (isSame(present, version)) return;
  if (!version) {
    rmSync(file);
    return;
  }
  const usual = version.mode === "100755" ? 0o755 : undefined;
  const mode = present?.mode === version.mode ? statOf(file)?.mode : usual;
  writeAtomically(file, version.content, { mode, link: version.mode === LINK });
}

/**
 * The file as a checkout would write it. Line endings and filters give one blob several forms, so a version in `known`
 * that git would store as this blob is preferred.
 */
export async function inGit(
  root: string,
  place: "HEAD" | "index",
  path: string,
  known: Version[] = [],
): Promise<Version> {
  const list = place === "HEAD" ? ["ls-tree", "HEAD"] : ["ls-files", "--stage"];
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
    content: await gitBytes(root, ["cat-file", "--filters", `${place === "HEAD" ? "HEAD" : ""}:./${path}`]),
  };
}

async function mergeLines(onto: Buffer, from: Buffer, to: Buffer): Promise<Buffer | undefined> {
  if (onto.equals(from) || onto.equals(to)) return to;
  if (from.equals(to)) return onto;
  const scratch = await mkdtemp(join(tmpdir(), "tdd-pair-merge-"));
  try {
    const sides = Object.entries({ onto, from, to });
    await Promise.all(sides.map(([name, content]) => writeFile(join(scratch, name), content)));
    const { exitCode, stdout } = await tryGit(scratch, ["merge-file", "--stdout", "onto", "from", "to"]);
    return exitCode === 0 ? stdout : undefined;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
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
