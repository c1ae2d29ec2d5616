import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../enforcer/errors.ts";
import { git } from "../../enforcer/git/client.ts";
import { currentBranch, ensureRepository, hasBranch } from "../../enforcer/git/repository.ts";
import { DEFAULT_LANGUAGE, type LanguageName } from "../../languages/registry.ts";
import { ModelFailure } from "../../roles/model-failure.ts";
import { limitReached, Stop } from "../engine/limits.ts";
import { checkModels, type Watched } from "../engine/run.ts";
import { allSessions, findUnfinished } from "../engine/stored-sessions.ts";
import type { Summary } from "../engine/summary.ts";
import { lockWorkspace } from "../engine/workspace-lock.ts";
import { layoutOf } from "../exercise/problem/layout.ts";
import type { Problem } from "../exercise/problem/problem.ts";
import type { ExerciseEvent } from "../exercise/session/events.ts";
import { solveProblem } from "../modes/solve/start.ts";
import type { SolveState } from "../modes/solve/state.ts";
import { loadForBatch } from "./daily.ts";
import { EarlierWork } from "./earlier-work.ts";
import { type BatchEnd, finish } from "./finish.ts";
import type { Outcome } from "./outcome.ts";
import { Worktrees, worktreeOf } from "./worktrees.ts";

const RATE_LIMIT_WAITS = 4;

export interface BatchOptions extends Watched<SolveState, ExerciseEvent> {
  /** The folder that relative sources are read from. */
  cwd: string;
  jobs: number;
  language?: LanguageName;
  /** A shard leaves its solutions on their branches. A later run over the whole list gathers them. */
  isShard: boolean;
  onOutcome(outcome: Outcome): void;
  onWait(seconds: number): void;
}

export interface BatchSummary extends BatchEnd {
  status: "solved" | "stopped";
  verified: boolean;
  problems: Outcome[];
  /** What this run spent. */
  costUsd: number;
}

interface Batch {
  options: BatchOptions;
  language: LanguageName;
  base: string;
  /** The branch that the workspace is on at the start. */
  origin: string;
  worktrees: Worktrees;
  earlier: EarlierWork;
  /** Aborted when no problem can succeed any more. */
  halt: AbortController;
  signal: AbortSignal;
  slugs: Set<string>;
  /** The worktrees whose sessions stopped in an earlier run. */
  unfinished: Set<string | undefined>;
  spent: number;
  /** One rate limit holds for all jobs, so all of them wait. */
  pausedUntil: number;
  /** What would stop every further problem too, such as spent credit. */
  failure?: ModelFailure;
}

async function solveWithBackOff(batch: Batch, problem: Problem, root: string): Promise<Summary> {
  const { options, signal } = batch;
  const { rateLimitSeconds } = options.settings.limits;
  let own = 0;
  let askedSeconds = 0;
  const sessionOptions: Watched<SolveState, ExerciseEvent> = {
    ...options,
    root,
    signal,
    isOneOfMany: true,
    confirm: undefined,
    gitConfig: batch.worktrees.gitConfig,
    otherCost: () => batch.spent - own,
    onUsage(_model, { cost }) {
      own += cost.total;
      batch.spent += cost.total;
    },
    onModelFailure(failure) {
      askedSeconds = Math.ceil(((failure.retryAt ?? 0) - Date.now()) / 1000);
      const isTooLong = askedSeconds > rateLimitSeconds * 2 ** RATE_LIMIT_WAITS;
      if (failure.failsEveryRequest || isTooLong) batch.failure ??= failure;
    },
  };
  for (let waits = 0; ; waits++) {
    if (batch.pausedUntil > Date.now()) await sleep(batch.pausedUntil - Date.now(), undefined, { signal });
    const summary = await solveProblem(problem, sessionOptions);
    if (summary.modelFault !== "rate-limit" || waits === RATE_LIMIT_WAITS || batch.failure) return summary;
    const seconds = Math.max(rateLimitSeconds * 2 ** waits, askedSeconds);
    batch.pausedUntil = Math.max(batch.pausedUntil, Date.now() + seconds * 1000);
    options.onWait(seconds);
  }
}

async function solveInWorktree(batch: Batch, source: string): Promise<Outcome> {
  const { options, language, worktrees, signal } = batch;
  const problem = await loadForBatch(source, { ...options, signal, language }, batch.unfinished);
  const { dir, branch } = layoutOf(problem, language);
  const name = worktreeOf(problem, language);
  if (batch.slugs.has(problem.slug)) throw new Error(`Another entry of this batch is also "${problem.title}".`);
  batch.slugs.add(problem.slug);
  if (findUnfinished(options.root, (start) => start.dir === dir)) {
    throw new Error("It has an unfinished session in the workspace itself. Resume that.");
  }
  const earlier = await batch.earlier.outcomeOf(source, problem);
  if (earlier) {
    await worktrees.finish(name);
    return earlier;
  }
  if (batch.failure) {
    const { message: reason, kind: modelFault } = batch.failure;
    return { source, title: problem.title, status: "stopped", verified: false, reason, modelFault };
  }
  if (batch.spent >= options.settings.limits.costUsd) throw limitReached(options.settings.limits, "costUsd");
  const isStopped = batch.unfinished.has(name);
  const root = isStopped
    ? await worktrees.reopen(name, (await hasBranch(options.root, branch)) ? branch : batch.base, signal)
    : await worktrees.create(name, batch.base, signal);
  let isSolved = false;
  try {
    const summary = await solveWithBackOff(batch, problem, root);
    isSolved = summary.status === "solved";
    return { source, ...summary, ...(isSolved && { ref: `refs/heads/${branch}` }) };
  } finally {
    await (isSolved || !findUnfinished(root) ? worktrees.finish(name) : worktrees.park(name, dir));
  }
}

/** One failure stops no other problem, except one of the model's that would fail them all. */
async function outcomeOf(batch: Batch, source: string): Promise<Outcome> {
  try {
    batch.signal.throwIfAborted();
    return await solveInWorktree(batch, source);
  } catch (error) {
    if (error instanceof ModelFailure) batch.halt.abort(error);
    const interrupted = batch.options.signal.aborted;
    const reason = interrupted ? "You interrupted the batch." : messageOf(error);
    const status = interrupted || error instanceof Stop ? "stopped" : "failed";
    return { source, status, verified: false, reason, limit: error instanceof Stop ? error.limit : undefined };
  }
}

async function solveAll(batch: Batch, sources: string[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const queue = sources.entries();
  async function work(): Promise<void> {
    for (const [position, source] of queue) {
      const outcome = await outcomeOf(batch, source);
      outcomes[position] = outcome;
      batch.options.onOutcome(outcome);
    }
  }
  await Promise.all(Array.from({ length: batch.options.jobs }, work));
  return outcomes;
}

/** Solves each problem in a worktree of its own. Running it again resumes what stopped and skips what is done. */
export async function solveBatch(listed: string[], options: BatchOptions): Promise<BatchSummary> {
  const { root, language = DEFAULT_LANGUAGE } = options;
  const sources = [...new Set(listed)];
  const unlock = await lockWorkspace(root, `a batch of ${sources.length} problems`);
  try {
    await checkModels(options);
    await ensureRepository(root, options.signal);
    const halt = new AbortController();
    const batch: Batch = {
      options,
      language,
      halt,
      signal: AbortSignal.any([options.signal, halt.signal]),
      base: await git(root, ["rev-parse", "HEAD"]),
      worktrees: await Worktrees.open(root),
      earlier: await EarlierWork.find(options, language),
      slugs: new Set(),
      unfinished: new Set(allSessions(root).flatMap(({ isFinished, worktree }) => (isFinished ? [] : [worktree]))),
      origin: await currentBranch(root),
      spent: 0,
      pausedUntil: 0,
    };
    const problems = await solveAll(batch, sources);
    halt.signal.throwIfAborted();
    return {
      status: problems.every(({ status }) => status === "solved") ? "solved" : "stopped",
      verified: problems.every(({ verified }) => verified),
      problems,
      costUsd: batch.spent,
      ...(await finish(batch, sources, problems)),
    };
  } finally {
    await unlock();
  }
}
