import { resolve } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { abandon } from "../../../api/abandon.ts";
import { resolveToolPath, UserError } from "../../../api/basics.ts";
import type { Plan } from "../../../api/prepare.ts";
import { readProblem } from "../../../api/problems.ts";
import {
  type Assignment,
  findNext,
  findReview,
  hasUnfinished,
  type LearnerMode,
  languageNamed,
  type Next,
  openWorkspace,
  resumesLearner,
  type SessionSummary,
  wishedMode,
} from "../../../api/reports.ts";
import { coach, practice, resume, type SessionOptions, solve, task } from "../../../api/sessions.ts";
import { submissionText, submit } from "../../../api/submit.ts";
import { describeEvent } from "../../view/events.ts";
import { line } from "../../view/line.ts";
import type { LineQueue } from "../../view/line-queue.ts";
import { LiveStatus } from "../../view/live-status.ts";
import {
  describeCommands,
  describeNoReview,
  describeOffer,
  describeSkipped,
  describeWorkspace,
  MODE_CHOICES,
} from "../../view/progress.ts";
import { describeAbandoned, describeSummary } from "../../view/status.ts";
import { describeSubmission } from "../../view/submission.ts";
import { chooseProblem } from "./choose-problem.ts";
import { displayFor } from "./display.ts";
import { editorLearner } from "./learner.ts";
import { RESUME, type Request } from "./request.ts";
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
  whenEnded(cleanUp: () => void): void;
}

function sessionOptions(
  { pi, ctx, signal, takeInput, inDialog, whenEnded }: Connection,
  hasLearner = false,
): SessionOptions {
  const display = displayFor(pi, ctx);
  const keys = hasLearner ? "Esc pauses" : "Esc stops";
  const status = new LiveStatus((text) => display.setPanel([line("plain", `tdd-pair · ${text} · ${keys}`)]));
  whenEnded(() => status.stop());
  return {
    dir: ctx.cwd,
    host: { ctx, settings: pi.getSettings() },
    signal,
    learner: hasLearner ? status.following(editorLearner(display, takeInput())) : undefined,
    confirm: ctx.hasUI ? (question) => ctx.ui.confirm("tdd-pair", question) : undefined,
    reviewPlan: ctx.hasUI ? reviewIn(ctx, display, inDialog) : undefined,
    onProgress: (text) => display.print(line("quiet", text)),
    onUsage: ({ provider, id }, usage) => pi.appendUsage({ kind: "tdd-pair", provider, model: id, usage }),
    onEvent(event, state) {
      const described = describeEvent(event, state);
      // The panel already says who is working.
      if (described && event.type !== "turn-started") display.print(described);
      status.update(state);
    },
  };
}

/** Prints a session's outcome, and says whether it was solved. */
function showOutcome({ pi, ctx }: Connection, summary: SessionSummary, isLearners = false, goOn = RESUME): boolean {
  displayFor(pi, ctx).print(...describeSummary(summary, goOn, isLearners));
  return summary.status === "solved";
}

async function runResume(
  connection: Connection,
  root: string,
  { pr, say, language }: Request,
  typed: string,
): Promise<boolean> {
  const { ctx } = connection;
  const hasLearner = resumesLearner(root);
  try {
    const summary = await resume({ ...sessionOptions(connection, hasLearner), pullRequest: pr, say, language });
    return showOutcome(connection, summary, hasLearner);
  } catch (error) {
    // The answer goes back where it was typed.
    if (say && ctx.hasUI) ctx.ui.setEditorText(`/tdd-pair ${typed}`);
    throw error;
  }
}

async function runProblem(connection: Connection, root: string, request: Request): Promise<boolean> {
  const { pi, ctx, signal } = connection;
  const { subject, pr: pullRequest, interview } = request;
  const mode = wishedMode(request);
  const language = languageNamed(request.language);
  if (subject === "-") throw new UserError("No problem is named.", "Use /tdd-pair <file, URL, slug or number>.");
  const named = subject || (await chooseProblem(ctx, root, signal));
  // Only pi's own spellings of a path are resolved here, so that a slug stays a slug.
  const source = /^[@~]|^file:/.test(named) ? resolveToolPath(root, named) : named;
  const problem = await readProblem(source, { cwd: root, signal });
  if (problem.warnings) displayFor(pi, ctx).print(...problem.warnings.map((warning) => line("warning", warning)));
  const hasLearner = mode !== undefined;
  const options = {
    ...sessionOptions(connection, hasLearner),
    pullRequest,
    interview,
    language,
    problemFile: resolve(root, source),
  };
  return showOutcome(connection, await { coach, practice, solve }[mode ?? "solve"](problem, options), hasLearner);
}

async function runAssignment(
  connection: Connection,
  root: string,
  { problem, dir, mode, language }: Assignment,
  { pr: pullRequest, interview }: Request,
): Promise<boolean> {
  if (dir !== root) displayFor(connection.pi, connection.ctx).print(describeWorkspace(dir));
  const options = { ...sessionOptions(connection, true), dir, pullRequest, interview, language };
  // `resume` looks only in pi's own folder.
  const goOn = dir === root ? RESUME : `/tdd-pair review ${problem.slug}`;
  return showOutcome(connection, await { coach, practice }[mode](problem, options), true, goOn);
}

async function runReview(connection: Connection, root: string, request: Request): Promise<boolean> {
  const display = displayFor(connection.pi, connection.ctx);
  const wishes = {
    dir: request.dir && resolveToolPath(root, request.dir),
    mode: wishedMode(request),
    language: languageNamed(request.language),
  };
  const { progress, assignment } = await findReview(request.subject || undefined, wishes);
  display.print(...describeSkipped(progress), ...(assignment ? [] : [describeNoReview(progress, "/")]));
  return assignment ? runAssignment(connection, root, assignment, request) : true;
}

async function askToStart({ ctx, signal }: Connection, { offer, choices }: Next): Promise<LearnerMode | undefined> {
  const modes = new Map(choices.map(({ mode }) => [offer.status === "paused" ? "Go on" : MODE_CHOICES[mode], mode]));
  const { text: title } = line("plain", offer.title ?? "");
  return modes.get((await ctx.ui.select(title, [...modes.keys(), "Not now"], { signal })) ?? "");
}

async function runNext(connection: Connection, root: string, request: Request): Promise<boolean> {
  const { pi, ctx } = connection;
  const display = displayFor(pi, ctx);
  const { progress, next } = await findNext(
    { mode: wishedMode(request), interview: request.interview, language: languageNamed(request.language) },
    root,
  );
  display.print(...describeSkipped(progress), ...describeOffer(next, progress, "/"));
  const mode = next.assignment && ctx.hasUI ? await askToStart(connection, next) : undefined;
  if (next.assignment && mode) return runAssignment(connection, root, { ...next.assignment, mode }, request);
  display.print(...describeCommands(next, "/"));
  return true;
}

async function runSubmit({ pi, ctx, signal }: Connection, dir: string, request: Request): Promise<boolean> {
  const { subject, language, print } = request;
  const display = displayFor(pi, ctx);
  if (print) {
    display.print(line("plain", (await submissionText(subject, { dir, language })).code));
    return true;
  }
  const onProgress = (text: string): void => display.print(line("quiet", text));
  const submission = await submit(subject, { dir, language, signal, onProgress });
  display.print(...describeSubmission(submission));
  return submission.status === "accepted";
}

/** `typed` is the text that `request` was read from. */
export async function runPair(connection: Connection, request: Request, typed: string): Promise<boolean> {
  const { pi, ctx, signal } = connection;
  const { command, subject, mode, say } = request;
  const root = await openWorkspace(ctx.cwd);
  const isBare = !command && !subject && !mode && !request.interview && !request.pr;
  if (command === "resume" || (isBare && hasUnfinished(root))) return runResume(connection, root, request, typed);
  if (say !== undefined)
    throw new UserError("--say is for an unfinished session.", `Use ${RESUME} --say "your answer".`);
  if (command === "submit") return runSubmit(connection, root, request);
  if (command === "review") return runReview(connection, root, request);
  if (command === "next" || (mode === "practice" && !subject)) return runNext(connection, root, request);
  if (command !== "abandon") return runProblem(connection, root, request);
  const outcome = await abandon({ dir: root, problem: subject || undefined, signal });
  displayFor(pi, ctx).print(describeAbandoned(outcome.title, outcome));
  return true;
}

/** Has the pair build a plan in pi's folder. */
export async function runPlan(connection: Connection, plan: Plan): Promise<boolean> {
  return showOutcome(connection, await task(plan, sessionOptions(connection)));
}
