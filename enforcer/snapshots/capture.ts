import { readFileSync, readlinkSync, type Stats } from "node:fs";
import { hasCode, stampOf } from "../disk.ts";
import { objectId } from "./repository.ts";
import type { FileEntry } from "./tree.ts";

export const LARGEST_FILE_BYTES = 16 * 1024 * 1024;

export function permissionsOf(stats: Stats): number {
  return stats.mode & 0o777;
}

/** Reads a file or a link. The caller stores `content`, which an `unsaved` entry lacks. */
export function capture(path: string, stats: Stats): { entry: FileEntry; content?: Buffer } {
  if (stats.isSymbolicLink()) {
    const content = readlinkSync(path, "buffer");
    return { entry: { kind: "link", mode: 0, id: objectId("blob", content) }, content };
  }
  const mode = permissionsOf(stats);
  try {
    if (stats.size <= LARGEST_FILE_BYTES) {
      const content = readFileSync(path);
      return { entry: { kind: "file", mode, id: objectId("blob", content) }, content };
    }
  } catch (error) {
    if (!hasCode(error, "EACCES", "EPERM")) throw error;
  }
  return { entry: { kind: "unsaved", mode, id: stampOf(stats) } };
}
