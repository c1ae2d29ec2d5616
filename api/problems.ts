// Reading problems and judging solutions. None of it needs a model.

import { UserError } from "../enforcer/errors.ts";
import { lazily } from "../enforcer/lazy.ts";
import type { CheckResult } from "../orchestrator/exercise/judge/check.ts";
import { loadProblem } from "../orchestrator/exercise/problem/load.ts";
import { type Problem, problemSchema } from "../orchestrator/exercise/problem/problem.ts";
import type { CheckOptions, ProblemSource, ReadOptions } from "./index.js";

export type { CheckResult } from "../orchestrator/exercise/judge/check.ts";
export { describeCall, describeValue } from "../orchestrator/exercise/judge/describe.ts";
export { type Layout, layoutOf, problemFolders } from "../orchestrator/exercise/problem/layout.ts";
export {
  describeSuggestion,
  sourceOf,
  suggestProblems,
  type Wishes,
} from "../orchestrator/exercise/problem/leetcode/suggest.ts";
export { loadEach } from "../orchestrator/exercise/problem/load-each.ts";
export type { Problem };

export async function readProblem(
  source: ProblemSource,
  { cwd = process.cwd(), signal }: ReadOptions = {},
): Promise<Problem> {
  if (typeof source === "string") return loadProblem(source, { cwd, signal });
  const { data, error } = problemSchema.safeParse(source);
  if (data) return data;
  const [issue] = error.issues;
  const cause = `That is not a problem (${issue?.path.join(".") || "top level"}: ${issue?.message}).`;
  throw new UserError(cause, "Give a file's path, a LeetCode URL, slug or number, or what readProblem returned.");
}

export async function check(
  source: ProblemSource,
  solutionFile: string,
  options: CheckOptions = {},
): Promise<CheckResult> {
  const { checkFile } = await lazily(() => import("../orchestrator/exercise/judge/check.ts"));
  return checkFile(await readProblem(source, options), solutionFile, options);
}
