import { randomUUID } from "node:crypto";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "./errors.ts";

export function explainDiskFailure(error: unknown): never {
  if (!(error instanceof Error && "syscall" in error)) throw error;
  throw new UserError(
    `A snapshot step failed: ${error.message}.`,
    "Check that path's permissions and that the disk has room, then try again.",
  );
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** Gives undefined when there is nothing at the path that `read` uses. Every other failure is thrown. */
export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw error;
  }
}

/** For a path that is only of use if we may reach it. */
export function unlessUnreachable<T>(read: () => T): T | undefined {
  try {
    return unlessMissing(read);
  } catch (error) {
    if (hasCode(error, "EACCES", "EPERM", "ELOOP", "EROFS", "ENAMETOOLONG")) return undefined;
    throw error;
  }
}

/** Whether `path` is `folder` or lies in it. Both are absolute, or both relative to one root. */
export function isWithin(folder: string, path: string): boolean {
  return `${path}/`.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

export function statOf(path: string): Stats | undefined {
  return unlessMissing(() => lstatSync(path));
}

function storedName(folder: string, name: string): string {
  const otherCase = name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase();
  if (otherCase === name || !statOf(join(folder, otherCase))) return name;
  const names = namesIn(folder).map((listed) => listed.normalize());
  if (names.includes(name.normalize())) return name;
  return names.find((listed) => listed.toLowerCase() === name.normalize().toLowerCase()) ?? name;
}

/** The spelling under which an existing path is stored. It differs only on a file system that ignores case. */
export function storedPath(root: string, path: string): string {
  const names = path.split("/");
  return names.map((name, depth) => storedName(join(root, ...names.slice(0, depth)), name)).join("/");
}

/** `statOf` that does not answer to the old name of a file whose case has changed. */
export function statOfExact(root: string, path: string): Stats | undefined {
  const stats = statOf(join(root, path));
  return stats && storedPath(root, path) === path ? stats : undefined;
}

export function namesIn(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

/** No program can set a ctime, so the stamp also changes after an edit that keeps the size and the mtime. */
export function stampOf(stats: Stats): string {
  return `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

/** A second change within one tick of the file system's clock leaves the same stamp, so a recent one proves nothing. */
export function trustedStamp(stats: Stats, readAt: number): string | undefined {
  const tickMs = stats.ctimeMs % 1000 === 0 ? 2100 : 30;
  return stats.ctimeMs < readAt - tickMs ? stampOf(stats) : undefined;
}

export function readIfThere(root: string, path: string): string | undefined {
  const file = join(root, path);
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : undefined;
}

interface WriteOptions {
  /** The exact permissions. */
  mode?: number;
  /** Makes a symbolic link, whose target is the content. */
  link?: boolean;
  /** A folder on the same file system for the draft, which otherwise lies beside the file. */
  scratch?: string;
  /** For a file of the user's: the draft reaches the disk first, and is dropped unless this holds at the last instant. */
  onlyIf?(): boolean;
}

/** Renames a draft into place, so that a reader never sees half a file, even after a crash. Says whether it did. */
export function writeAtomically(path: string, content: string | Buffer, options: WriteOptions = {}): boolean {
  const { mode, link, scratch = dirname(path), onlyIf } = options;
  const draft = join(scratch, `.tdd-pair-${randomUUID()}`);
  mkdirSync(dirname(path), { recursive: true });
  let isPlaced = false;
  try {
    if (link) symlinkSync(content, draft);
    else writeFileSync(draft, content, { mode, flush: onlyIf !== undefined });
    if (!link && mode !== undefined) chmodSync(draft, mode);
    if (onlyIf?.() === false) return false;
    renameSync(draft, path);
    isPlaced = true;
    return true;
  } finally {
    if (!isPlaced) rmSync(draft, { force: true });
  }
}

/**
 * Changes a file of the user's as an editor does: through a link, and with the same permissions. If they save it
 * meanwhile, `change` is called again with their text. Returns the new text.
 */
export function changeFile(root: string, path: string, change: (current: string | undefined) => string): string {
  for (;;) {
    const current = readIfThere(root, path);
    const text = change(current);
    if (text === current) return text;
    const file = unlessMissing(() => realpathSync(join(root, path))) ?? join(root, path);
    const onlyIf = (): boolean => readIfThere(root, path) === current;
    if (writeAtomically(file, text, { mode: statOf(file)?.mode, onlyIf })) return text;
  }
}

export function replaceFile(root: string, path: string, text: string): void {
  changeFile(root, path, () => text);
}
