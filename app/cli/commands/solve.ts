import { UserError } from "../../../enforcer/errors.ts";
import { type RunOptions, resumeSession, solveProblem, unfinishedSession } from "../../../orchestrator/engine/run.ts";
import { loadProblem } from "../../../orchestrator/exercise/problem/load.ts";
import { line } from "../../view/lines.ts";
import type { SessionFlags, SolveFlags } from "../flags.ts";
import { withSessionOptions } from "../session-options.ts";
import { showSummary } from "../show-session.ts";
import type { Terminal } from "../terminal.ts";
import { workspaceOf } from "../workspace.ts";

export async function solve(sources: string[], flags: SolveFlags): Promise<number> {
  const coached = flags.mode === "coach";
  const isBatch = sources.length > 1 || flags.list !== undefined || flags.shard !== undefined;
  if (coached && (isBatch || sources[0] === "-")) {
    throw new UserError(
      "Coach mode takes one problem, and reads your answers from standard input.",
      "Name one file, URL, slug or number.",
    );
  }
  if (isBatch) return (await import("./batch.ts")).batch(sources, flags);
  const source = sources[0] ?? (await (await import("../choose-problem.ts")).chooseProblem(workspaceOf(flags), flags));
  const problem = await loadProblem(source, { cwd: process.cwd() });
  async function work(options: RunOptions, terminal: Terminal): Promise<number> {
    terminal.print(...(problem.warnings ?? []).map((warning) => line("warning", warning)));
    return showSummary(terminal, await solveProblem(problem, options, coached ? "coach" : "solve"), flags);
  }
  return withSessionOptions(flags, work, coached);
}

export function resume(flags: SessionFlags): Promise<number> {
  // Found first, so that no model is started for nothing.
  const { subject } = unfinishedSession(workspaceOf(flags)).state.start;
  return withSessionOptions(
    flags,
    async (options, terminal) => showSummary(terminal, await resumeSession(options), flags),
    subject.kind === "coach",
  );
}
