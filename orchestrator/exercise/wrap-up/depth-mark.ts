// A post-mortem says how deep its solution was verified, in a form that the index and a later batch can read.
import { readIfThere } from "../../../enforcer/disk.ts";
import { type Depth, depthSchema } from "../judge/verification.ts";

export type Verified = Depth | "none";

const MARK = /^<!-- tdd-pair depth: (\w+) -->\r?$/gm;

/** The code beside such a post-mortem is no solution. */
export const GAVE_UP_MARK = "<!-- tdd-pair: not solved -->";

export function isGivenUp(root: string, dir: string): boolean {
  return readIfThere(root, `${dir}/POST_MORTEM.md`)?.includes(GAVE_UP_MARK) ?? false;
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
