import TurndownService from "turndown";
import { withoutHiddenElements, withoutInvisibleCharacters } from "./invisible.ts";

/** The part of a DOM element that the rules below read. */
interface Element {
  nodeName: string;
  textContent: string | null;
  parentNode: Element | null;
  children: ArrayLike<Element>;
  getAttribute(name: string): string | null;
  querySelectorAll(selector: string): ArrayLike<Element>;
}

const SITE = "https://leetcode.com";
// Private-use characters stand for the ends of bold text until its neighbours are known.
const [OPEN, CLOSE] = ["\uE000", "\uE001"];
const BOLD = /\uE000([^\uE000\uE001]*)\uE001/g;
const SECTION = /^(example ?\d*|constraints) ?:?$/i;
const EXAMPLE_BLOCK =
  /(<div\b[^>]*\bclass=["']?example-block\b[^>]*>)([\s\S]*?)(?=<p[^>]*>(?:\s|<[^>]*>)*Explanation|<\/div>|<pre|$)/g;
const INNERMOST_SCRIPT = /<(su[pb])\b[^>]*>((?:(?!<su[pb]\b)[\s\S]){0,400}?)<\/\1>/gi;
const ADDRESS = /(\bhttps?:\/\/[^\s<>]*[\w/]|\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|\bwww\.[\w./-]*\w)/;

/** A statement's HTML as pure Markdown, word for word. Italics and underlining are dropped. */
export function markdownOf(html: string): string {
  const prepared = withPlainScripts(
    withoutHiddenElements(withoutInvisibleCharacters(html))
      .replace(/\r\n?/g, "\n")
      .replace(/&nbsp;|\u00A0/g, " "),
  )
    .replace(/[\uE000\uE001]/g, "")
    .replace(EXAMPLE_BLOCK, (_, start, values) => `${start}<pre>${asLines(values)}</pre>`)
    .replace(/<pre\b[\s\S]*?<\/pre>/gi, (block) => block.replace(/<br ?\/?>\n?/gi, "\n"));
  return withBold(converter.turndown(prepared))
    .replaceAll("\t", "    ")
    .replace(/(?<! ) +$/gm, "")
    .replace(/\n{3,}/g, "\n\n");
}

/** Markdown has no superscripts, least of all in code, so 10<sup>5</sup> is written 10^5 and x<sub>i</sub> x_i. */
export function withPlainScripts(html: string): string {
  const once = (text: string): string =>
    text.replace(INNERMOST_SCRIPT, (_, tag: string, inner: string) => {
      const written = inner.replace(/<[^>]*>/g, "");
      const script = written.trim();
      if (/^(|st|nd|rd|th)$/.test(script) && (script === "" || tag === "sup")) return written;
      const grouped = /^-?\w+$|^\([^()]*\)$/.test(script) ? script : `(${script})`;
      return `${tag.toLowerCase() === "sup" ? "^" : "_"}${grouped}${written.endsWith(" ") ? " " : ""}`;
    });
  return once(once(once(html)));
}

/** Outside `pre`, HTML would collapse the spaces in an example's strings. */
function asLines(paragraphs: string): string {
  return paragraphs.replace(/<\/p>\s*/g, "\n").replace(/<\/?(p|div)\b[^>]*>/g, "");
}

/** Bold is kept only where Markdown would read the asterisks as bold. */
function withBold(markdown: string): string {
  return markdown
    .replaceAll(CLOSE + OPEN, "")
    .replace(BOLD, (whole: string, text: string, at: number, all: string) => {
      const [before, after] = [all[at - 1] ?? "\n", all[at + whole.length] ?? "\n"];
      const opens = /^[\p{L}\d]/u.test(text) || /[\s(]/.test(before);
      const closes = /[\p{L}\d]$/u.test(text) || /[\s.,:;)]/.test(after);
      const looksLikeHeading = after === "\n" && /(^|\n) *$/.test(all.slice(Math.max(0, at - 12), at));
      const isSafe = opens && closes && text === text.trim() && !text.includes("\n");
      return isSafe && (!looksLikeHeading || text.endsWith(":")) ? `**${text}**` : text;
    })
    .replace(/[\uE000\uE001]/g, "");
}

function escaped(text: string): string {
  const words = text.split(ADDRESS).map((part, index) => {
    if (index % 2 === 1) return part.startsWith("http") ? `<${part}>` : codeSpan(part);
    return part.replace(/[\\`*[\]~$]|<(?=\S)|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&");
  });
  return words
    .join("")
    .replace(/^( *)([#>=]|[-+](?=[ -]|$))/, "$1\\$2")
    .replace(/^( *\d+)([.)] )/, "$1\\$2");
}

function fenceFor(text: string, shortest: number): string {
  return "`".repeat(Math.max(shortest, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}

function codeSpan(written: string): string {
  const text = written.replaceAll("\n", " ").trim();
  const [fence, pad] = [fenceFor(text, 1), /^`|`$/.test(text) ? " " : ""];
  return text && `${fence}${pad}${text}${pad}${fence}`;
}

function codeBlock(node: Element): string {
  const text = (node.textContent ?? "").replace(/^\s*\n/, "").trimEnd();
  const fence = fenceFor(text, 3);
  const images = Array.from(node.querySelectorAll("img"), image);
  return block([text && `${fence}text\n${text}\n${fence}`, ...images].join("\n\n"));
}

function block(text: string): string {
  return `\n\n${text.trim()}\n\n`;
}

function addressOf(written: string | null): string | undefined {
  const url = written && !written.startsWith("#") ? URL.parse(written, SITE) : null;
  return url?.protocol.startsWith("http") ? url.href.replaceAll("(", "%28").replaceAll(")", "%29") : undefined;
}

function image(node: Element): string {
  const address = addressOf(node.getAttribute("src"));
  const description = node.getAttribute("alt")?.replace(/\s+/g, " ").trim() || "Figure";
  return address ? `![${escaped(description)}](${address})` : "";
}

function link(content: string, node: Element): string {
  const address = addressOf(node.getAttribute("href"));
  const text = content.trim();
  if (!address || !text || /<http/.test(text)) return content;
  return /^\W*(click here|here|link|more)\W*$/i.test(text) ? `${text} (<${address}>)` : `[${text}](${address})`;
}

function listItem(content: string, node: Element): string {
  const items = Array.from(node.parentNode?.children ?? []).filter(({ nodeName }) => nodeName === "LI");
  const marker = node.parentNode?.nodeName === "OL" ? `${items.indexOf(node) + 1}. ` : "- ";
  const text = content.trim().replaceAll("\n", `\n${" ".repeat(marker.length)}`);
  return `${marker}${text}\n${text.includes("```") ? "\n" : ""}`;
}

function list(content: string, node: Element): string {
  const parent = node.parentNode?.nodeName;
  if (parent === "UL" || parent === "OL")
    return `${content.trimEnd().replace(/^/gm, parent === "UL" ? "  " : "   ")}\n`;
  return block(content);
}

function table(node: Element): string {
  const cellOf = (cell: Element): string =>
    converter.turndown(Reflect.get(cell, "innerHTML")).replace(/\s+/g, " ").replaceAll("|", "\\|");
  const rows = Array.from(node.querySelectorAll("tr"), (row) => Array.from(row.children, cellOf));
  const columns = Array.from({ length: Math.max(0, ...rows.map((row) => row.length)) }, () => "---");
  const lineOf = (row: string[]): string => `|${columns.map((_, at) => (row[at] ? ` ${row[at]} |` : " |")).join("")}`;
  return columns.length === 0 ? "" : block(rows.toSpliced(1, 0, columns).map(lineOf).join("\n"));
}

function paragraph(content: string, node: Element): string {
  const section = SECTION.exec(node.textContent?.trim() ?? "")?.[1];
  if (!section) return block(content);
  return block([`## ${section.trim()}`, ...Array.from(node.querySelectorAll("img"), image)].join("\n\n"));
}

function heading(node: Element): string {
  const text = escaped(node.textContent?.trim() ?? "").replace(/[:.]$/, "");
  const [anchor] = Array.from(node.querySelectorAll("a"));
  const linked = anchor && anchor.textContent?.trim() === node.textContent?.trim() ? link(text, anchor) : text;
  return block(`${node.nodeName === "H1" ? "#" : "##"} ${linked}`);
}

const RULES: Record<string, (content: string, node: Element) => string> = {
  // Folded parts keep their tags, by which hints are found.
  details: (content) => block(`<details>\n\n${content.trim()}\n\n</details>`),
  summary: (_, node) => block(`<summary>${escaped(node.textContent?.trim() ?? "")}</summary>`),
  "em i": (content) => content,
  "strong b": (content) => (content.trim() ? OPEN + content.replace(/[\uE000\uE001]/g, "") + CLOSE : ""),
  "s del strike": (content) => `~~${content}~~`,
  "code tt kbd": (_, node) => codeSpan(node.textContent ?? ""),
  "h1 h2 h3 h4 h5 h6": (_, node) => heading(node),
  blockquote: block,
  "ul ol": list,
  li: listItem,
  p: paragraph,
  a: link,
  br: () => "\n\n",
  pre: (_, node) => codeBlock(node),
  img: (_, node) => image(node),
  table: (_, node) => table(node),
};

const converter = new TurndownService({ hr: "---", preformattedCode: true });
converter.escape = escaped;
// Two code spans that touch would read as one with backticks inside.
const touchesCode = (node: object): boolean => Reflect.get(node, "previousSibling")?.nodeName === "CODE";
for (const [tags, replace] of Object.entries(RULES)) {
  converter.addRule(tags, {
    filter: (node) => tags.split(" ").includes(node.nodeName.toLowerCase()),
    replacement: (content, node) =>
      (node.nodeName === "CODE" && touchesCode(node) ? " " : "") + replace(content, node as unknown as Element),
  });
}
