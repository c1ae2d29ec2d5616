// Reading problems and judging solutions. None of it needs a model.

import { UserError } from "../enforcer/errors.ts";
import { lazily } from "../enforcer/lazy.ts";
import type { CheckAllOptions, WorkspaceResult } from "../orchestrator/batch/check-all.ts";
import type { CheckResult } from "../orchestrator/exercise/judge/check.ts";
import { loadProblem } from "../orchestrator/exercise/problem/load.ts";
import { type Problem, problemSchema } from "../orchestrator/exercise/problem/problem.ts";
import type { CheckOptions, ProblemSource, ReadOptions } from "./index.js";
import { openWorkspace } from "./workspace.ts";

export type { SolutionResult } from "../orchestrator/batch/check-all.ts";
export { withPlansListed } from "../orchestrator/batch/sources.ts";
export type { CheckResult } from "../orchestrator/exercise/judge/check.ts";
export { describeCall, describeValue } from "../orchestrator/exercise/judge/describe.ts";
export { describePassed } from "../orchestrator/exercise/judge/verification.ts";
export { type Layout, layoutOf, problemFolders } from "../orchestrator/exercise/problem/layout.ts";
export { sourceOf } from "../orchestrator/exercise/problem/leetcode/reference.ts";
export {
  describeSuggestion,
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

/** `readProblem`, with the solution's signature where the statement has none. */
export async function readProblemFor(
  source: ProblemSource,
  solutionFile: string,
  signal?: AbortSignal,
): Promise<Problem> {
  if (typeof source !== "string") return readProblem(source);
  const { loadProblemFor } = await lazily(() => import("../orchestrator/exercise/judge/check.ts"));
  return loadProblemFor(source, solutionFile, { cwd: process.cwd(), signal });
}

export async function check(
  source: ProblemSource,
  solutionFile: string,
  options: CheckOptions = {},
): Promise<CheckResult> {
  const { checkFile } = await lazily(() => import("../orchestrator/exercise/judge/check.ts"));
  return checkFile(await readProblemFor(source, solutionFile, options.signal), solutionFile, options);
}

export async function checkAll({ dir, ...options }: CheckAllOptions & { dir?: string } = {}): Promise<WorkspaceResult> {
  const { checkWorkspace } = await lazily(() => import("../orchestrator/batch/check-all.ts"));
  return checkWorkspace(await openWorkspace(dir), options);
}
