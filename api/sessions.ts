// Sessions, for the library and both front ends. pi and a mode's steps are loaded only when a session starts.

import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../enforcer/errors.ts";
import { lazily } from "../enforcer/lazy.ts";
import { languageNamed } from "../languages/names.ts";
import type { LanguageName } from "../languages/registry.ts";
import type { BatchOptions, BatchSummary } from "../orchestrator/batch/batch.ts";
import type { Evaluation, EvaluationProgress } from "../orchestrator/batch/evaluate/evaluate.ts";
import { resumeSession } from "../orchestrator/engine/run.ts";
import type { RunOptions } from "../orchestrator/engine/session.ts";
import { loadSettings, type Settings } from "../orchestrator/engine/settings.ts";
import { unfinishedSession } from "../orchestrator/engine/stored-sessions.ts";
import { type Problem, problemSchema } from "../orchestrator/exercise/problem/problem.ts";
import { languageToResume, languageToStart } from "../orchestrator/exercise/session/language.ts";
import { type ExerciseOptions, unfinishedOn } from "../orchestrator/exercise/session/start.ts";
import { coachProblem } from "../orchestrator/modes/coach/start.ts";
import { practiceProblem } from "../orchestrator/modes/practice/start.ts";
import { type AnyEntry, type AnyState, openJournal, type SessionSummary } from "../orchestrator/modes/registry.ts";
import { solveProblem } from "../orchestrator/modes/solve/start.ts";
import { planFromFile, planFromRequest } from "../orchestrator/modes/task/request.ts";
import { buildPlan, checkTask } from "../orchestrator/modes/task/start.ts";
import type { RoleModel } from "../roles/models.ts";
import type { OpenModels } from "../roles/open-models.ts";
import { type Plan, planSchema } from "../roles/plan/plan.ts";
import type { Host } from "../roles/users-pi.ts";
import { workspaceAt } from "./basics.ts";
import type * as Public from "./index.js";
import { readProblem } from "./problems.ts";
import { openWorkspace } from "./workspace.ts";

export type { BatchSummary } from "../orchestrator/batch/batch.ts";
export type { TaskResult, Totals } from "../orchestrator/batch/evaluate/evaluate.ts";
export type { Outcome } from "../orchestrator/batch/outcome.ts";
export { jobCount, readList, shardOf } from "../orchestrator/batch/sources.ts";
export { LlamaMissing } from "../roles/local-model/programs.ts";
export type { RoleModel } from "../roles/models.ts";
export type { Draft, ReviewPlan } from "../roles/plan/draft.ts";
export type Learner = Public.Learner;

/** The library's options, and those that only the front ends need. */
export interface SessionOptions
  extends Omit<Public.SessionOptions, "onEvent">,
    Pick<RunOptions, "onUsage" | "confirm" | "reviewPlan"> {
  onEvent?: (event: AnyEntry, state: AnyState) => void;
  learner?: Learner;
  interview?: boolean;
  localFallback?: boolean;
  /** Where a problem that is given already read came from. */
  problemFile?: string;
  /** The running pi, whose models are then used. */
  host?: Host;
  /** One model for every role. */
  scripted?: RoleModel;
}

type RunRequest = SessionOptions & { hasNoRoles?: boolean; otherwise?: string };
type Place = Pick<RunOptions, "root" | "settings">;
type Prepared = RunOptions & Pick<SessionOptions, "onEvent">;

async function modelsFor(
  root: string,
  settings: Settings,
  signal: AbortSignal,
  options: RunRequest,
): Promise<OpenModels> {
  if (options.hasNoRoles)
    return { models: () => Promise.reject(new Error("This mode has no model.")), close: async () => {} };
  const { host, scripted, model: name = settings.model, local, localFallback, onProgress = () => {} } = options;
  if (scripted) return { models: async () => scripted, close: async () => {} };
  return (await lazily(() => import("../roles/open-models.ts"))).openModels(root, {
    host,
    name,
    local,
    localFallback,
    otherwise: options.otherwise,
    signal,
    onProgress,
  });
}

/** Gives `work` the workspace, settings and models that the options describe, and closes them afterwards. */
async function withRun<Result>(
  options: RunRequest,
  work: (run: Prepared & Pick<ExerciseOptions, "language">) => Promise<Result>,
  beforeModels?: (place: Place) => Promise<LanguageName | undefined>,
): Promise<Result> {
  const {
    dir,
    signal = new AbortController().signal,
    learner: person,
    pullRequest,
    onEvent,
    onUsage,
    confirm,
    reviewPlan,
  } = options;
  signal.throwIfAborted();
  const newFolder = dir !== undefined && !existsSync(dir) ? dir : undefined;
  if (newFolder) mkdirSync(newFolder, { recursive: true });
  try {
    const root = await openWorkspace(dir);
    const settings = loadSettings(root, options.settings);
    const language = await beforeModels?.({ root, settings });
    const { models, close } = await modelsFor(root, settings, signal, options);
    return await work({
      root,
      settings,
      language,
      models,
      signal,
      person,
      pullRequest,
      onEvent,
      onUsage,
      confirm,
      reviewPlan,
    }).finally(close);
  } finally {
    if (newFolder && readdirSync(newFolder).length === 0) rmdirSync(newFolder);
  }
}

function fileOf(source: Public.ProblemSource, { problemFile }: SessionOptions): string | undefined {
  const name = typeof source === "string" ? source : problemFile;
  return name && statSync(name, { throwIfNoEntry: false })?.isFile() ? resolve(name) : undefined;
}

async function prepared(language: LanguageName, options: SessionOptions, problem?: Problem): Promise<LanguageName> {
  const { prepareLanguage } = await lazily(() => import("../orchestrator/exercise/session/toolchain.ts"));
  await prepareLanguage(language, problem, options);
  return language;
}

/** The language of the problem's session in this mode, with its tools ready. */
function languageFor(
  { root, settings }: Place,
  mode: string,
  problem: Problem,
  options: SessionOptions,
): Promise<LanguageName> {
  const asked = languageNamed(options.language);
  const unfinished = unfinishedOn(root, mode, problem)?.start;
  return prepared(
    unfinished ? languageToResume(unfinished, asked) : languageToStart(settings, asked),
    options,
    problem,
  );
}

export async function solve(source: Public.ProblemSource, options: SessionOptions = {}): Promise<SessionSummary> {
  const problem = await readProblem(source, { signal: options.signal });
  let ahead: ExerciseOptions["ahead"];
  return withRun(
    options,
    (run) => solveProblem(problem, { ...run, ahead, problemFile: fileOf(source, options) }),
    async (place) => {
      const language = await languageFor(place, "solve", problem, options);
      if (options.host || options.scripted) return language;
      const { startAhead } = await lazily(() => import("../orchestrator/exercise/session/processes.ts"));
      ahead = await startAhead(place, problemSchema.parse(problem), language);
      return language;
    },
  ).finally(() => ahead?.close());
}

export async function fix(
  name: string,
  failing: Public.FailingCase,
  options: SessionOptions = {},
): Promise<SessionSummary> {
  if (typeof failing?.input !== "string" || typeof failing.expected !== "string") {
    throw new UserError("A fix needs a failing case.", "Give `input` and `expected`, both as text.");
  }
  const { fixProblem, reopen } = await lazily(() => import("../orchestrator/modes/solve/fix.ts"));
  const root = await openWorkspace(options.dir);
  const choice = { settings: loadSettings(root, options.settings), language: languageNamed(options.language) };
  const reopened = await reopen(root, name, failing, choice);
  await prepared(reopened.language, options, reopened.problem);
  return withRun(options, (run) => fixProblem(reopened, run));
}

function checkLearner(kind: string, options: SessionOptions | undefined): void {
  if (!options?.learner)
    throw new UserError(`A ${kind} session needs a learner.`, "Give one as `learner` in the options.");
}

export async function coach(source: Public.ProblemSource, options: SessionOptions): Promise<SessionSummary> {
  checkLearner("coach", options);
  const problem = await readProblem(source, { signal: options.signal });
  const given = { problemFile: fileOf(source, options), interview: options.interview };
  const otherwise = `Or work on your own, which needs no model: ${options.host ? "/" : ""}tdd-pair practice [problem]`;
  return withRun(
    { ...options, otherwise },
    (run) => coachProblem(problem, { ...run, ...given }),
    (place) => languageFor(place, "coach", problem, options),
  );
}

/** Opens no model, and leaves the network alone whatever the settings say about pull requests. */
function offline(options: SessionOptions): RunRequest {
  return { ...options, pullRequest: options.pullRequest ?? false, hasNoRoles: true };
}

export async function practice(source: Public.ProblemSource, options: SessionOptions): Promise<SessionSummary> {
  checkLearner("practice", options);
  const problem = await readProblem(source, { signal: options.signal });
  return withRun(
    offline(options),
    (run) => practiceProblem(problem, { ...run, problemFile: fileOf(source, options) }),
    (place) => languageFor(place, "practice", problem, options),
  );
}

export async function task(work: Public.TaskSource | Plan, options: SessionOptions = {}): Promise<SessionSummary> {
  const plan =
    typeof work === "string"
      ? planFromRequest(work)
      : "planFile" in work
        ? planFromFile(work.planFile)
        : planSchema.parse(work);
  // Checked first, so that no model is started for nothing.
  await checkTask(workspaceAt(options.dir), plan);
  return withRun(options, (run) => buildPlan(plan, run));
}

/** Every later request holds the answer, so it is kept short. */
const MAX_ANSWER_CHARACTERS = 4000;

function checkAnswer(say: unknown): string {
  const text = typeof say === "string" ? say.trim() : "";
  const unchanged = "The session is as it was.";
  if (!text) throw new UserError(`The answer is empty. ${unchanged}`, "Give --say some text, or leave it out.");
  if (text.length <= MAX_ANSWER_CHARACTERS) return text;
  throw new UserError(
    `The answer has ${text.length} characters, and ${MAX_ANSWER_CHARACTERS} are allowed. ${unchanged}`,
    "Shorten it, or save it in the workspace and name that file in your answer.",
  );
}

export async function resume(options: SessionOptions & { say?: string } = {}): Promise<SessionSummary> {
  const say = options.say === undefined ? undefined : checkAnswer(options.say);
  const stored = unfinishedSession(await openWorkspace(options.dir));
  const { mode, state } = openJournal(stored);
  const asked = languageNamed(options.language);
  if (state.mode !== "task") await prepared(languageToResume(stored.start, asked), options);
  else if (asked)
    throw new UserError("The unfinished session is a task, which has its project's language.", "Leave out --language.");
  return withRun(mode.hasNoRoles ? offline(options) : options, (run) => resumeSession(mode, stored, { ...run, say }));
}

export async function solveMany(
  sources: string[],
  options: SessionOptions,
  batch: Omit<BatchOptions, keyof Prepared | "language">,
): Promise<BatchSummary> {
  const { solveBatch } = await lazily(() => import("../orchestrator/batch/batch.ts"));
  return withRun(
    options,
    (run) => solveBatch(sources, { ...run, ...batch }),
    ({ settings }) => prepared(languageToStart(settings, languageNamed(options.language)), options),
  );
}

/** Compares one direct request with the pair, in a new folder under `dir` or else the temporary one. */
export async function evaluate(
  file: string,
  options: SessionOptions,
  progress: EvaluationProgress,
): Promise<Evaluation> {
  const { evaluateAll, readEvaluation } = await lazily(() => import("../orchestrator/batch/evaluate/evaluate.ts"));
  const tasks = readEvaluation(file);
  const dir = mkdtempSync(join(options.dir ?? tmpdir(), "tdd-pair-evaluation-"));
  return withRun({ ...options, dir }, (run) => evaluateAll(tasks, run, progress));
}
