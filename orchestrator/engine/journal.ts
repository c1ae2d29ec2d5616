import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import { stateFolder } from "../../enforcer/state-folder.ts";
import { type Entry, type EventOf, entrySchema, JOURNAL_FORMAT, type SessionEvent } from "./events.ts";
import { apply, fold, type State } from "./state.ts";

export type Listener = (entry: Entry, state: State) => void;

const headerSchema = z.object({ format: z.number() });

function sessionsFolder(root: string): string {
  return join(stateFolder(root), "sessions");
}

function parseLine(path: string, line: string, index: number): Entry {
  try {
    const value: unknown = JSON.parse(line);
    const format = index === 0 ? headerSchema.parse(value).format : JOURNAL_FORMAT;
    if (format > JOURNAL_FORMAT) {
      const cause = `The journal ${path} has format ${format}, and this tdd-pair reads up to ${JOURNAL_FORMAT}.`;
      throw new UserError(cause, "Upgrade tdd-pair to open it.");
    }
    return entrySchema.parse(value);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = `Line ${index + 1} of the journal ${path} is damaged.`;
    throw new UserError(cause, "Cut the file off before that line, or move it away; your commits are not affected.");
  }
}

/** A crash can tear the last line. Only lines that end count. */
function wholeLines(path: string): Buffer {
  const bytes = readFileSync(path);
  return bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
}

/** A session's append-only record, and the state that it folds to. */
export class Journal {
  readonly path: string;
  readonly entries: Entry[];
  state: State;
  private listener?: Listener;

  private constructor(path: string, entries: Entry[]) {
    this.path = path;
    this.entries = entries;
    this.state = fold(entries);
  }

  static create(root: string, start: Omit<EventOf<"started">, "type" | "format">): Journal {
    const at = new Date().toISOString();
    const entry: Entry = { type: "started", format: JOURNAL_FORMAT, at, root: resolve(root), ...start };
    const path = join(sessionsFolder(root), `${entry.at.replace(/\D/g, "")}-${process.pid}.jsonl`);
    mkdirSync(sessionsFolder(root), { recursive: true });
    appendFileSync(path, `${JSON.stringify(entry)}\n`);
    return new Journal(path, [entry]);
  }

  /** Undefined when the session died before its first line was whole. */
  static read(path: string): Journal | undefined {
    const lines = wholeLines(path).toString().split("\n").slice(0, -1);
    const entries = lines.map((line, index) => parseLine(path, line, index));
    return entries.length > 0 ? new Journal(path, entries) : undefined;
  }

  /** The workspace's journals, newest first, each read only when it is reached. */
  static *all(root: string): Generator<Journal> {
    if (!existsSync(root) || !existsSync(sessionsFolder(root))) return;
    const names = readdirSync(sessionsFolder(root)).filter((name) => name.endsWith(".jsonl"));
    for (const name of names.sort().reverse()) {
      const journal = Journal.read(join(sessionsFolder(root), name));
      if (journal) yield journal;
    }
  }

  static unfinished(root: string, matches: (state: State) => boolean = () => true): Journal | undefined {
    for (const journal of Journal.all(root)) {
      if (journal.state.status !== "solved" && matches(journal.state)) return journal;
    }
    return undefined;
  }

  /** The session that the user means: the unfinished one, or else the latest. */
  static current(root: string): Journal | undefined {
    return Journal.unfinished(root) ?? Journal.all(root).next().value;
  }

  /** Makes the journal ready for new events. Only the holder of the workspace's lock may call it. */
  attach(listener: Listener): void {
    truncateSync(this.path, wholeLines(this.path).length);
    this.listener = listener;
  }

  /** Events of one call go out in one write, so that a crash cannot split a verdict. */
  record(...events: SessionEvent[]): void {
    const at = new Date().toISOString();
    const entries = events.map((event): Entry => ({ ...event, at }));
    try {
      appendFileSync(this.path, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    } catch (error) {
      // Half a line, as a full disk leaves it, would spoil the next one.
      truncateSync(this.path, wholeLines(this.path).length);
      throw new UserError(`The journal cannot be written (${messageOf(error)}).`, "Mend that, then resume.");
    }
    for (const entry of entries) {
      this.entries.push(entry);
      this.state = apply(this.state, entry);
      this.listener?.(entry, this.state);
    }
  }

  discard(): void {
    rmSync(this.path);
  }
}
