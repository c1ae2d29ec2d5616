// A shell script as it is being read, and what its words stand for.
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { unlessUnreachable } from "../disk.ts";
import type { Variables } from "../shell/words.ts";
import { noteTarget, type Target, type Writes } from "./writes.ts";

export const MOST_DEPTH = 4;
export const MOST_ALTERNATIVES = 50;
const LARGEST_SCRIPT_BYTES = 256 * 1024;

/** A script as it is being read. */
export interface Reading {
  /** Every folder that it may be in. */
  folders: string[];
  variables: Variables;
  /** Its here-documents. */
  inputs: string[];
  writes: Writes;
  /** Read a script or a command that this one starts. */
  script(text: string): void;
  words(words: string[]): void;
}

/** The values that a word can have. A part that cannot be known stays as it is written. */
export function valuesOf(word: string, reading: Reading, depth = 0): string[] {
  const known = word
    .replace(/^(~(?=\/|$)|\$HOME\b|\$\{HOME\})/, () => homedir())
    .replace(/^(\$PWD\b|\$\{PWD\}|\$\(pwd\))/, ".")
    .replace(/^(\$\(mktemp[^)]*\)|\$TMPDIR\b|\$\{TMPDIR[^}]*\})/, "/dev/null");
  const [use = "", name = ""] = /\$\{?([a-z_]\w*)\}?/i.exec(known) ?? [];
  const values = depth < MOST_DEPTH ? reading.variables.get(name) : undefined;
  if (!values) return [known];
  return values
    .flatMap((value) =>
      value
        ? valuesOf(
            known.replace(use, () => value.value),
            reading,
            depth + 1,
          )
        : [known],
    )
    .slice(0, MOST_ALTERNATIVES);
}

export function noteWord(word: string, covers: Target["covers"], reading: Reading): void {
  const { folders, writes } = reading;
  for (const value of valuesOf(word, reading)) {
    noteTarget(value, folders, covers, writes);
    if (!/[$`]|\{\}/.test(value) || /^\/(tmp|dev)\//.test(value)) continue;
    // A `$` may be part of a quoted name, which is noted above.
    if (!folders.some((folder) => textAt(resolve(folder, value)) !== undefined)) writes.isComputed = true;
    writes.texts.push(value);
  }
}

/** Undefined for what is no file, or too large to be a script. */
export function textAt(path: string): string | undefined {
  const stats = path.includes("\0") ? undefined : unlessUnreachable(() => statSync(path));
  return stats?.isFile() && stats.size <= LARGEST_SCRIPT_BYTES
    ? unlessUnreachable(() => readFileSync(path, "utf8"))
    : undefined;
}

export function textsOf(word: string, reading: Reading): string[] {
  return valuesOf(word, reading).flatMap((value) =>
    reading.folders.flatMap((folder) => textAt(resolve(folder, value)) ?? []),
  );
}

export function operandsOf(args: string[]): string[] {
  return args.filter((arg) => !arg.startsWith("-"));
}
