import { UserError, workspaceAt } from "../../../api/basics.ts";
import { readProblem } from "../../../api/problems.ts";
import { isLearnerMode, languageNamed, openWorkspace, resumesLearner } from "../../../api/reports.ts";
import { coach, fix, practice, resume, solve } from "../../../api/sessions.ts";
import { line } from "../../view/line.ts";
import type { FixFlags, SessionFlags, SolveFlags } from "../flags.ts";
import { runAndShow } from "../session-options.ts";
import { Terminal } from "../terminal.ts";

export async function solveCommand(sources: string[], flags: SolveFlags): Promise<number> {
  // A mistyped one is reported before a problem is chosen or fetched.
  languageNamed(flags.language);
  const hasLearner = isLearnerMode(flags.mode);
  const isBatch = sources.length > 1 || flags.list !== undefined || flags.shard !== undefined;
  if (hasLearner && (isBatch || sources[0] === "-")) {
    throw new UserError(
      `${flags.mode === "coach" ? "Coach" : "Practice"} mode takes one problem, and reads your answers from standard input.`,
      "Name one file, URL, slug or number.",
    );
  }
  if (flags.mode === "practice" && sources.length === 0) return (await import("./next.ts")).next(flags);
  if (isBatch) return (await import("./batch.ts")).batch(sources, flags);
  const source =
    sources[0] ?? (await (await import("../choose-problem.ts")).chooseProblem(workspaceAt(flags.dir), flags));
  const problem = await readProblem(source);
  new Terminal(flags.json).print(...(problem.warnings ?? []).map((warning) => line("warning", warning)));
  return runAndShow(
    flags,
    (options) =>
      (isLearnerMode(flags.mode) ? { coach, practice }[flags.mode] : solve)(problem, {
        ...options,
        problemFile: source,
      }),
    hasLearner,
  );
}

export function fixCommand(problem: string, flags: FixFlags): Promise<number> {
  return runAndShow(flags, (options) => fix(problem, flags, options));
}

export async function resumeCommand(flags: SessionFlags & { say?: string }): Promise<number> {
  return runAndShow(
    flags,
    (options) => resume({ ...options, say: flags.say }),
    resumesLearner(await openWorkspace(flags.dir)),
  );
}
