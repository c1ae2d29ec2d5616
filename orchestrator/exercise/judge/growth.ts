// Times a solution over doubling sizes, and fits a power of the size to the times.
import { type Bench, limitFor, type Times } from "./failures.ts";
import type { Trial } from "./oracle.ts";
import type { Growth } from "./verification.ts";

export interface Timing {
  size: number;
  ms: number;
}

const HALVINGS = 6;
const LEAST_POINTS = 4;
/** Below this, a call's fixed costs hide its growth. */
const LEAST_MS = 0.02;
const LEAST_FIT = 0.97;
const SEVERAL_LENGTHS = "n stands for each of the input's lengths, so O(mn) appears as O(n^2)";
const REPEATS = { most: 5, withinMs: 60 };
/** Timing cannot tell a factor of log n from the effects of caches. */
const ORDERS = [
  { from: 0.4, to: 0.6, order: "O(sqrt n)" },
  { from: 0.8, to: 1.35, order: "O(n) or O(n log n)" },
  { from: 1.75, to: 2.35, order: "O(n^2) or O(n^2 log n)" },
  { from: 2.7, to: 3.35, order: "O(n^3)" },
];

/** Lower terms distort the small sizes, and caches the large ones, so two fits must not contradict each other. */
export function fitGrowth(timings: Timing[]): Growth {
  const points = timings.filter(({ ms }) => ms >= LEAST_MS).sort((one, other) => one.size - other.size);
  const [all, largest] = [fitPower(points), fitPower(points.slice(-LEAST_POINTS))];
  if (!largest.order || largest.order === all.order) return all;
  return all.order ? { detail: `all sizes fit ${all.order}, and the largest ${largest.order}` } : largest;
}

function fitPower(points: Timing[]): Growth {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < LEAST_POINTS) {
    return { detail: `fewer than ${LEAST_POINTS} doubling sizes take long enough to be timed` };
  }
  const centred = (values: number[]): number[] =>
    values.map((value) => value - values.reduce((a, b) => a + b) / values.length);
  const dot = (one: number[], other: number[]): number =>
    one.reduce((sum, value, at) => sum + value * (other[at] ?? 0), 0);
  const [x, y] = [centred(points.map(({ size }) => Math.log(size))), centred(points.map(({ ms }) => Math.log(ms)))];
  const slope = dot(x, y) / dot(x, x);
  const fit = dot(x, y) ** 2 / (dot(x, x) * dot(y, y));
  const sizes = `from n = ${first.size} to ${last.size}`;
  if (!(fit >= LEAST_FIT)) return { detail: `the times follow no power of n ${sizes}` };
  const order = ORDERS.find(({ from, to }) => slope >= from && slope <= to)?.order;
  return { order, detail: `the time grows as n^${slope.toFixed(2)} ${sizes}` };
}

export function explained(growth: Growth, hasSeveralLengths: boolean): Growth {
  return growth.order && hasSeveralLengths ? { ...growth, detail: `${growth.detail}; ${SEVERAL_LENGTHS}` } : growth;
}

/** The least of several times, since whatever else the machine does can only add to one. */
async function timeOf(bench: Bench, trial: Pick<Trial, "args">, limitMs: number): Promise<number | undefined> {
  const times: number[] = [];
  while (times.length < REPEATS.most && times.reduce((a, b) => a + b, 0) < REPEATS.withinMs) {
    const outcome = await bench.solution.run(
      { kind: "solution", args: trial.args, timeOnly: true, isTimed: true },
      limitMs,
    );
    if (!outcome.ok) return undefined;
    times.push(outcome.ms);
  }
  return Math.min(...times);
}

/** Measures the shape on which the solution is slowest. */
export async function measureGrowth(bench: Bench, times: Times): Promise<Growth> {
  const { oracle, large } = bench.examined;
  const greatest = Math.max(0, ...large.map(({ size = 0 }) => size));
  const [slowest] = large
    .filter(({ size = 0 }) => size > greatest / 2)
    .sort((one, other) => (times.get(other) ?? 0) - (times.get(one) ?? 0));
  if (!slowest || !("plan" in slowest.recipe)) return { detail: "the oracle builds no inputs of a chosen size" };
  const { plan: whole } = slowest.recipe;
  const timings = new Map<number, number>();
  let hasSeveralLengths = false;
  for (let halvings = 0; halvings <= HALVINGS; halvings++) {
    const plan = { ...whole, scale: (whole.scale ?? 1) / 2 ** halvings };
    const made = await oracle.harness.run({ kind: "input", recipe: { from: "build", plan } });
    if (!made.ok || made.json === "null" || !made.size) continue;
    hasSeveralLengths ||= (made.lengths ?? 0) > 1;
    const ms = await timeOf(bench, { args: made.json }, limitFor(bench, slowest));
    if (ms !== undefined) timings.set(made.size, ms);
  }
  const points = [...timings].map(([size, ms]) => ({ size, ms }));
  return explained(fitGrowth(points), hasSeveralLengths);
}
