// A post-mortem says how deep its solution was verified, in a form that the index and a later batch can read.

import { readIfThere } from "../../../enforcer/disk.ts";
import { LANGUAGE_NAMES, type LanguageName } from "../../../languages/registry.ts";
import { type Depth, depthSchema } from "../judge/verification.ts";
import { postMortemIn } from "../problem/layout.ts";

export type Verified = Depth | "none";

const MARK = /^<!-- tdd-pair depth: (\w+) -->\r?$/gm;

/** The code beside such a post-mortem is no solution. */
export const GAVE_UP_MARK = "<!-- tdd-pair: not solved -->";

/** The texts of those that the folder has. */
export function postMortemsIn(root: string, dir: string, languages: LanguageName[] = LANGUAGE_NAMES): string[] {
  return languages.flatMap((language) => readIfThere(root, postMortemIn(dir, language)) ?? []);
}

/** Without a language, whether each attempt in the folder was. */
export function isGivenUp(root: string, dir: string, language?: LanguageName): boolean {
  const texts = postMortemsIn(root, dir, language && [language]);
  return texts.length > 0 && texts.every((text) => text.includes(GAVE_UP_MARK));
}

export function withDepthMark(postMortem: string, depth: Depth | undefined): string {
  return `${postMortem.replace(MARK, "").trimEnd()}\n\n<!-- tdd-pair depth: ${depth ?? "none"} -->\n`;
}

export function withoutMarks(postMortem: string): string {
  return postMortem.replace(MARK, "").replaceAll(GAVE_UP_MARK, "");
}

/** Undefined for a post-mortem that does not say. */
export function depthMarkIn(postMortem: string): Verified | undefined {
  const mark = [...postMortem.matchAll(MARK)].at(-1)?.[1];
  return mark === "none" ? mark : depthSchema.safeParse(mark).data;
}

/** What holds for all of a folder's solutions: the least depth that a post-mortem states. */
export function depthOfFolder(root: string, dir: string): Verified | undefined {
  const marks = postMortemsIn(root, dir).map(depthMarkIn);
  return (["none", "small", "full"] as const).find((depth) => marks.includes(depth));
}
