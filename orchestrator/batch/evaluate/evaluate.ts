import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { implementationFrom } from "../../../languages/typescript/fenced-files.ts";
import { stubOf } from "../../../languages/typescript/scaffold.ts";
import { runSubagent } from "../../../roles/subagent.ts";
import type { Desk } from "../../../roles/tools.ts";
import { fence, fencedBlocks } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import { type RunOptions, solveProblem } from "../../engine/run.ts";
import { layoutOf } from "../../exercise/problem/layout.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import { readIfThere } from "../../exercise/wrap-up/files.ts";
import { passesHiddenTests } from "./hidden-tests.ts";
import { type EvaluationTask, problemOf } from "./tasks.ts";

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
  { root, models, settings, signal }: RunOptions,
): Promise<{ code: string; tokens: number }> {
  let tokens = 0;
  const reply = await runSubagent({
    card: { role: "navigator", tools: [], writes: "nothing", prompt: "You write TypeScript." },
    model: await models(),
    // With no tools, nothing of the desk but its folder is ever used.
    desk: { root } as Desk,
    prompt: render("prompts/direct", { statement: problem.statement, stub: fence(stubOf(problem), "ts") }),
    signal,
    limits: settings.limits,
    isFinal: () => true,
    beforeRequest: () => {},
    onRetry: () => {},
    onRequest: (usage) => {
      tokens += usage.totalTokens;
    },
  });
  const code = fencedBlocks(reply)
    .map((block) => implementationFrom(problem, block))
    .find(Boolean);
  return { code: code ?? reply, tokens };
}

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

/** Gives a task to one direct request and to the pair, in a folder of its own under `options.root`. */
export async function evaluateTask(task: EvaluationTask, folder: string, options: RunOptions): Promise<TaskResult> {
  const { settings, signal } = options;
  const problem = problemOf(task);
  const root = join(options.root, folder);
  mkdirSync(root);
  const own = { ...options, root, finish: { index: false, pullRequest: false } };
  const passes = (code: string): Promise<boolean> =>
    passesHiddenTests(task, code, { cwd: root, timeoutMs: settings.limits.testSeconds * 1000, signal });

  const [direct, directSeconds] = await timed(() => askDirectly(problem, own));
  const [summary, pairSeconds] = await timed(() => solveProblem(problem, own));
  return {
    task: task.task_id,
    direct: { passes: await passes(direct.code), tokens: direct.tokens, seconds: directSeconds },
    pair: {
      passes: await passes(readIfThere(root, layoutOf(problem).implementation) ?? ""),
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
