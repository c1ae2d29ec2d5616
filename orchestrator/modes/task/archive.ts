// Contents that are too large for the journal, which names them by their digest.

import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../../enforcer/disk.ts";
import type { Recorder } from "../../engine/journal.ts";

function folderOf({ path }: Recorder): string {
  return path.replace(/\.jsonl$/, ".files");
}

export function archive(journal: Recorder, content: string | Buffer): string {
  const name = createHash("sha256").update(content).digest("hex");
  writeAtomically(join(folderOf(journal), name), content);
  return name;
}

export function readArchived(journal: Recorder, name: string): Buffer {
  return readFileSync(join(folderOf(journal), name));
}

export function clearArchive(journal: Recorder): void {
  rmSync(folderOf(journal), { recursive: true, force: true });
}
