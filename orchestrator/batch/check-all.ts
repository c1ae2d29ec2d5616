// Judges every solution of a workspace again.

import { join } from "node:path";
import { readIfThere } from "../../enforcer/disk.ts";
import { UserError } from "../../enforcer/errors.ts";
import { languageOfFile } from "../../languages/registry.ts";
import { findUnfinished } from "../engine/stored-sessions.ts";
import { type CheckResult, checkFile, loadProblemFor } from "../exercise/judge/check.ts";
import { listProblemFolders, type ProblemFolder, postMortemIn, solutionsIn } from "../exercise/problem/layout.ts";
import type { Problem } from "../exercise/problem/problem.ts";
import { languageOf } from "../exercise/session/language.ts";
import { depthMarkIn, isGivenUp } from "../exercise/wrap-up/depth-mark.ts";

export interface SolutionResult extends CheckResult {
  /** Relative to the workspace. */
  file: string;
  /** Right, and verified as deeply as its post-mortem says. */
  holds: boolean;
  /** Why it was not judged, or what its post-mortem claims in vain. */
  reason?: string;
}

export interface WorkspaceResult {
  status: "right" | "wrong";
  solutions: SolutionResult[];
  skipped: { dir: string; reason: string }[];
}

export interface CheckAllOptions {
  signal?: AbortSignal;
  onResult?(result: SolutionResult, problem?: Problem): void;
}

const DEPTHS = [undefined, "none", "small", "full"];

function withClaim(root: string, dir: string, file: string, result: CheckResult): SolutionResult {
  const claimed = depthMarkIn(readIfThere(root, postMortemIn(dir, languageOfFile(file))) ?? "");
  const reached = result.verification?.status === "passed" ? result.verification.depth : "none";
  const isShort = result.status === "right" && DEPTHS.indexOf(reached) < DEPTHS.indexOf(claimed);
  const reason = isShort ? `Its post-mortem says that it is verified at depth ${claimed}.` : undefined;
  return { file, ...result, holds: result.status === "right" && !isShort, reason };
}

async function checkOne(
  root: string,
  { dir }: ProblemFolder,
  file: string,
  signal?: AbortSignal,
): Promise<[SolutionResult, Problem?]> {
  try {
    const problem = await loadProblemFor(`${dir}/README.md`, join(root, file), { cwd: root, signal });
    return [withClaim(root, dir, file, await checkFile(problem, join(root, file), { signal })), problem];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [{ file, status: "unjudged", verified: false, examples: [], holds: false, reason: error.message }];
  }
}

/** Why a file is no solution to judge, if it is not. */
function whyUnsolved(root: string, dir: string, file: string): string | undefined {
  const language = languageOfFile(file);
  if (findUnfinished(root, (start) => start.dir === dir && !start.subject.fix && languageOf(start) === language))
    return "Its session is unfinished.";
  return isGivenUp(root, dir, language) ? "It is an attempt that was given up." : undefined;
}

export async function checkWorkspace(root: string, { signal, onResult }: CheckAllOptions): Promise<WorkspaceResult> {
  const folders = listProblemFolders(root);
  if (folders.length === 0) {
    throw new UserError(`${root} has no problem folders under leetcode/.`, "Give the workspace with --dir.");
  }
  const solutions: SolutionResult[] = [];
  const skipped: WorkspaceResult["skipped"] = [];
  for (const folder of folders) {
    const { dir, slug } = folder;
    const found = solutionsIn(root, dir, slug);
    const files = found.filter((file) => !whyUnsolved(root, dir, file));
    if (files.length === 0)
      skipped.push({ dir, reason: (found[0] && whyUnsolved(root, dir, found[0])) ?? "It has no solution." });
    for (const file of files) {
      const [result, problem] = await checkOne(root, folder, file, signal);
      solutions.push(result);
      onResult?.(result, problem);
    }
  }
  return { status: solutions.every(({ holds }) => holds) ? "right" : "wrong", solutions, skipped };
}
