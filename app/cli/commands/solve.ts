import { existsSync } from "node:fs";
import { UserError } from "../../../enforcer/errors.ts";
import { withEarlyVitest } from "../../../enforcer/runners/warm-vitest/early.ts";
import { loadProblem } from "../../../orchestrator/problem/load.ts";
import type { Problem } from "../../../orchestrator/problem/problem.ts";
import type { RunOptions } from "../../../orchestrator/run.ts";
import { line } from "../../view/lines.ts";
import type { SolveFlags } from "../flags.ts";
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
  // Vitest starts on another core while pi loads. A folder that is yet to be made has to wait.
  const start = (): Promise<number> => runSession(problem, flags);
  return existsSync(flags.dir ?? ".") ? withEarlyVitest(workspaceOf(flags), start) : start();
}

async function runSession(problem: Problem, flags: SolveFlags): Promise<number> {
  const coached = flags.mode === "coach";
  const { solveProblem } = await import("../../../orchestrator/run.ts");
  const { withSessionOptions } = await import("../session-options.ts");
  async function work(options: RunOptions, terminal: Terminal): Promise<number> {
    terminal.print(...(problem.warnings ?? []).map((warning) => line("warning", warning)));
    return showSummary(terminal, await solveProblem(problem, options, coached ? "coach" : "solve"), flags);
  }
  return withSessionOptions(flags, work, coached);
}
