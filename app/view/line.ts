import { stripVTControlCharacters } from "node:util";
import { firstLine } from "../../api/basics.ts";

export type Tone = "plain" | "quiet" | "good" | "bad" | "warning" | "prompt";

export interface Line {
  tone: Tone;
  text: string;
  isMarkdown?: boolean;
}

/** Models' and users' text must not steer the terminal. */
export function line(tone: Tone, text: string): Line {
  return { tone, text: stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "") };
}

export function markdown(text: string): Line {
  return { ...line("plain", text), isMarkdown: true };
}

export function gist(text: string): string {
  return firstLine(text).slice(0, 240);
}
