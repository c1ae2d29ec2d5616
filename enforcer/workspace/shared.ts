// The disk holds the user's work and the pair's, mixed. The ledger holds each file that the roles have changed in
// this cycle as it would be with their changes alone. Commits and rollbacks go by it, and so spare the user's work.

import type { Entry } from "../../orchestrator/engine/events.ts";
import type { Journal } from "../../orchestrator/engine/journal.ts";
import type { Session } from "../../orchestrator/engine/session.ts";
import { archive, readArchived } from "../../orchestrator/modes/task/archive.ts";
import type { StoredVersion } from "../../orchestrator/modes/task/events.ts";
import { carryOver, inGit, isSame, onDisk, putOnDisk, type Version } from "../git/versions.ts";
import type { Change } from "../snapshots/store.ts";

export interface Edit {
  path: string;
  from: Version;
  to: Version;
}

function entriesOfCycle({ entries }: Journal): Entry[] {
  return entries.slice(entries.findLastIndex(({ type }) => type === "committed") + 1);
}

function netEdits(journal: Journal, entries: Entry[]): Edit[] {
  const files = new Map<string, { from: StoredVersion; to: StoredVersion }>();
  for (const file of entries.flatMap((entry) => (entry.type === "edited" ? entry.files : []))) {
    files.set(file.path, { from: (files.get(file.path) ?? file).from, to: file.to });
    // A file that is back where it began is forgotten, since the user may commit a new start for it.
    if (JSON.stringify(files.get(file.path)?.from) === JSON.stringify(file.to)) files.delete(file.path);
  }
  const load = (stored: StoredVersion): Version =>
    stored && { mode: stored.mode, content: readArchived(journal, stored.content) };
  return [...files].map(([path, { from, to }]) => ({ path, from: load(from), to: load(to) }));
}

/** What the roles have changed since the last commit. */
export function openEdits(journal: Journal): Edit[] {
  return netEdits(journal, entriesOfCycle(journal));
}

export function recordEdits(journal: Journal, edits: Edit[], snapshot?: string): void {
  const store = (version: Version): StoredVersion =>
    version && { mode: version.mode, content: archive(journal, version.content) };
  const files = edits.map(({ path, from, to }) => ({ path, from: store(from), to: store(to) }));
  if (files.length > 0) journal.record({ type: "edited", files, snapshot });
}

/** A file with the roles' changes and none of the user's. */
export async function ownVersion({ root, journal }: Session, path: string, known: Version = null): Promise<Version> {
  const open = openEdits(journal).find((edit) => edit.path === path);
  return open ? open.to : inGit(root, "HEAD", path, [known]);
}

/** A role's change on the disk, as a change to the ledger. Undefined when it would alter or drop the user's work. */
export async function ownPart(session: Session, change: Edit): Promise<Edit | undefined> {
  const { path } = change;
  const from = await ownVersion(session, path, change.from);
  const to = await carryOver(change.from, change.to, from);
  if (to === undefined) return undefined;
  const undone = await carryOver(to, from, change.to);
  const isClean = from && change.from?.content.equals(from.content);
  return isClean || (undone !== undefined && isSame(undone, change.from)) ? { path, from, to } : undefined;
}

/** The edits that take the ledger to where it stood when `snapshot` was taken. */
function editsBackTo(journal: Journal, snapshot: string): Edit[] {
  const entries = entriesOfCycle(journal);
  const position = entries.findLastIndex((entry) => "snapshot" in entry && entry.snapshot === snapshot);
  return netEdits(journal, entries.slice(position + 1)).map(({ path, from, to }) => ({ path, from: to, to: from }));
}

/** Takes back what the roles have changed since `snapshot`, and nothing that the user has. */
export async function restoreOwnEdits(
  { root, journal, store }: Session,
  snapshot: string,
  reason: string,
  only: (path: string) => boolean,
): Promise<Change[]> {
  const edits = editsBackTo(journal, snapshot).filter(({ path }) => only(path));
  const targets = new Map<string, Version>();
  for (const { path, from, to } of edits) {
    const target = await carryOver(from, to, onDisk(root, path));
    if (target !== undefined) targets.set(path, target);
    else
      journal.record({ type: "notice", text: `${path} is not rolled back: you have edited the pair's lines in it.` });
  }
  // The store makes the recovery point. What the user has written since is then put in again.
  const changes = targets.size > 0 ? await store.restore(snapshot, reason, (path) => targets.has(path)) : [];
  for (const [path, version] of targets) putOnDisk(root, path, version);
  recordEdits(journal, edits);
  return changes;
}
