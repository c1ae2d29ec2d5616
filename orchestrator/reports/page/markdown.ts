import MarkdownIt from "markdown-it";

/** A page's own headings are above those of any text in it. */
const HEADING_SHIFT = 2;

// Raw HTML stays text. An image would be a request to a server of the writer's choice, so it is only a link.
const markdown = new MarkdownIt({ html: false }).disable("image");
markdown.validateLink = (url) => /^https?:\/\//i.test(url);

markdown.core.ruler.push("fit the page", ({ tokens }) => {
  let columns: string[] = [];
  let column = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.type === "heading_open" || token.type === "heading_close")
      token.tag = `h${Math.min(6, Number(token.tag.slice(1)) + HEADING_SHIFT)}`;
    if (token.type === "table_open") columns = [];
    if (token.type === "tr_open") column = 0;
    if (token.type === "th_open")
      columns.push(tokens[index + 1]?.children?.map(({ content }) => content).join("") ?? "");
    // On a phone a row becomes a list, where each cell needs its column's name.
    if (token.type === "td_open") token.attrSet("data-label", columns[column++] ?? "");
    for (const link of token.children ?? []) if (link.type === "link_open") link.attrSet("rel", "noreferrer");
  }
});

/** Safe HTML from anybody's message, whose line breaks are meant. */
export function htmlOf(text: string): string {
  return markdown.set({ breaks: true }).render(text);
}

/** The same for a document, whose lines are wrapped for an editor. */
export function htmlOfDocument(text: string): string {
  return markdown.set({ breaks: false }).render(text);
}

/** The same for a text that is to stand in one paragraph. */
export function htmlOfLine(text: string): string {
  return markdown.set({ breaks: true }).renderInline(text);
}
