import { loadProblem } from "../../../orchestrator/problem/load.ts";
import { resumeSession, solveProblem, unfinishedSession } from "../../../orchestrator/run.ts";
import type { SessionFlags, SolveFlags } from "../flags.ts";
import { withSessionOptions } from "../session-options.ts";
import { showSummary } from "../show-session.ts";
import { workspaceOf } from "../workspace.ts";
import { batch } from "./batch.ts";

export async function solve(sources: string[], flags: SolveFlags): Promise<number> {
  if (sources.length > 1 || flags.list !== undefined || flags.shard !== undefined) return batch(sources, flags);
  const source = sources[0] ?? (await (await import("../choose-problem.ts")).chooseProblem(workspaceOf(flags), flags));
  const problem = await loadProblem(source, { cwd: process.cwd() });
  return withSessionOptions(flags, async (options, terminal) =>
    showSummary(terminal, await solveProblem(problem, options), flags),
  );
}

export function resume(flags: SessionFlags): Promise<number> {
  // Checked first, so that no model is started for nothing.
  unfinishedSession(workspaceOf(flags));
  return withSessionOptions(flags, async (options, terminal) =>
    showSummary(terminal, await resumeSession(options), flags),
  );
}
