// What every ecosystem's detection gives, and what they share. Detection reads files and runs nothing.
import { existsSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { braceExpand } from "minimatch";
import { readIfThere } from "../../disk.ts";
import { messageOf, UserError } from "../../errors.ts";
import { matcher } from "../../globs.ts";
import { firstLine } from "../../text.ts";

export interface Layout {
  /** The file that it rests on, as in "go.mod". */
  basis: string;
  /** Globs of code, tests included. */
  code: string[];
  tests: string[];
  command: string;
}

/** Gives nothing for a folder that is not the root of a project of its kind. */
export type Detector = (root: string) => Layout | undefined;

export function firstIn(folder: string, names: string[]): string | undefined {
  return names.find((name) => existsSync(join(folder, name)));
}

export function readData<Data>(folder: string, name: string, parse: (text: string) => Data): Data | undefined {
  const text = readIfThere(folder, name);
  try {
    return text === undefined ? undefined : parse(text);
  } catch (error) {
    const cause = `${join(folder, name)} cannot be read: ${firstLine(messageOf(error))}.`;
    throw new UserError(cause, "Correct it, then try again.");
  }
}

/** A runner that is given a folder takes what is in it. */
export function asGlob(root: string, path: string): string {
  return statSync(join(root, path), { throwIfNoEntry: false })?.isDirectory() ? posix.join(path, "**") : path;
}

/**
 * `usual`, and those of a runner's `configured` globs that add to it. One that takes plain source files, as `src/**`
 * does, is left out: the runner looks there for tests, but to lock it all would leave nowhere to write code.
 */
export function withConfigured(usual: string[], configured: string[], extensions: string[]): string[] {
  const isUsual = matcher(usual);
  const plainSource = ["", "src/", "lib/", "app/", "packages/any/src/"].flatMap((folder) =>
    extensions.map((extension) => `${folder}any.${extension}`),
  );
  const added = configured
    .map((glob) => posix.normalize(glob))
    .filter((glob) => !/^(!|\/|\.\.?(\/|$))|\\/.test(glob))
    .filter((glob) => !braceExpand(glob).every(isUsual) && !plainSource.some(matcher([glob])));
  return [...new Set([...usual, ...added])];
}
