// The READMEs of solution repositories and sync tools mix Markdown with LeetCode's HTML.
import { markdownOf, withPlainScripts } from "./html.ts";
import { withoutHiddenElements } from "./invisible.ts";
import { FENCED, MARKDOWN_CODE, tagsIn } from "./tags.ts";

/** An example's string may hold tags as data. */
const VALUE = new RegExp(`${MARKDOWN_CODE.source}|(?<=(?:[=[,:]|\\*\\*|^) {0,4})"[^"\\n]*"`);
const QUOTED = new RegExp(`${MARKDOWN_CODE.source}|"[^"\\n]*"`);
const BLOCK_TAG =
  /^\s*<\/?(?:!doctype|html|body|meta|div|p|h[1-6r]|pre|section|article|main|[uo]l|li|table|blockquote|center)(?=[\s/>])/i;
const MARKDOWN_LINE = /^(?:#{1,6} |\*\*\S|[-*] |-{3,}$|(?:Input|Output):)/;
const ENCLOSING = new Set(["pre", "ul", "ol", "table", "p"]);
const BLANK_LINES = new RegExp(`${FENCED.source}|\\n{3,}`, "gm");
const INLINE = new RegExp(
  [
    /<(?<whole>code|tt|kbd|a|su[pb])(?:\s[^<>]*)?>.{0,999}?<\/\k<whole>>|<img\s[^<>]*>/,
    /<\/?(?<tag>strong|b|em|i|u|span|font|mark|small|big|ins|var|p|div|center|br)(?:\s+[\w-]+=[^<>]*)?\s*\/?>/,
    /&(?:[a-z]+|#\d+|#x[\da-f]+);/,
    QUOTED,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gim",
);

/** Markdown with its HTML turned into Markdown too. Code, `details` and unknown tags stay as they are. */
export function withoutHtml(written: string): string {
  const text = withoutHiddenElements(written.replace(/^<!-- *solution:start *-->$/m, "## Solution"), VALUE);
  const enclosed = tagsIn(text, VALUE).filter(({ name, inner }) => ENCLOSING.has(name) && inner);
  const fences = new Map([...text.matchAll(FENCED)].map(({ index, 0: block }) => [index, block]));
  const runs: { isHtml: boolean; text: string }[] = [];
  let [position, enclosedUntil, next] = [0, 0, 0];
  let isHtml = false;
  while (position < text.length) {
    const fence = position < enclosedUntil ? undefined : fences.get(position);
    const lineEnd = text.indexOf("\n", position + (fence?.length ?? 0)) + 1 || text.length;
    const line = text.slice(position, lineEnd);
    if (position >= enclosedUntil && line.trim() !== "") {
      const goesOn: boolean =
        isHtml && !fence && !MARKDOWN_LINE.test(line.trimEnd()) && !/^\s*<\/?(details|summary)/i.test(line);
      const opensPre = !fence && /<pre[\s>]/i.test(line.replace(new RegExp(QUOTED, "gm"), ""));
      isHtml =
        BLOCK_TAG.test(line) ||
        opensPre ||
        (goesOn && (/^\s*</.test(line) || !/\n\s*\n$/.test(text.slice(Math.max(0, position - 9), position))));
    }
    for (let tag = enclosed[next]; tag && tag.start < lineEnd; tag = enclosed[++next]) {
      if (isHtml) enclosedUntil = Math.max(enclosedUntil, tag.end);
    }
    const run = runs.at(-1);
    if (run?.isHtml === isHtml) run.text += line;
    else runs.push({ isHtml, text: line });
    position = lineEnd;
  }
  const parts = runs.map((run) => (run.isHtml ? markdownOf(run.text) : run.text.replace(INLINE, inlineOf)));
  // Each comment and hidden element has left an empty line.
  return parts.join("\n\n").replace(BLANK_LINES, (found) => (found.trim() === "" ? "\n\n" : found));
}

function inlineOf(found: string): string {
  const name = /^<\/?(\w+)/.exec(found)?.[1]?.toLowerCase();
  if (found.startsWith("&")) return found === "&nbsp;" ? " " : markdownOf(found).replace(/^\\/, "");
  if (!name) return found;
  if (name === "sup" || name === "sub") return withPlainScripts(found);
  if (["code", "tt", "kbd", "a", "img"].includes(name)) return markdownOf(found);
  if (name === "strong" || name === "b") return "**";
  return ["br", "p", "div"].includes(name) ? "\n" : "";
}
