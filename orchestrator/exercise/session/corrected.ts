import { existsSync } from "node:fs";
import { loadProblem } from "../problem/load.ts";
import { isCorrected, problemSchema } from "../problem/problem.ts";
import type { ExerciseState } from "./state.ts";

/** For `resume`, which is given no problem. */
export async function correctionNotice(
  { file, problem, start }: ExerciseState,
  root: string,
): Promise<string | undefined> {
  const now = file && existsSync(file) ? await loadProblem(file, { cwd: root }).catch(() => undefined) : undefined;
  if (!now || !isCorrected(problem, problemSchema.parse(now), start.format)) return undefined;
  return `The problem's file has changed, and this session keeps the old text. To start afresh: tdd-pair abandon`;
}
