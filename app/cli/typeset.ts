// Markdown and word wrapping, for what a learner reads.
import { styleText } from "node:util";
import { setCapabilities, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { Line } from "../view/line.ts";
import { markdownComponent } from "../view/markdown.ts";

/** Whatever reads a pipe does its own wrapping. */
const UNWRAPPED = 10_000;

// A link shows its address, which a model's words could otherwise hide.
setCapabilities({ images: null, trueColor: false, hyperlinks: false });

function renderMarkdown(text: string, stream: NodeJS.WriteStream, width: number): string {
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
  }).render(width);
  return rows.map((row) => row.trimEnd()).join("\n");
}

/** Breaks lines between words, and continues each at its own indentation. A pipe gets them whole. */
export function wrap(text: string, { isTTY, columns }: NodeJS.WriteStream): string {
  if (!isTTY || !columns) return text;
  return text.replace(/^( *)(.+)$/gm, (whole, indent: string, rest: string) =>
    indent.length >= columns
      ? whole
      : wrapTextWithAnsi(rest, columns - indent.length)
          .map((row) => indent + row)
          .join("\n"),
  );
}

export function typeset({ text, isMarkdown }: Line, stream: NodeJS.WriteStream): string {
  return isMarkdown ? renderMarkdown(text, stream, (stream.isTTY && stream.columns) || UNWRAPPED) : wrap(text, stream);
}
