// Reads the faults in what a checker prints, and tells the new ones from those that have only moved.
import { posix } from "node:path";
import { z } from "zod";

export const faultSchema = z.object({
  /** Missing where the checker names no file of the project. */
  file: z.string().optional(),
  /** What stays the same when lines move. */
  kind: z.string(),
  text: z.string(),
  isWarning: z.boolean(),
});
export type Fault = z.infer<typeof faultSchema>;

/** `a.go:3:5`, `a.py:3`, `a.ts(3,5)` or `A.java:[3,5]`, and what stands before and after. */
const PLACE = /^(.*?\.[a-z]\w*)(?::\d+(?::\d+)?|\(\d+,\d+\)|:\[\d+(?:,\d+)?\])(.*)$/i;
/** A fault under the name of its file, as eslint, xo and tsd print it. */
const ROW = /^\s+(?:[✖⚠] +)?\d+:\d+\s/;
/** A place under its message, as rustc, ruff and oxlint print it. */
const POINTER = /^\s*(?:-->|[,╭][-─]\[)/;
/** Quoted source, and remarks on a fault. */
const CONTEXT = /^[\s>]*[\d ]*[│|]|: note: | - information: |^\s+at /;
const WARNING = /^\s*(?:⚠|!|warning\b)|(?:\d\)?:?|\d -) +warning\b/;
/** One line of biome's says how grave the fault is, two below its place. */
const BIOME_RULE = /\s*━+$/;

/** Finds the project's file whose path ends a text. */
export function fileFinder(paths: string[], folder: string): (text: string) => string | undefined {
  const known = new Set(paths);
  return (text) =>
    [...text.matchAll(/(?<=^|[\s["'=])\S/g)]
      .flatMap(({ index }) => [posix.join(folder, text.slice(index)), posix.normalize(text.slice(index))])
      .find((path) => known.has(path));
}

function faultOf(file: string | undefined, message: string, text: string, isWarning = WARNING.test(text)): Fault {
  return {
    file,
    kind: message
      .replace(/\b\d+(\.\d+)?(m?s)?\b/g, "#")
      // A message may spell out a type, which changes as it gains members.
      .replace(/\{.*\}/, "{}")
      .replace(/\s+/g, " ")
      .trim(),
    text: text.trim(),
    isWarning,
  };
}

export function readFaults(output: string, fileIn: (text: string) => string | undefined): Fault[] {
  const lines = output.split(/\r?\n/);
  let heading: string | undefined;
  return lines.flatMap((whole, at): Fault[] => {
    const line = whole.replace(BIOME_RULE, "").trimEnd();
    const [previous = "", next = "", below = ""] = [lines[at - 1], lines[at + 1], lines[at + 2]];
    if (CONTEXT.test(line)) return [];
    if (ROW.test(line)) return [faultOf(heading, line, `${heading ?? ""}: ${line.trim()}`, WARNING.test(line))];
    const [, before, after = ""] = PLACE.exec(line) ?? [];
    const file = fileIn(before ?? line.replace(/ (format|organizeImports)$/, ""));
    if (POINTER.test(line)) return [faultOf(file, previous, `${previous}\n${line}`)];
    if (file && BIOME_RULE.test(whole)) {
      return [faultOf(file, before ? after : line, `${line}\n${below}`, /^\s*[!⚠iℹ] /.test(below))];
    }
    const isHeading = ROW.test(next) || (!before && file !== undefined && next.includes(`${line.trim()}:`));
    if (isHeading) heading = file;
    if (isHeading || !(before ? file || after.includes(" ") : file)) return [];
    return [faultOf(file, before ? after : line, line)];
  });
}

/**
 * The faults of a checker that has failed. Where none can be read, each line stands for one. Where only warnings can,
 * the failure itself is one, since the same warnings may have passed before.
 */
export function faultsOfFailure(read: Fault[], output: string): Fault[] {
  if (read.some(({ isWarning }) => !isWarning)) return read;
  const lines = output.split("\n").filter((line) => line.trim());
  const failure = faultOf(undefined, "failed", lines.at(-1) ?? "It fails and prints nothing.", true);
  return [...(read.length > 0 ? read : lines.map((line) => faultOf(undefined, line, line, true))), failure];
}

/**
 * The faults of each kind that a file has more of than before; which of several is the new one cannot be told.
 * The `moved` files count as one, so that code keeps its old faults through a rename.
 */
export function newFaults(before: Fault[], now: Fault[], moved: string[] = []): Fault[] {
  const keyOf = ({ file = "", kind }: Fault): string => `${moved.includes(file) ? "\0" : file}\n${kind}`;
  const old = Map.groupBy(before, keyOf);
  return [...Map.groupBy(now, keyOf)].flatMap(([key, faults]) =>
    faults.length > (old.get(key)?.length ?? 0) ? faults : [],
  );
}
