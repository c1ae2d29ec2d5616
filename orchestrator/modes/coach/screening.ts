import type { Coaching } from "./files.ts";
import { type Allowance, leakIn } from "./leaks.ts";

/** Why the Coach's words must not be shown to the learner. The reason goes to the Coach only. */
export async function whyWithheld(
  _exercise: Coaching,
  words: string,
  allowance: Allowance,
): Promise<string | undefined> {
  return leakIn(words, allowance);
}
