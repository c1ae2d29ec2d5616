import { randomUUID } from "node:crypto";
import { lstatSync, mkdirSync, readdirSync, renameSync, type Stats, writeFileSync } from "node:fs";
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

export function statOf(path: string): Stats | undefined {
  return unlessMissing(() => lstatSync(path));
}

export function namesIn(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

/** No program can set a ctime, so the stamp also changes after an edit that keeps the size and the mtime. */
export function stampOf(stats: Stats): string {
  return `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

/** A second change within one tick of the file system's clock leaves the same stamp, so a young one proves nothing. */
export function trustedStamp(stats: Stats, readAt: number): string | undefined {
  const tickMs = stats.ctimeMs % 1000 === 0 ? 2100 : 30;
  return stats.ctimeMs < readAt - tickMs ? stampOf(stats) : undefined;
}

/** Readers see the whole file or none of it. `scratch` is a folder on the same file system. */
export function writeAtomically(path: string, content: string | Buffer, scratch: string): void {
  const draft = join(scratch, randomUUID());
  writeFileSync(draft, content);
  mkdirSync(dirname(path), { recursive: true });
  renameSync(draft, path);
}
