import {
  type ExtensionAPI,
  type ExtensionContext,
  getMarkdownTheme,
  type ThemeColor,
} from "@earendil-works/pi-coding-agent";
import { Container, Text } from "@earendil-works/pi-tui";
import type { Line, Tone } from "../../view/line.ts";
import { markdownComponent } from "../../view/markdown.ts";

const ENTRY = "tdd-pair";
const COLOURS: Record<Tone, ThemeColor> = {
  plain: "text",
  quiet: "dim",
  good: "success",
  bad: "error",
  warning: "warning",
  prompt: "accent",
};

export interface Display {
  /** Lines go to the transcript as entries, which stay out of the context of pi's own model. */
  print(...lines: Line[]): void;
  /** The live panel above the editor. */
  setPanel(lines: Line[] | undefined): void;
}

export function registerDisplay(pi: ExtensionAPI): void {
  pi.registerEntryRenderer<Line[]>(ENTRY, ({ data = [] }, _options, theme) => {
    const entry = new Container();
    for (const { tone, text, isMarkdown } of data)
      entry.addChild(
        isMarkdown ? markdownComponent(text, getMarkdownTheme(), 1) : new Text(theme.fg(COLOURS[tone], text), 1, 0),
      );
    return entry;
  });
}

export function displayFor(pi: ExtensionAPI, ctx: ExtensionContext): Display {
  return {
    print(...lines) {
      if (lines.length === 0) return;
      pi.appendEntry(ENTRY, lines);
      // Print mode shows no entries.
      if (ctx.mode === "print") console.error(lines.map(({ text }) => text).join("\n"));
    },
    setPanel(lines) {
      const paint = ({ tone, text }: Line): string =>
        ctx.mode === "tui" ? ctx.ui.theme.fg(COLOURS[tone], text) : text;
      ctx.ui.setWidget(ENTRY, lines?.map(paint));
    },
  };
}
