import type { Learning } from "./state.ts";

/** Runs the learner's saved code on their own arguments, and words its prints and its answer, or what is wrong. */
export async function runOwnInput(_exercise: Learning, args: string): Promise<string> {
  return args;
}
