// The problems that come with tdd-pair, in `track/`.
import type { Problem } from "./problem.ts";

export interface TrackProblem {
  problem: Problem;
  /** As `patternsIn` names it. It is the problem's first topic. */
  pattern: string;
}

/** In the order in which they are best done: by difficulty, then by number. */
export function trackProblems(): TrackProblem[] {
  return [];
}
