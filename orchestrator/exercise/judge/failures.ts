// Runs the loaded solution on an oracle's inputs, and finds where it fails.

import type { Harness, JobResult } from "../../../languages/harness.ts";
import type { Recipe } from "../../../languages/harness-protocol.ts";
import type { Examined } from "./examine.ts";
import { isPossibleAnswer } from "./full-range.ts";
import { isRight, type Trial, trialFrom, tryAnswer, unlessOracleFault } from "./oracle.ts";
import { regular, shrink } from "./shrink.ts";

export interface Bench {
  solution: Harness;
  examined: Examined;
  /** The CPU time for a sample, and the least for any other input. */
  smallMs: number;
  limitMs: number;
  /** The language's. Both limits include it. */
  slowness: number;
}

/** The CPU time of each input at the size limit that has passed. */
export type Times = Map<Trial, number>;

export interface Failure {
  trial: Trial;
  outcome: JobResult;
}

/** A solution may always take this many times as long as `fast`, up to so many times the limit. */
const YARDSTICK = { times: 10, mostLimits: 5 };
const RETRY_MS = 100;
const EXTRA_MS = 300;
const LEAST_EXTRA = 4;
const SHORT_INPUT = 5000;

export function limitFor({ limitMs, slowness }: Pick<Bench, "limitMs" | "slowness">, { fastMs = 0 }: Trial): number {
  return Math.round(Math.max(limitMs, Math.min(YARDSTICK.times * slowness * fastMs, YARDSTICK.mostLimits * limitMs)));
}

export function isTimeOut({ outcome }: Failure): boolean {
  return !outcome.ok && outcome.timedOut;
}

export async function passes(
  { examined }: Bench,
  { args, expected }: Pick<Trial, "args" | "expected">,
  outcome: JobResult,
): Promise<boolean> {
  return outcome.ok && (expected === undefined || (await isRight(examined.oracle, args, expected, outcome.json)));
}

export function runOn(bench: Bench, trial: Trial, limitMs = limitFor(bench, trial)): Promise<JobResult> {
  return bench.solution.run({ kind: "solution", args: trial.args, timeOnly: trial.expected === undefined }, limitMs);
}

async function* failuresAmong(bench: Bench, trials: Trial[], limitMs: number, times?: Times): AsyncGenerator<Failure> {
  const waiting = [...trials];
  const jobs = trials.map(
    ({ args, expected }) => ({ kind: "solution", args, timeOnly: !expected, isTimed: times !== undefined }) as const,
  );
  for await (const outcome of bench.solution.runEach(jobs, limitMs)) {
    const trial = waiting.shift() as Trial;
    if (outcome.ok && (await passes(bench, trial, outcome))) times?.set(trial, outcome.ms);
    else yield { trial, outcome };
  }
}

/** Small inputs come first. */
export async function* failuresOf(bench: Bench, times: Times = new Map()): AsyncGenerator<Failure> {
  const { samples, ranged, large, extra } = bench.examined;
  const longest = (trials: Trial[]): number =>
    Math.max(bench.limitMs, ...trials.map((trial) => limitFor(bench, trial)));
  yield* failuresAmong(bench, samples, bench.smallMs);
  yield* failuresAmong(bench, ranged, longest(ranged));
  for (const trial of large) yield* failuresAmong(bench, [trial], limitFor(bench, trial), times);
  const meanMs = [...times.values()].reduce((sum, ms) => sum + ms, 0) / Math.max(1, times.size);
  yield* failuresAmong(bench, extra.slice(0, Math.max(LEAST_EXTRA, EXTRA_MS / meanMs)), longest(extra), times);
}

/** The reference for a new input is the one that the first had, so that `fast` keeps the search quick. */
async function retried(bench: Bench, first: Trial, recipe: Recipe, limitMs: number): Promise<Failure | undefined> {
  const { oracle, gap } = bench.examined;
  const made = trialFrom(oracle, recipe, await oracle.harness.run({ kind: "input", recipe }));
  if (!made || "fault" in made) return undefined;
  const isCertain = first.isCertain && (recipe.from === "sample" || gap !== undefined);
  const expected =
    first.expected &&
    (await tryAnswer(oracle, isCertain ? "solve" : "fast", made.args, isCertain ? RETRY_MS : undefined));
  if (first.expected && (!expected || !isPossibleAnswer(oracle.problem, expected))) return undefined;
  const trial = { ...made, expected, isCertain, fastMs: first.fastMs };
  const outcome = await runOn(bench, trial, made.args.length > SHORT_INPUT ? undefined : limitMs);
  const isWrong = await passes(bench, trial, outcome).then((passed) => !passed, unlessOracleFault);
  return isWrong ? { trial, outcome } : undefined;
}

/** The same failure on a smaller input. One that comes only with size keeps its size, so that its test is not flaky. */
export async function reduced(bench: Bench, found: Failure): Promise<Failure> {
  const limitMs = isTimeOut(found) ? limitFor(bench, found.trial) : bench.slowness * RETRY_MS;
  async function retry(recipe: Recipe): Promise<Failure | undefined> {
    const failure = await retried(bench, found.trial, recipe, limitMs);
    return failure && isTimeOut(failure) === isTimeOut(found) ? failure : undefined;
  }
  if (isTimeOut(found)) return regular(found, retry, [13, 2]);
  const smallest = await shrink(found, retry);
  return isBySize(smallest) ? regular(found, retry, [13, 2, 1]) : smallest;
}

/** A time-out, or a crash that only a long input causes, as running out of stack or memory is. */
export function isBySize(failure: Failure): boolean {
  const { trial, outcome } = failure;
  if (trial.recipe.from === "sample" || outcome.ok) return false;
  return outcome.timedOut || !trial.expected || trial.args.length > SHORT_INPUT || (trial.size ?? 0) > SHORT_INPUT;
}
