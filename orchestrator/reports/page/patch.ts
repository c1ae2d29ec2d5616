export interface FileDiff {
  path: string;
  lines: { kind: "added" | "removed" | "context" | "gap"; text: string }[];
}

const KINDS = { "+": "added", "-": "removed", " ": "context" } as const;

function fileDiff(section: string): FileDiff {
  const lines = section.replace(/\r?\n$/, "").split(/\r?\n/);
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  const path = / "?b\/(.*?)"?$/.exec(lines[0] ?? "")?.[1] ?? "";
  // A binary file or a rename has no hunk, and its header says all that there is to say.
  if (firstHunk < 0) return { path, lines: lines.slice(1).map((text) => ({ kind: "gap", text })) };
  return {
    path,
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
