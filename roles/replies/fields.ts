/** A line without the marks of its layout: quotes, heading signs, bullets, list numbers and bold. */
function plain(line: string): string {
  return line.replace(/^[\s>]*(?:#{1,6}\s*|[-*+•]\s+|\d+[.)]\s+)?/, "").trimEnd();
}

function keyOf(label: string): string {
  return label
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .replace("behaviour", "behavior");
}

const HEADING = /^[*_`\s]*(?:(?:driver|navigator|coach)\s+)?hand[- ]?off(?:\s+block)?[*_`:#\s]*(?:[(—–-].{0,40})?$/i;
const FENCE = /^\s*(?:```|~~~)/;
const FIELD = /^[*_`]{0,3}([A-Za-z][A-Za-z -]{1,40}?)[*_`]{0,3}(?:\s?:|\s[—–-])(?:\*\*|__)?(.*)$/;

function headingIndex(lines: string[]): number {
  return lines.findLastIndex((line) => line.length < 100 && HEADING.test(plain(line)));
}

function linesOf(reply: string): string[] {
  return reply.split(/\r\n?|\n/);
}

export function hasHandoff(reply: string): boolean {
  return headingIndex(linesOf(reply)) >= 0;
}

/** The reply up to its HANDOFF block. */
export function beforeHandoff(reply: string): string {
  const lines = linesOf(reply);
  const heading = headingIndex(lines);
  return (heading < 0 ? lines : lines.slice(0, heading)).join("\n").trim();
}

/**
 * The values of the reply's last HANDOFF block, under the names that `labels` gives them.
 * A value runs on over later lines, until the next field or a paragraph of prose.
 */
export function readFields(reply: string, labels: Record<string, string>): Record<string, string> | undefined {
  const lines = linesOf(reply);
  const heading = headingIndex(lines);
  if (heading < 0) return undefined;
  const names = new Map(Object.entries(labels).map(([name, label]) => [keyOf(label), name]));
  const values = new Map<string, string[]>();
  let open: string[] | undefined;
  let fenced = false;
  for (const line of lines.slice(heading + 1)) {
    const [, label = "", value = ""] = FIELD.exec(plain(line)) ?? [];
    const name = names.get(keyOf(label));
    if (name && !values.has(name)) {
      open = [value];
      fenced = FENCE.test(value);
      values.set(name, open);
    } else if (FENCE.test(line)) {
      fenced = !fenced;
    } else if (fenced || /^\s+\S/.test(line)) {
      open?.push(line);
    } else if (line.trim() !== "") {
      // Prose or an unknown field ends a value, unless the value was left to the next line.
      if (open?.join("").trim() === "") open.push(line);
      else open = undefined;
    }
  }
  return Object.fromEntries([...values].map(([name, parts]) => [name, parts.join("\n").trim()]));
}

/** A question asked anywhere in a reply as `RESEARCH: ...`. */
export function researchLine(reply: string): string | undefined {
  return /\bRESEARCH\**:\**[ \t]*(\S.*)/.exec(reply)?.[1]?.trim();
}
