// Contents that are too large for the journal, which names them by their digest.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../../enforcer/disk.ts";
import type { Journal } from "../../engine/journal.ts";

function folderOf(journal: Journal): string {
  return journal.path.replace(/\.jsonl$/, ".files");
}

export function archive(journal: Journal, content: string | Buffer): string {
  const name = createHash("sha256").update(content).digest("hex");
  mkdirSync(folderOf(journal), { recursive: true });
  writeAtomically(join(folderOf(journal), name), content, folderOf(journal));
  return name;
}

export function readArchived(journal: Journal, name: string): Buffer {
  return readFileSync(join(folderOf(journal), name));
}

export function clearArchive(journal: Journal): void {
  rmSync(folderOf(journal), { recursive: true, force: true });
}
