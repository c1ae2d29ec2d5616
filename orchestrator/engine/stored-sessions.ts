// Finds sessions by their first line, so that one damaged journal does not block the others.

import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { namesIn } from "../../enforcer/disk.ts";
import { UserError } from "../../enforcer/errors.ts";
import { BATCH, stateFolder } from "../../enforcer/state-folder.ts";
import { startedSchema } from "./events.ts";
import type { State } from "./state.ts";

export interface StoredSession {
  path: string;
  start: State["start"];
  /** The later lines, as JSON that is yet to be checked. */
  lines: unknown[];
  /** Solved, closed or abandoned. */
  isFinished: boolean;
  /** For a batch's session, the name of its worktree. */
  worktree?: string;
}

const headerSchema = startedSchema.extend({ at: z.iso.datetime() });
const endSchema = z.object({ type: z.enum(["solved", "closed", "abandoned"]) });

export function sessionsFolder(root: string): string {
  return join(stateFolder(root), "sessions");
}

export function damagedLine(path: string, number: number): UserError {
  const cause = `Line ${number} of the journal ${path} is damaged, or from a newer tdd-pair.`;
  return new UserError(
    cause,
    "Upgrade, cut the file off before that line, or move it away; your commits are not affected.",
  );
}

/** A crash can tear the last line. Only lines that end count. */
export function wholeLines(path: string): Buffer {
  const bytes = readFileSync(path);
  return bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
}

function jsonIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Undefined when the session died before its first line was whole. */
export function readStored(path: string): StoredSession | undefined {
  const values = wholeLines(path).toString().split("\n").slice(0, -1).map(jsonIn);
  if (values.length === 0) return undefined;
  const [first, ...lines] = values;
  const start = headerSchema.safeParse(first).data;
  if (!start) throw damagedLine(path, 1);
  return { path, start, lines, isFinished: lines.findLast((line) => endSchema.safeParse(line).success) !== undefined };
}

/** The journals in a state folder, newest first. */
export function journalsIn(folder: string): string[] {
  const names = namesIn(join(folder, "sessions")).filter((name) => name.endsWith(".jsonl"));
  return names
    .sort()
    .reverse()
    .map((name) => join(folder, "sessions", name));
}

/** The workspace that a state folder's newest journal names. */
export function rootInJournal(folder: string): string | undefined {
  const [path] = journalsIn(folder);
  const bytes = path ? readFileSync(path) : undefined;
  return bytes && headerSchema.safeParse(jsonIn(bytes.toString("utf8", 0, bytes.indexOf("\n")))).data?.root;
}

type OnUnreadable = (error: unknown) => void;

export function* readEach(
  journals: Pick<StoredSession, "path" | "worktree">[],
  onUnreadable?: OnUnreadable,
): Generator<StoredSession> {
  for (const { path, worktree } of journals) {
    try {
      const stored = readStored(path);
      if (stored) yield { ...stored, worktree };
    } catch (error) {
      onUnreadable?.(error);
    }
  }
}

/** The workspace's sessions, newest first. A journal that does not even say what it is about goes to `onUnreadable`. */
export function storedSessions(root: string, onUnreadable?: OnUnreadable): Generator<StoredSession> {
  return readEach(existsSync(root) ? journalsIn(stateFolder(root)).map((path) => ({ path })) : [], onUnreadable);
}

/** `storedSessions`, with those of its batches. */
export function allSessions(root: string, onUnreadable?: OnUnreadable): Generator<StoredSession> {
  const folder = stateFolder(root);
  const ofBatches = namesIn(join(folder, BATCH)).flatMap((worktree) =>
    journalsIn(join(folder, BATCH, worktree)).map((path) => ({ path, worktree })),
  );
  const journals = [...journalsIn(folder).map((path) => ({ path })), ...ofBatches];
  return readEach(
    journals.sort((one, other) => basename(other.path).localeCompare(basename(one.path))),
    onUnreadable,
  );
}

export function findUnfinished(
  root: string,
  matches: (start: State["start"]) => boolean = () => true,
): StoredSession | undefined {
  return storedSessions(root).find(({ start, isFinished }) => !isFinished && matches(start));
}

export function unfinishedSession(root: string): StoredSession {
  const faults: unknown[] = [];
  const stored = storedSessions(root, (error) => faults.push(error)).find(({ isFinished }) => !isFinished);
  if (stored) return stored;
  const ofBatch = allSessions(root).find(({ isFinished }) => !isFinished);
  if (ofBatch) {
    throw new UserError(
      `The unfinished session, "${ofBatch.start.title}", is part of a batch.`,
      "Run the batch's command again to go on.",
    );
  }
  throw faults[0] ?? new UserError("This workspace has no unfinished session.", "Start one with a problem.");
}
