/** The contents of a reply's code fences, in order. A fence that is never closed was cut off, and does not count. */
export function fencedBlocks(reply: string): string[] {
  const blocks: string[] = [];
  let open: { mark: string; lines: string[] } | undefined;
  for (const line of reply.split(/\r?\n/)) {
    const [, mark, info] = /^\s*(`{3,}|~{3,})(.*)$/.exec(line) ?? [];
    if (!open) {
      if (mark) open = { mark, lines: [] };
    } else if (mark?.startsWith(open.mark) && !info?.trim()) {
      blocks.push(`${open.lines.join("\n")}\n`);
      open = undefined;
    } else {
      open.lines.push(line);
    }
  }
  return blocks;
}

/** Puts text in a fence that nothing in it can close. */
export function fence(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const mark = "`".repeat(longest + 1);
  return `${mark}${language}\n${text.trimEnd()}\n${mark}`;
}
