import { existsSync } from "node:fs";
import { loadProblem } from "../problem/load.ts";
import { type Problem, problemSchema } from "../problem/problem.ts";
import type { ExerciseState } from "./state.ts";

function essenceOf({ number, title, difficulty, statement, examples, signature }: Problem, format: number): string {
  // Format 1 spelled signatures in another way.
  return JSON.stringify([number, title, difficulty, statement.split(/\s+/), examples, format > 1 && signature]);
}

/** `format` is that of the journal which holds `stored`. */
export function isCorrected(stored: Problem, given: Problem, format: number): boolean {
  return essenceOf(stored, format) !== essenceOf(given, format);
}

/** For `resume`, which is given no problem. */
export async function correctionNotice(
  { file, problem, start }: ExerciseState,
  root: string,
): Promise<string | undefined> {
  const now = file && existsSync(file) ? await loadProblem(file, { cwd: root }).catch(() => undefined) : undefined;
  if (!now || !isCorrected(problem, problemSchema.parse(now), start.format)) return undefined;
  return `The problem's file has changed, and this session keeps the old text. To start afresh: tdd-pair abandon`;
}
