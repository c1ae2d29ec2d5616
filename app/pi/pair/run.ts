import { realpathSync } from "node:fs";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { UserError } from "../../../enforcer/errors.ts";
import { resolveToolPath } from "../../../enforcer/locks/paths.ts";
import { loadProblem } from "../../../orchestrator/problem/load.ts";
import { type RunOptions, resumeSession, solveProblem } from "../../../orchestrator/run.ts";
import { Journal } from "../../../orchestrator/session/journal.ts";
import { loadSettings } from "../../../orchestrator/session/settings.ts";
import type { Summary } from "../../../orchestrator/session/summary.ts";
import { liveOwner } from "../../../orchestrator/session/workspace-lock.ts";
import { hostModels } from "../../../roles/models.ts";
import { describeEvent, describeState, describeSummary, line, statusLine } from "../../view/lines.ts";
import { chooseProblem } from "./choose-problem.ts";
import { displayFor } from "./display.ts";

function runOptions(pi: ExtensionAPI, ctx: ExtensionContext, signal: AbortSignal): RunOptions {
  const root = realpathSync(ctx.cwd);
  const display = displayFor(pi, ctx);
  const settings = loadSettings(root);
  const models = hostModels(ctx);
  return {
    root,
    settings,
    signal,
    models: (name) => models(name ?? settings.model),
    onUsage: ({ provider, id }, usage) => pi.appendUsage({ kind: "tdd-pair", provider, model: id, usage }),
    onEvent(event, state) {
      const described = describeEvent(event, state);
      // The panel already says who is working.
      if (described && event.type !== "turn-started") display.print(described);
      display.setPanel([line("plain", `tdd-pair · ${statusLine(state)} · Esc stops`)]);
    },
  };
}

async function start(pi: ExtensionAPI, ctx: ExtensionContext, request: string, options: RunOptions): Promise<Summary> {
  const { root, signal } = options;
  if (request === "resume" || (request === "" && Journal.unfinished(root))) return resumeSession(options);
  if (request === "-") throw new UserError("No problem is named.", "Use /tdd-pair <file, URL, slug or number>.");
  const named = request.replace(/^(@?)(["'])(.*)\2$/, "$1$3") || (await chooseProblem(ctx, root, signal));
  // Only pi's own spellings of a path are resolved here, so that a slug stays a slug.
  const source = /^[@~]|^file:/.test(named) ? resolveToolPath(root, named) : named;
  const problem = await loadProblem(source, { cwd: root, signal });
  if (problem.warnings) displayFor(pi, ctx).print(...problem.warnings.map((warning) => line("warning", warning)));
  return solveProblem(problem, options);
}

/** Runs a session on pi's current model, and says whether it ended solved. */
export async function runPair(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  request: string,
  signal: AbortSignal,
): Promise<boolean> {
  const summary = await start(pi, ctx, request, runOptions(pi, ctx, signal));
  displayFor(pi, ctx).print(...describeSummary(summary, "/tdd-pair resume"));
  return summary.status === "solved";
}

export function showStatus(pi: ExtensionAPI, ctx: ExtensionContext): void {
  const state = Journal.current(ctx.cwd)?.state;
  const lines = state
    ? describeState(state, liveOwner(ctx.cwd) !== undefined)
    : [line("plain", "This workspace has no session.")];
  displayFor(pi, ctx).print(...lines);
}
