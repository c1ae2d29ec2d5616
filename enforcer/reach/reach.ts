// Tells an agent's changes from those that the user makes at the same time: a change is the agent's if its call names it.
import { basename, resolve } from "node:path";
import { minimatch } from "minimatch";
import { isWithin, statOf, unlessUnreachable } from "../disk.ts";
import { projectPaths } from "../locks/paths.ts";
import { readScript } from "./script.ts";
import { noteCode, noWrites, type Target, type Writes } from "./writes.ts";

/** The files that a call writes. Paths start at the project, and `existed` says whether one was there before the call. */
export interface Reach {
  /** It is known to write this file. */
  writes(path: string, existed: boolean): boolean;
  /** That, or it writes to a place that it computes. Enough to hold a lock, but not to commit or discard a file. */
  mayWrite(path: string, existed: boolean): boolean;
  /** It runs code that could write files which it does not name. */
  runsCode: boolean;
}

export interface Caller {
  root: string;
  cwd: string;
  /** Code that a test run may execute, and for which the caller answers. */
  code?(): string[];
  gitOnlyReads?: boolean;
}

function mentions(text: string, name: string): boolean {
  const isPartOfName = (character = ""): boolean => /[\p{L}\p{N}_-]/u.test(character);
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const [before, after] = [text[at - 1], text.slice(at + name.length, at + name.length + 2)];
    if (!isPartOfName(before) && before !== "." && !isPartOfName(after[0]) && !/^\.\w/.test(after)) return true;
  }
  return false;
}

function matcherOf(root: string, { path, covers }: Target): (path: string, existed: boolean) => boolean {
  const names = projectPaths(root, path);
  const holdsProject = names.some((name) => /^(\.\.\/)*(\.\.)?$/.test(name));
  const stats = unlessUnreachable(() => statOf(path));
  const isHardLink = (other: string): boolean =>
    stats?.isFile() === true && stats.nlink > 1 && statOf(resolve(root, other))?.ino === stats.ino;
  const matches = (other: string, pattern: string): boolean =>
    /[*?[{]/.test(pattern) && minimatch(other, pattern, { dot: true });
  return (other, existed) => {
    if (names.some((name) => other === name || matches(other, name)) || isHardLink(other)) return true;
    if (covers === "file" || (covers === "existing files" && !existed)) return false;
    return holdsProject || names.some((name) => isWithin(name, other) || matches(other, `${name}/**`));
  };
}

function reachOf(root: string, writes: Writes): Reach {
  const { targets, patterns, texts, isComputed, runsCode, waits } = writes;
  // Resolved late, since the call may make the links that it writes through.
  let matchers: ReturnType<typeof matcherOf>[] | undefined;
  function names(path: string, existed: boolean): boolean {
    matchers ??= targets.map((target) => matcherOf(root, target));
    return (
      matchers.some((matches) => matches(path, existed)) ||
      patterns.some((pattern) => pattern.test(path)) ||
      texts.some((text) => mentions(text, basename(path)))
    );
  }
  // Such as `find | xargs sed -i`, which is over before the user could save.
  const isInstant = isComputed && !runsCode && !waits;
  return {
    writes: (path, existed) => isInstant || names(path, existed),
    mayWrite: (path, existed) => isComputed || names(path, existed),
    runsCode: runsCode || isComputed,
  };
}

export function reachOfCommand(command: string, { root, cwd, code, gitOnlyReads }: Caller): Reach {
  const writes = { ...noWrites(), gitOnlyReads };
  readScript(command, [cwd], writes);
  if (writes.runsCode) for (const text of code?.() ?? []) noteCode(text, [], writes);
  return reachOf(root, writes);
}

/** For a tool that writes the one file at this absolute path. */
export function reachOfFile(root: string, path: string): Reach {
  return reachOf(root, { ...noWrites(), targets: [{ path, covers: "file" }] });
}

/** For a tool of which only its input is known. */
export function reachOfInput(root: string, input: unknown): Reach {
  const text = (JSON.stringify(input) ?? "").replace(/\\[nrt]/g, " ");
  return reachOf(root, { ...noWrites(), texts: [text], runsCode: true });
}

export function anyOf(reaches: Reach[]): Reach {
  return {
    writes: (path, existed) => reaches.some((reach) => reach.writes(path, existed)),
    mayWrite: (path, existed) => reaches.some((reach) => reach.mayWrite(path, existed)),
    runsCode: reaches.some((reach) => reach.runsCode),
  };
}
