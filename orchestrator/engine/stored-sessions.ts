// Finds sessions by their first line, so that one damaged journal does not block the others.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { namesIn } from "../../enforcer/disk.ts";
import { UserError } from "../../enforcer/errors.ts";
import { stateFolder } from "../../enforcer/state-folder.ts";
import { startedSchema } from "./events.ts";
import type { State } from "./state.ts";

export interface StoredSession {
  path: string;
  start: State["start"];
  /** The later lines, as JSON that is yet to be checked. */
  lines: unknown[];
  isFinished: boolean;
}

const headerSchema = startedSchema.extend({ at: z.iso.datetime() });
const endSchema = z.object({ type: z.literal("solved") });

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

/** The workspace's sessions, newest first. A journal that does not even say what it is about goes to `onUnreadable`. */
export function* storedSessions(root: string, onUnreadable?: (error: unknown) => void): Generator<StoredSession> {
  const names = existsSync(root) ? namesIn(sessionsFolder(root)).filter((name) => name.endsWith(".jsonl")) : [];
  for (const name of names.sort().reverse()) {
    try {
      const stored = readStored(join(sessionsFolder(root), name));
      if (stored) yield stored;
    } catch (error) {
      onUnreadable?.(error);
    }
  }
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
  throw faults[0] ?? new UserError("This workspace has no unfinished session.", "Start one with a problem.");
}
