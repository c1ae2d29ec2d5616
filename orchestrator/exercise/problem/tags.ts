// A README is Markdown and HTML at once. An HTML parser would rewrite its Markdown, so elements are found by position.

/** An element, from its opening tag to the end of its closing one. A comment's name is `!--`. */
export interface Tag {
  name: string;
  attributes: Map<string, string>;
  start: number;
  end: number;
  /** Undefined if it has no closing tag. */
  inner?: { start: number; end: number };
}

/** A code block. The groups are the fence, the language and the code. */
export const FENCED = /^[ \t]*(?<fence>`{3,}|~{3,}) *(?<language>[\w+#-]*)[^`\n]*\n(?<code>[\s\S]*?)^[ \t]*\k<fence>/gm;
/** What Markdown shows as it is typed. */
export const MARKDOWN_CODE = new RegExp(`${FENCED.source}|\\\\.|(?<ticks>\`{1,3})[^\`\\n]+\\k<ticks>`);

const TAG =
  /<!--[\s\S]*?(?:-->|(?![\s\S]))|<(?<slash>\/?)(?<name>[a-zA-Z][a-zA-Z\d]*)(?<rest>(?:\s(?:"[^"]{0,9999}"|'[^']{0,9999}'|[^<>"'])*)?)\/?>/;
const ATTRIBUTE = /([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
const VOID = new Set(["br", "hr", "img", "input", "meta", "link", "wbr"]);
const IMPLIED_END = /\n\s*\n|<\/?(?:p|li|div|ul|ol|pre|td|tr|h\d|body)\b|$/gi;

/** In the order in which they open. Where `literal` matches, a tag is only text. */
export function tagsIn(text: string, literal?: RegExp): Tag[] {
  const tags: Tag[] = [];
  const open = new Map<string, Tag[]>();
  for (const match of text.matchAll(new RegExp(literal ? `${TAG.source}|${literal.source}` : TAG, "gm"))) {
    const [start, end] = [match.index, match.index + match[0].length];
    const { slash, name: written, rest = "" } = match.groups ?? {};
    // A comment that is never closed is more likely a statement's talk of one.
    if (/^<!--.*-->$/s.test(match[0])) tags.push({ name: "!--", attributes: new Map(), start, end });
    if (!written) continue;
    const name = written.toLowerCase();
    const stack = open.get(name) ?? [];
    open.set(name, stack);
    if (slash) {
      const closed = stack.pop();
      if (closed) Object.assign(closed, { inner: { start: closed.end, end: start }, end });
      continue;
    }
    const tag = { name, attributes: attributesIn(rest), start, end };
    tags.push(tag);
    if (!VOID.has(name) && !match[0].endsWith("/>")) stack.push(tag);
  }
  // A bare tag that is never closed may be a type's parameter, as in `List<Template>`.
  const unclosed = new Set([...open.values()].flat());
  const elements = tags.filter((tag) => !unclosed.has(tag) || tag.attributes.size > 0);
  for (const tag of elements.filter((one) => unclosed.has(one))) {
    IMPLIED_END.lastIndex = tag.end;
    tag.end = IMPLIED_END.exec(text)?.index ?? text.length;
  }
  return elements;
}

function attributesIn(text: string): Map<string, string> {
  const pairs = [...text.matchAll(ATTRIBUTE)];
  return new Map(pairs.map(([, name = "", ...values]) => [name.toLowerCase(), values.find(Boolean) ?? ""]));
}
