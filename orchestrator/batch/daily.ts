// A batch is resumed by running it again, and by then LeetCode may have another daily problem.

import { join } from "node:path";
import { readIfThere, writeAtomically } from "../../enforcer/disk.ts";
import { stateFolder } from "../../enforcer/state-folder.ts";
import type { LanguageName } from "../../languages/registry.ts";
import { DAILY } from "../exercise/problem/leetcode/reference.ts";
import { type LoadOptions, loadProblem } from "../exercise/problem/load.ts";
import type { Problem } from "../exercise/problem/problem.ts";
import { worktreeOf } from "./worktrees.ts";

/** Holds the last daily problem's worktree, and on a second line its address. */
const LAST_DAILY = "batch-daily";

/** `daily` stays the same problem for as long as its worktree is among the `unfinished`. */
export async function loadForBatch(
  source: string,
  { root, cwd, signal, language }: LoadOptions & { root: string; language: LanguageName },
  unfinished: Set<string | undefined>,
): Promise<Problem> {
  if (source !== DAILY || readIfThere(cwd, source) !== undefined) return loadProblem(source, { cwd, signal });
  const [worktree, url] = readIfThere(stateFolder(root), LAST_DAILY)?.split("\n") ?? [];
  const problem = await loadProblem(url && unfinished.has(worktree) ? url : source, { cwd, signal });
  writeAtomically(join(stateFolder(root), LAST_DAILY), `${worktreeOf(problem, language)}\n${problem.url}`);
  return problem;
}
