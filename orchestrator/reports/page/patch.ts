import { applyPatch } from "diff";

export interface Line {
  kind: "added" | "removed" | "context" | "gap";
  text: string;
}

export interface FileDiff {
  path: string;
  lines: Line[];
  /** This file's part of the patch. */
  source: string;
}

const KINDS = { "+": "added", "-": "removed", " ": "context" } as const;

function fileDiff(section: string): FileDiff {
  const lines = section.replace(/\r?\n$/, "").split(/\r?\n/);
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  const path = / "?b\/(.*?)"?$/.exec(lines[0] ?? "")?.[1] ?? "";
  // A binary file or a rename has no hunk, and its header says all that there is to say.
  if (firstHunk < 0) return { path, source: section, lines: lines.slice(1).map((text) => ({ kind: "gap", text })) };
  return {
    path,
    source: section,
    lines: lines.slice(firstHunk + 1).map((line) => {
      const kind = KINDS[(line[0] ?? " ") as keyof typeof KINDS];
      return kind ? { kind, text: line.slice(1) } : { kind: "gap", text: line.startsWith("@@") ? "⋯" : line.slice(2) };
    }),
  };
}

/** Git's unified diff by file, with the tests first, as they were written. */
export function diffsOf(patch: string): FileDiff[] {
  const rank = ({ path }: FileDiff): number => (/(^|[/._-])(tests?|spec)[/._-]/.test(path) ? 0 : 1);
  return patch
    .split(/(?<=\n)(?=diff --git )/)
    .filter(Boolean)
    .map(fileDiff)
    .sort((one, other) => rank(one) - rank(other));
}

/** The file after the diff. Undefined where its earlier text is needed and is unknown, or does not fit. */
export function textAfter({ source }: FileDiff, before: string | undefined): string | undefined {
  const base = /^new file mode /m.test(source) ? "" : before;
  if (base === undefined) return undefined;
  // A stored patch has lost its trailing white space, and with it any blank lines of context.
  const after = applyPatch(base, `${source}\n\n\n\n\n`, {
    compareLine: (_number, line, _operation, expected) => line?.trimEnd() === expected.trimEnd(),
  });
  return after === false ? undefined : after;
}
