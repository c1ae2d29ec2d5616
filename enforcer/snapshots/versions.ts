// Between a snapshot's entries, which have exact permissions, and git's versions of a file, which can be merged.
import { type FileMode, LINK, modeOf, type Version } from "../git/versions.ts";
import type { Repository } from "./repository.ts";
import type { FileEntry } from "./tree.ts";

const USUAL_PERMISSIONS: Record<FileMode, number> = { "100644": 0o644, "100755": 0o755, [LINK]: 0 };

function gitModeOf({ kind, mode }: FileEntry): FileMode {
  return modeOf(kind === "link", mode);
}

export async function readVersion(repository: Repository, entry: FileEntry | undefined): Promise<Version | undefined> {
  if (!entry) return null;
  if (entry.kind === "unsaved") return undefined;
  return { mode: gitModeOf(entry), content: (await repository.readObjects([entry.id])).get(entry.id) as Buffer };
}

/** The permissions are those of the first of `models` that git would give this mode. */
export function storeVersion(
  repository: Repository,
  { mode, content }: NonNullable<Version>,
  models: (FileEntry | undefined)[],
): FileEntry {
  const model = models.find((entry) => entry && gitModeOf(entry) === mode);
  const id = repository.writeObject("blob", content);
  return { kind: mode === LINK ? "link" : "file", mode: model?.mode ?? USUAL_PERMISSIONS[mode], id };
}
