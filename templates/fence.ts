export interface Fenced {
  /** The first word after the opening mark, in lower case. */
  tag: string;
  content: string;
  isClosed: boolean;
}

/** A reply's code fences, in order. */
export function fencesIn(reply: string): Fenced[] {
  const blocks: Fenced[] = [];
  let open: { mark: string; tag: string; lines: string[] } | undefined;
  for (const line of reply.split(/\r?\n/)) {
    const [, mark, info = ""] = /^\s*(`{3,}|~{3,})(.*)$/.exec(line) ?? [];
    if (!open) {
      if (mark) open = { mark, tag: info.trim().replace(/\s.*/, "").toLowerCase(), lines: [] };
    } else if (mark?.startsWith(open.mark) && !info.trim()) {
      blocks.push({ tag: open.tag, content: `${open.lines.join("\n")}\n`, isClosed: true });
      open = undefined;
    } else {
      open.lines.push(line);
    }
  }
  return open ? [...blocks, { tag: open.tag, content: open.lines.join("\n"), isClosed: false }] : blocks;
}

/** The contents of a reply's code fences. A fence that is never closed was cut off, and does not count. */
export function fencedBlocks(reply: string): string[] {
  return fencesIn(reply).flatMap(({ content, isClosed }) => (isClosed ? [content] : []));
}

/** Puts text in a fence that nothing in it can close. */
export function fence(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const mark = "`".repeat(longest + 1);
  return `${mark}${language}\n${text.trimEnd()}\n${mark}`;
}
