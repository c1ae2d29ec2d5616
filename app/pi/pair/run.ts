import { resolve } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { abandon } from "../../../api/abandon.ts";
import { resolveToolPath, UserError } from "../../../api/basics.ts";
import type { Plan } from "../../../api/prepare.ts";
import { readProblem } from "../../../api/problems.ts";
import {
  currentSession,
  hasUnfinished,
  isLearnerMode,
  openWorkspace,
  resumesLearner,
  type SessionSummary,
} from "../../../api/reports.ts";
import { coach, practice, resume, type SessionOptions, solve, task } from "../../../api/sessions.ts";
import { describeEvent } from "../../view/events.ts";
import { line } from "../../view/line.ts";
import type { LineQueue } from "../../view/line-queue.ts";
import { describeAbandoned, describeStatus, describeSummary, statusLine } from "../../view/status.ts";
import { chooseProblem } from "./choose-problem.ts";
import { displayFor } from "./display.ts";
import { editorLearner } from "./learner.ts";
import { reviewIn } from "./review-plan.ts";

/** What a session needs from the running pi. */
export interface Connection {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  signal: AbortSignal;
  /** From this call on, what the user types goes to the session. */
  takeInput(): LineQueue;
  /** While a dialog is open, Esc closes it and does not stop the session. */
  inDialog<Answer>(open: () => Promise<Answer>): Promise<Answer | undefined>;
}

const MODE = /(?:^|\s)--mode[= ](\S*)/;
const PULL_REQUEST = /(?:^|\s)--pr(?=\s|$)/;
/** The text is all that follows, or else what stands in quotes before the other flags. */
const SAY = /(?:^|\s)--say(?:[=\s]\s*(?:(["'])(.*)\1(?=(?:\s+--\S+)*$)|(.*))|$)/s;
const RESUME = "/tdd-pair resume";

function sessionOptions({ pi, ctx, signal, takeInput, inDialog }: Connection, coached = false): SessionOptions {
  const display = displayFor(pi, ctx);
  return {
    dir: ctx.cwd,
    host: { ctx, settings: pi.getSettings() },
    signal,
    learner: coached ? editorLearner(display, takeInput()) : undefined,
    confirm: ctx.hasUI ? (question) => ctx.ui.confirm("tdd-pair", question) : undefined,
    reviewPlan: ctx.hasUI ? reviewIn(ctx, display, inDialog) : undefined,
    onUsage: ({ provider, id }, usage) => pi.appendUsage({ kind: "tdd-pair", provider, model: id, usage }),
    onEvent(event, state) {
      const described = describeEvent(event, state);
      // The panel already says who is working.
      if (described && event.type !== "turn-started") display.print(described);
      display.setPanel([line("plain", `tdd-pair · ${statusLine(state)} · Esc stops`)]);
    },
  };
}

async function start(connection: Connection, typed: string): Promise<SessionSummary> {
  const { pi, ctx, signal } = connection;
  const said = SAY.exec(typed);
  const say = said ? (said[2] ?? said[3] ?? "") : undefined;
  const request = typed.replace(SAY, "");
  const root = await openWorkspace(ctx.cwd);
  const mode = MODE.exec(request)?.[1]?.toLowerCase() ?? "solve";
  if (!["solve", "auto", "coach", "practice"].includes(mode))
    throw new UserError(`"${mode}" is not a mode.`, "Use --mode=coach, or leave it out.");
  const pullRequest = PULL_REQUEST.test(request) || undefined;
  const words = request.replace(MODE, "").replace(PULL_REQUEST, "").trim();
  if (words === "resume" || (request === "" && hasUnfinished(root))) {
    return resume({ ...sessionOptions(connection, resumesLearner(root)), pullRequest, say }).catch((error: unknown) => {
      // The answer goes back where it was typed.
      if (say && ctx.hasUI) ctx.ui.setEditorText(`/tdd-pair ${typed}`);
      throw error;
    });
  }
  if (said) throw new UserError("--say is for an unfinished session.", `Use ${RESUME} --say "your answer".`);
  if (words === "-") throw new UserError("No problem is named.", "Use /tdd-pair <file, URL, slug or number>.");
  const named = words.replace(/^(@?)(["'])(.*)\2$/, "$1$3") || (await chooseProblem(ctx, root, signal));
  // Only pi's own spellings of a path are resolved here, so that a slug stays a slug.
  const source = /^[@~]|^file:/.test(named) ? resolveToolPath(root, named) : named;
  const problem = await readProblem(source, { cwd: root, signal });
  if (problem.warnings) displayFor(pi, ctx).print(...problem.warnings.map((warning) => line("warning", warning)));
  return (isLearnerMode(mode) ? { coach, practice }[mode] : solve)(problem, {
    ...sessionOptions(connection, isLearnerMode(mode)),
    pullRequest,
    problemFile: resolve(root, source),
  });
}

/** Prints a session's outcome, and says whether it was solved. */
function showOutcome({ pi, ctx }: Connection, summary: SessionSummary): boolean {
  displayFor(pi, ctx).print(...describeSummary(summary, RESUME));
  return summary.status === "solved";
}

export async function runPair(connection: Connection, request: string): Promise<boolean> {
  const [word, ...rest] = request.split(/\s+/);
  if (word !== "abandon") return showOutcome(connection, await start(connection, request));
  const { pi, ctx, signal } = connection;
  const outcome = await abandon({ dir: ctx.cwd, problem: rest.join(" ") || undefined, signal });
  displayFor(pi, ctx).print(describeAbandoned(outcome.title, outcome));
  return true;
}

/** Has the pair build a plan in pi's folder. */
export async function runPlan(connection: Connection, plan: Plan): Promise<boolean> {
  return showOutcome(connection, await task(plan, sessionOptions(connection)));
}

export async function showStatus(pi: ExtensionAPI, ctx: ExtensionContext): Promise<void> {
  displayFor(pi, ctx).print(...describeStatus(currentSession(await openWorkspace(ctx.cwd)), RESUME));
}
