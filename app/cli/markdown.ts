import { stripVTControlCharacters, styleText } from "node:util";
import { markdownComponent } from "../view/markdown.ts";

/** Whatever reads a pipe does its own wrapping. */
const UNWRAPPED = 10_000;

export function renderMarkdown(text: string, stream: NodeJS.WriteStream): string {
  const style =
    (format: Parameters<typeof styleText>[0]) =>
    (part: string): string =>
      styleText(format, part, { stream });
  const same = (part: string): string => part;
  const hasColour = style("bold")("text") !== "text";
  const rows = markdownComponent(text, {
    ...{ heading: style("bold"), bold: style("bold"), italic: style("italic"), underline: style("underline") },
    ...{ link: same, linkUrl: style("dim"), quote: same, quoteBorder: style("dim"), hr: style("dim") },
    ...{ codeBlock: style("yellow"), codeBlockBorder: style("dim"), codeBlockIndent: "", listBullet: same },
    // Without colour, only their marks set these apart from the prose.
    code: hasColour ? style("yellow") : (part) => `\`${part}\``,
    strikethrough: hasColour ? style("strikethrough") : (part) => `~~${part}~~`,
  }).render((stream.isTTY && stream.columns) || UNWRAPPED);
  const rendered = rows.map((row) => row.trimEnd()).join("\n");
  return stream.isTTY ? rendered : stripVTControlCharacters(rendered);
}
