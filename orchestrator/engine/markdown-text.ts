/** One line of text that Markdown shows as it is, also in a link or a table's cell. */
export function plainText(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>|]/g, "\\$&");
}

/** The lines, with those in code fences blanked, so that a sample is never taken for a heading or an entry. */
export function outsideFences(lines: string[]): string[] {
  let open: string | undefined;
  return lines.map((line) => {
    const [, mark, info] = /^\s*(`{3,}(?=[^`]*$)|~{3,})(.*)/.exec(line) ?? [];
    const fenced = open !== undefined || mark !== undefined;
    if (open === undefined) open = mark;
    else if (mark?.startsWith(open) && !info?.trim()) open = undefined;
    return fenced ? "" : line.replace(/^\uFEFF/, "").trimEnd();
  });
}

/** 0 for a line that is no heading. */
export function headingLevel(line: string): number {
  return /^#{1,6}(?=\s)/.exec(line)?.[0].length ?? 0;
}

/** The line before which the section under the heading at `start` ends. */
export function sectionEnd(lines: string[], start: number): number {
  const level = headingLevel(lines[start] ?? "");
  const end = lines.findIndex((line, at) => at > start && headingLevel(line) > 0 && headingLevel(line) <= level);
  return end < 0 ? lines.length : end;
}

/** Every table row with one space around each cell. */
export function withCompactTables(markdown: string): string {
  const raw = markdown.split("\n");
  const compact = (row: string): string => {
    const cells = row.slice(1, -1).split(/(?<!\\)\|/);
    return `|${cells.map((cell) => (cell.trim() ? ` ${cell.trim()} ` : " ")).join("|")}|`;
  };
  return outsideFences(raw)
    .map((line, at) => (/^\|.*\|$/.test(line) ? compact(line) : raw[at]))
    .join("\n");
}
