// The code that a step shows: whole files where the journal gives them, and otherwise diffs.
import { basename } from "node:path";
import { diffLines } from "diff";
import { MAX_PATCH_CHARACTERS } from "../../engine/pair/commit.ts";
import type { Files } from "../../exercise/problem/layout.ts";
import type { AnyEntry } from "../../modes/registry.ts";
import { diffsOf, type FileDiff, type Line, textAfter } from "./patch.ts";

/** A wrapped line goes on under its own start, unless that leaves no room on a phone. */
const MOST_INDENT = 12;

export interface Listing {
  name: string;
  note: string;
  isWhole: boolean;
  isOpen: boolean;
  lines: (Line & { indent: number })[];
}

type Texts = Record<string, string | undefined>;

function withIndents(lines: Line[]): Listing["lines"] {
  return lines.map((line) => ({ ...line, indent: Math.min(MOST_INDENT, /^ */.exec(line.text)?.[0].length ?? 0) }));
}

function changesListing({ path, lines }: Pick<FileDiff, "path" | "lines">, isOpen = true): Listing {
  return { name: path, note: "changes only", isWhole: false, isOpen, lines: withIndents(lines) };
}

function linesOf(before: string, text: string): Line[] {
  return diffLines(before, text, { ignoreNewlineAtEof: true, stripTrailingCr: true }).flatMap(
    ({ added, removed, value }) =>
      value
        .replace(/\r?\n$/, "")
        .split(/\r?\n/)
        .map((line): Line => ({ kind: added ? "added" : removed ? "removed" : "context", text: line })),
  );
}

/** The lines that are new since `before` are marked. */
function wholeListing(path: string, text: string, before: string | undefined, isOpen = true): Listing {
  const lines = linesOf(before ?? text, text).filter(({ kind }) => kind !== "removed");
  const isMarked = lines.some(({ kind }) => kind === "added");
  const note = isMarked ? "whole file, + marks what is new" : before === text ? "whole file, unchanged" : "whole file";
  return { name: basename(path), note, isWhole: true, isOpen, lines: withIndents(lines) };
}

/** A task's files are too many and too long to show whole. */
function taskListings(entry: AnyEntry): Listing[] {
  return entry.type === "committed" ? diffsOf(entry.patch ?? "").map((diff) => changesListing(diff)) : [];
}

/** Follows a problem's two files through the journal. */
class ProblemFiles {
  private committed: Texts = {};
  /** As the session last saw them, committed or not. */
  private seen: Texts = {};
  private readonly files: Files;

  constructor(files: Files) {
    this.files = files;
  }

  listingsAt(entry: AnyEntry): Listing[] {
    const { implementation, test } = this.files;
    if (entry.type === "suite-agreed") this.seen[test] = entry.suite;
    if (entry.type === "committed") return this.commit(entry.patch);
    if (entry.type !== "attempt") return [];
    const [before, tests] = [this.seen[implementation], entry.suite ?? this.seen[test]];
    this.seen[implementation] = entry.code;
    return [
      wholeListing(implementation, entry.code, before),
      ...(tests === undefined ? [] : [wholeListing(test, tests, undefined, false)]),
    ];
  }

  private commit(patch: string | undefined): Listing[] {
    const diffs = diffsOf(patch ?? "");
    const isComplete = patch !== undefined && patch.length <= MAX_PATCH_CHARACTERS;
    return [this.files.implementation, this.files.test].flatMap((path) => {
      const [before, seen] = [this.committed[path], this.seen[path]];
      const diff = diffs.find((one) => one.path === path);
      const patched = isComplete && diff ? textAfter(diff, before) : before;
      const text = (isComplete ? patched : undefined) ?? seen;
      this.committed[path] = text;
      const changes = diff && { path: basename(path), lines: diff.lines };
      if (text === undefined) return changes ? changesListing(changes) : [];
      const hasRemovals = changes?.lines.some(({ kind }) => kind === "removed");
      return [wholeListing(path, text, before), ...(changes && hasRemovals ? [changesListing(changes, false)] : [])];
    });
  }
}

export function listingsByEntry(entries: AnyEntry[], files: Files | undefined): Map<AnyEntry, Listing[]> {
  const problem = files && new ProblemFiles(files);
  return new Map(entries.map((entry) => [entry, problem ? problem.listingsAt(entry) : taskListings(entry)]));
}

/** The two files among `texts`, which may hold the oracle too. */
export function finalListings({ implementation, test }: Files, texts: Texts): Listing[] {
  return [implementation, test].flatMap((path) => {
    const text = texts[path];
    return text === undefined ? [] : wholeListing(path, text, undefined);
  });
}
