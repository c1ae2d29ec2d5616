// This loads pi's terminal library, so the command line imports it only where a person reads prose.
import { type Component, Markdown, type MarkdownTheme } from "@earendil-works/pi-tui";

/** Markdown reads `n*m*k`, `2**n + 2**m` and `__proto__` as emphasis, so such marks pass through it as private characters. */
const OPERATOR = /(?<=[\w)\]])\*{1,2}(?=[\w([])/g;
const DUNDER = /\b__\w+__\b/g;
const [STAR, UNDERSCORE] = ["\uf8f0", "\uf8f1"];

export function markdownComponent(text: string, theme: MarkdownTheme, padding = 0): Component {
  const source = text
    .replace(OPERATOR, (stars) => STAR.repeat(stars.length))
    .replace(DUNDER, (name) => name.replaceAll("_", UNDERSCORE));
  const options = { preserveOrderedListMarkers: true, preserveBackslashEscapes: true };
  const markdown = new Markdown(source, padding, 0, theme, undefined, options);
  return {
    render: (width) => markdown.render(width).map((row) => row.replaceAll(STAR, "*").replaceAll(UNDERSCORE, "_")),
    invalidate: () => markdown.invalidate(),
  };
}
