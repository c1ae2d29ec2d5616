// This loads pi's terminal library, so the command line imports it only for a learner's session.
import { type Component, Markdown, type MarkdownTheme } from "@earendil-works/pi-tui";

/** Markdown reads `n*m*k` and `2**n + 2**m` as emphasis, so such stars pass through it as a private character. */
const OPERATOR = /(?<=[\w)\]])\*{1,2}(?=[\w([])/g;
const STAND_IN = "\uf8f0";

export function markdownComponent(text: string, theme: MarkdownTheme, padding = 0): Component {
  const source = text.replace(OPERATOR, (stars) => STAND_IN.repeat(stars.length));
  const options = { preserveOrderedListMarkers: true, preserveBackslashEscapes: true };
  const markdown = new Markdown(source, padding, 0, theme, undefined, options);
  return {
    render: (width) => markdown.render(width).map((row) => row.replaceAll(STAND_IN, "*")),
    invalidate: () => markdown.invalidate(),
  };
}
