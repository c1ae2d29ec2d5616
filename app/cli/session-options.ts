import { existsSync, mkdirSync, readdirSync, rmdirSync } from "node:fs";
import type { RunOptions } from "../../orchestrator/engine/run.ts";
import { loadSettings } from "../../orchestrator/engine/settings.ts";
import type { SessionFlags } from "./flags.ts";
import { interruptible } from "./interrupt.ts";
import { TerminalLearner } from "./learner.ts";
import { openModels } from "./models.ts";
import { showEvents } from "./show-session.ts";
import { Terminal } from "./terminal.ts";
import { workspaceOf } from "./workspace.ts";

/** Gives `work` the workspace, settings, models and signal that the flags describe, and clears them away after it. */
export async function withSessionOptions(
  flags: SessionFlags,
  work: (options: RunOptions, terminal: Terminal) => Promise<number>,
  coached = false,
): Promise<number> {
  const newFolder = flags.dir !== undefined && !existsSync(flags.dir) ? flags.dir : undefined;
  if (newFolder) mkdirSync(newFolder, { recursive: true });
  const terminal = new Terminal(flags.json);
  try {
    const root = workspaceOf(flags);
    const settings = loadSettings(root, flags.settings);
    return await interruptible(async (signal) => {
      const { models, close } = await openModels({ root, flags, preferred: settings.model, terminal, signal });
      const learner = coached ? new TerminalLearner(terminal) : undefined;
      const onEvent = showEvents(terminal, coached ? "Ctrl-C pauses" : "Esc stops");
      try {
        return await work(
          { root, settings, models, signal, learner, onEvent, finish: { pullRequest: flags.pr } },
          terminal,
        );
      } finally {
        learner?.close();
        await close();
      }
    }, !coached);
  } finally {
    terminal.setStatus("");
    if (newFolder && readdirSync(newFolder).length === 0) rmdirSync(newFolder);
  }
}
