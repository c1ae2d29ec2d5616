import { existsSync, mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { loadProblem } from "../../../orchestrator/problem/load.ts";
import { type RunOptions, resumeSession, solveProblem, unfinishedSession } from "../../../orchestrator/run.ts";
import { loadSettings } from "../../../orchestrator/session/settings.ts";
import type { Summary } from "../../../orchestrator/session/summary.ts";
import type { SessionFlags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { openModels } from "../models.ts";
import { showEvents, showSummary } from "../show-session.ts";
import { Terminal } from "../terminal.ts";
import { workspaceOf } from "../workspace.ts";

function runSession(flags: SessionFlags, start: (options: RunOptions) => Promise<Summary>): Promise<number> {
  const root = workspaceOf(flags);
  const settings = loadSettings(root, flags.settings);
  const terminal = new Terminal(flags.json);
  return interruptible(async (signal) => {
    const { models, close } = await openModels({ root, flags, preferred: settings.model, terminal, signal });
    try {
      return showSummary(
        terminal,
        await start({ root, settings, models, signal, onEvent: showEvents(terminal) }),
        flags,
      );
    } finally {
      await close();
    }
  }).finally(() => terminal.setStatus(""));
}

export async function solve(source: string, flags: SessionFlags): Promise<number> {
  const problem = await loadProblem(source, { cwd: process.cwd() });
  const newFolder = flags.dir !== undefined && !existsSync(flags.dir) ? flags.dir : undefined;
  if (newFolder) mkdirSync(newFolder, { recursive: true });
  try {
    return await runSession(flags, (options) => solveProblem(problem, options));
  } finally {
    if (newFolder && readdirSync(newFolder).length === 0) rmdirSync(newFolder);
  }
}

export function resume(flags: SessionFlags): Promise<number> {
  // Checked first, so that no model is started for nothing.
  unfinishedSession(workspaceOf(flags));
  return runSession(flags, resumeSession);
}
