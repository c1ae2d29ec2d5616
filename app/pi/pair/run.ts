import { realpathSync } from "node:fs";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { UserError } from "../../../enforcer/errors.ts";
import { resolveToolPath } from "../../../enforcer/locks/paths.ts";
import { Journal } from "../../../orchestrator/engine/journal.ts";
import { type RunOptions, resumeSession, solveProblem, unfinishedSession } from "../../../orchestrator/engine/run.ts";
import { loadSettings } from "../../../orchestrator/engine/settings.ts";
import type { Summary } from "../../../orchestrator/engine/summary.ts";
import { liveOwner } from "../../../orchestrator/engine/workspace-lock.ts";
import { loadProblem } from "../../../orchestrator/exercise/problem/load.ts";
import { hostModels } from "../../../roles/models.ts";
import type { LineQueue } from "../../view/line-queue.ts";
import { describeEvent, describeState, describeSummary, line, statusLine } from "../../view/lines.ts";
import { chooseProblem } from "./choose-problem.ts";
import { displayFor } from "./display.ts";
import { editorLearner } from "./learner.ts";

/** A session's hold on the running pi. */
export interface Connection {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  signal: AbortSignal;
  /** From this call on, what the user types goes to the session. */
  takeInput(): LineQueue;
}

const MODE = /(?:^|\s)--mode[= ](\S*)/;
const PULL_REQUEST = /(?:^|\s)--pr(?=\s|$)/;

export function runOptions({ pi, ctx, signal, takeInput }: Connection, coached = false): RunOptions {
  const root = realpathSync(ctx.cwd);
  const display = displayFor(pi, ctx);
  const settings = loadSettings(root);
  const models = hostModels(ctx);
  return {
    root,
    settings,
    signal,
    learner: coached ? editorLearner(display, takeInput()) : undefined,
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

async function start(connection: Connection, request: string): Promise<Summary> {
  const { pi, ctx, signal } = connection;
  const root = realpathSync(ctx.cwd);
  const mode = MODE.exec(request)?.[1]?.toLowerCase() ?? "solve";
  if (!["solve", "auto", "coach"].includes(mode))
    throw new UserError(`"${mode}" is not a mode.`, "Use --mode=coach, or leave it out.");
  const finish = { pullRequest: PULL_REQUEST.test(request) || undefined };
  const words = request.replace(MODE, "").replace(PULL_REQUEST, "").trim();
  if (words === "resume" || (request === "" && Journal.unfinished(root))) {
    const coached = unfinishedSession(root).state.start.subject.kind === "coach";
    return resumeSession({ ...runOptions(connection, coached), finish });
  }
  if (words === "-") throw new UserError("No problem is named.", "Use /tdd-pair <file, URL, slug or number>.");
  const named = words.replace(/^(@?)(["'])(.*)\2$/, "$1$3") || (await chooseProblem(ctx, root, signal));
  // Only pi's own spellings of a path are resolved here, so that a slug stays a slug.
  const source = /^[@~]|^file:/.test(named) ? resolveToolPath(root, named) : named;
  const problem = await loadProblem(source, { cwd: root, signal });
  if (problem.warnings) displayFor(pi, ctx).print(...problem.warnings.map((warning) => line("warning", warning)));
  return solveProblem(
    problem,
    { ...runOptions(connection, mode === "coach"), finish },
    mode === "coach" ? "coach" : "solve",
  );
}

/** Prints a session's outcome, and says whether it was solved. */
export function showOutcome({ pi, ctx }: Connection, summary: Summary): boolean {
  displayFor(pi, ctx).print(...describeSummary(summary, "/tdd-pair resume"));
  return summary.status === "solved";
}

export async function runPair(connection: Connection, request: string): Promise<boolean> {
  return showOutcome(connection, await start(connection, request));
}

export function showStatus(pi: ExtensionAPI, ctx: ExtensionContext): void {
  const state = Journal.current(ctx.cwd)?.state;
  const lines = state
    ? describeState(state, liveOwner(ctx.cwd) !== undefined)
    : [line("plain", "This workspace has no session.")];
  displayFor(pi, ctx).print(...lines);
}
