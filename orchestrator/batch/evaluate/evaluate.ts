import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { readIfThere } from "../../../enforcer/disk.ts";
import { messageOf } from "../../../enforcer/errors.ts";
import type { Language } from "../../../languages/language.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { runSubagent } from "../../../roles/subagent.ts";
import { fence, fencedBlocks } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { Watched } from "../../engine/run.ts";
import type { RunOptions } from "../../engine/session.ts";
import { scaffoldOf } from "../../exercise/judge/scaffold.ts";
import { filesOf } from "../../exercise/problem/layout.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import type { ExerciseEvent } from "../../exercise/session/events.ts";
import { solveProblem } from "../../modes/solve/start.ts";
import type { SolveState } from "../../modes/solve/state.ts";
import { passesHiddenTests } from "./hidden-tests.ts";
import { type EvaluationTask, problemOf, readTasks } from "./tasks.ts";

interface Attempt {
  /** Whether the code, as it was left, passes the hidden tests. */
  passes: boolean;
  tokens: number;
  seconds: number;
}

export interface TaskResult {
  task: string;
  direct: Attempt;
  pair: Attempt & { solved: boolean; verified: boolean; cycles: number; reason?: string };
}

/** One request with the statement and the stub, and no tools, tests or second chance. */
async function askDirectly(
  problem: Problem,
  language: Language,
  { root, models, settings, signal }: RunOptions,
): Promise<{ code: string; tokens: number }> {
  let tokens = 0;
  const stub = fence(scaffoldOf(problem, language).implementation, language.fence);
  const { text: reply } = await runSubagent({
    cacheKey: problem.slug,
    root,
    card: { role: "navigator", tools: [], writes: "nothing", prompt: "You write TypeScript." },
    // Taken for a model without tools, it gets no second attempt at a reply that is cut off.
    model: { ...(await models()), callsTools: false },
    prompt: render("prompts/direct", { statement: problem.statement, stub }),
    signal,
    limits: settings.limits,

    onRequest: (usage) => {
      tokens += usage.totalTokens;
    },
  });
  const code = fencedBlocks(reply)
    .map((block) => language.fromFence.code(block, [problem.signature.name]))
    .find(Boolean);
  return { code: code ?? reply, tokens };
}

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

/** Gives a task to one direct request and to the pair, in a folder of its own under `options.root`. */
export async function evaluateTask(
  task: EvaluationTask,
  folder: string,
  options: Watched<SolveState, ExerciseEvent>,
): Promise<TaskResult> {
  const { settings, signal } = options;
  const problem = problemOf(task);
  const root = join(options.root, folder);
  mkdirSync(root);
  const own = { ...options, root, isOneOfMany: true };
  // The hidden tests are TypeScript.
  const language = await loadLanguage("typescript");
  const passes = (code: string): Promise<boolean> =>
    passesHiddenTests(
      task,
      code,
      { setting: settings.confinement, hidden: [root] },
      { timeoutMs: settings.limits.testSeconds * 1000, signal },
    );

  const [direct, directSeconds] = await timed(() => askDirectly(problem, language, own));
  const [summary, pairSeconds] = await timed(() => solveProblem(problem, own));
  return {
    task: task.task_id,
    direct: { passes: await passes(direct.code), tokens: direct.tokens, seconds: directSeconds },
    pair: {
      passes: await passes(readIfThere(root, filesOf(problem, language).implementation) ?? ""),
      tokens: summary.tokens,
      seconds: pairSeconds,
      solved: summary.status === "solved",
      verified: summary.verified,
      cycles: summary.cycles.red + summary.cycles.confirming,
      reason: summary.reason,
    },
  };
}

export interface Totals {
  tasks: number;
  direct: Record<keyof Attempt, number>;
  pair: Record<keyof Attempt | "solved" | "solvedWrongly" | "verified" | "verifiedWrongly", number>;
}

export function totalsOf(results: TaskResult[]): Totals {
  const sum = (value: (result: TaskResult) => number | boolean): number =>
    results.reduce((total, result) => total + Number(value(result)), 0);
  const side = (name: "direct" | "pair"): Totals["direct"] => ({
    passes: sum((result) => result[name].passes),
    tokens: sum((result) => result[name].tokens),
    seconds: Math.round(sum((result) => result[name].seconds)),
  });
  return {
    tasks: results.length,
    direct: side("direct"),
    pair: {
      ...side("pair"),
      solved: sum(({ pair }) => pair.solved),
      solvedWrongly: sum(({ pair }) => pair.solved && !pair.passes),
      verified: sum(({ pair }) => pair.verified),
      verifiedWrongly: sum(({ pair }) => pair.verified && !pair.passes),
    },
  };
}

export interface EvaluationProgress {
  /** No task is started after this time. */
  minutes: number;
  onStart(number: number, count: number): void;
  onResult(result: TaskResult): void;
}

export interface Evaluation {
  dir: string;
  totals: Totals;
  results: TaskResult[];
  /** What ended it early. The tasks that were finished still count. */
  failure?: string;
}

/** A task that cannot be read is refused now, and not an hour in. */
export function readEvaluation(file: string): EvaluationTask[] {
  const tasks = readTasks(file);
  for (const task of tasks) problemOf(task);
  return tasks;
}

export async function evaluateAll(
  tasks: EvaluationTask[],
  options: Watched<SolveState, ExerciseEvent>,
  { minutes, onStart, onResult }: EvaluationProgress,
): Promise<Evaluation> {
  const deadline = Date.now() + minutes * 60_000;
  const results: TaskResult[] = [];
  let failure: string | undefined;
  for (const [index, task] of tasks.entries()) {
    if (Date.now() >= deadline || failure) break;
    onStart(index + 1, tasks.length);
    try {
      const result = await evaluateTask(task, String(index + 1), options);
      results.push(result);
      onResult(result);
    } catch (error) {
      failure = `Stopped at ${task.task_id}: ${messageOf(error)}`;
    }
  }
  return { dir: options.root, totals: totalsOf(results), results, failure };
}
