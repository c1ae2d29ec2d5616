// What a learner reads alike in a terminal and on a page.
import type { Depth } from "../exercise/judge/verification.ts";

/** What goes before `tdd-pair` in a command: a slash in pi. */
export type Prefix = "" | "/";

export const UNANSWERED = "That question stays unanswered.";

const DEPTHS: Record<Depth, string> = {
  small: "The answers matched a separate solution's, on small inputs only.",
  full: "The answers matched a separate solution's, from small inputs to the largest allowed.",
};

/** Why there was no oracle is in the Verifier's words, which a learner is not shown. */
export function solvedInPlainWords(depth: Depth | undefined): { verdict: string; why: string } {
  if (depth) return { verdict: "Solved and verified", why: DEPTHS[depth] };
  const why = "The code passes its tests, but is not verified against a separate solution.";
  return { verdict: "Solved, not verified", why };
}
