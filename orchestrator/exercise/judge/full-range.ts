// Inputs from the constraints' whole range, with the second solution's answers where the brute force bears it out.

import { CALL_LIMIT_MS } from "../../../languages/harness.ts";
import { INHERITED_KEY } from "../../../languages/harness-messages.ts";
import type { Plan, Recipe } from "../../../languages/harness-protocol.ts";
import type { Example, Problem } from "../problem/problem.ts";
import { describeValue } from "./describe.ts";
import {
  accepts,
  answerIn,
  canValidate,
  isRight,
  makeTrials,
  type Oracle,
  OracleFault,
  oracleCall,
  type Trial,
} from "./oracle.ts";
import { shortfall } from "./size-limit.ts";
import { answerLimit } from "./statement.ts";

export interface FullRange {
  ranged: Trial[];
  /** At the size limit. */
  large: Trial[];
  /** More at the size limit, where those are short. They are tried for as long as they cost little time. */
  extra: Trial[];
  /** Why these are not all compared with a trusted `fast`. It is worded for the oracle's author. */
  gap?: string;
}

export const FAST_LIMIT_MS = 2 * CALL_LIMIT_MS;
const RANGED = 96;
const RANGED_CAP = 300;
const LEAST_RANGED = 3;
/** The brute force is tried on ever longer inputs, until it has failed so often or used so much time. */
const REACH = { callMs: 40, failures: 3, totalMs: 300 };
/** Past this, the next shapes are made shorter, so that a huge limit does not cost minutes. */
const LARGE_CHARACTERS = 4_000_000;
const EXTRA = { most: 400, characters: 500_000, fastMs: 200 };
const WORD_PLANS = 4;

const INT_STYLES = ["mixed", "uniform", "mixed", "highest", "mixed", "ends", "magnitudes", "near-highest"] as const;
/** Regular shapes come first, since a test can build those. */
const LARGE_SHAPES: Pick<Plan, "sizes" | "int" | "ints" | "period">[] = [
  { sizes: "largest", int: "highest", ints: "highest" },
  { sizes: "largest", int: "lowest", ints: "lowest" },
  { sizes: "largest", int: "middle", ints: "rising" },
  { sizes: "largest", int: "highest", ints: "falling" },
  { sizes: "largest", int: "middle", ints: "highest" },
  { sizes: "largest", int: "ends", ints: "ends", period: 13 },
  { sizes: "largest", int: "middle", ints: "scattered" },
  { sizes: "first", int: "lowest", ints: "one-lowest" },
  { sizes: "first", int: "mixed", ints: "one-highest" },
  { sizes: "square", int: "highest", ints: "highest" },
  { sizes: "square", int: "uniform", ints: "uniform" },
  { sizes: "thin", int: "mixed", ints: "rising" },
  { sizes: "largest", int: "near-highest", ints: "near-highest" },
  { sizes: "largest", int: "uniform", ints: "uniform" },
];

function built(plan: Plan): Recipe {
  return { from: "build", plan };
}

function rangedRecipes(): Recipe[] {
  const words = Array.from({ length: WORD_PLANS }, (_, seed) =>
    built({ seed, sizes: "largest", cap: INHERITED_KEY.length, int: "word", ints: "word" }),
  );
  const varied = Array.from({ length: RANGED }, (_, seed) => {
    const int = INT_STYLES[seed % INT_STYLES.length] ?? "mixed";
    // One style for a whole input makes a grid's rows alike.
    const ints = seed % 3 === 0 ? int : "mixed";
    const lengths =
      seed % 6 === 5
        ? ({ sizes: "largest", cap: 10 + 3 * seed } as const)
        : ({ sizes: "any", cap: RANGED_CAP } as const);
    return built({ seed, int, ints, ...lengths });
  });
  return [...varied, ...words];
}

async function buildLarge(oracle: Oracle): Promise<{ trials: Trial[]; faults: string[] }> {
  const all = { trials: [] as Trial[], faults: [] as string[] };
  let scale = 1;
  for (const [seed, shape] of LARGE_SHAPES.entries()) {
    const { trials, faults } = await makeTrials(oracle, [built({ seed, scale, ...shape })]);
    all.trials.push(...trials);
    all.faults.push(...faults);
    if ((trials[0]?.args.length ?? 0) > LARGE_CHARACTERS) scale /= 2;
  }
  return all;
}

/** As many as the length of the largest inputs and `fast`'s time on them leave room for. */
async function buildExtra(oracle: Oracle, large: Trial[]): Promise<Trial[]> {
  const mean = (of: (trial: Trial) => number): number =>
    large.reduce((sum, trial) => sum + of(trial), 0) / large.length;
  const characters = mean(({ args, expected = "" }) => args.length + expected.length / 10);
  const count = Math.min(EXTRA.most, EXTRA.characters / characters, EXTRA.fastMs / mean(({ fastMs = 0 }) => fastMs));
  const plans = Array.from({ length: count }, (_, seed): Plan => {
    const style = seed % 4 < 2 ? "mixed" : "uniform";
    return { seed, sizes: seed % 2 === 0 ? "largest" : "first", int: style, ints: style };
  });
  const { trials } = await makeTrials(oracle, plans.map(built));
  return trials.filter(({ args }) => !large.some((trial) => trial.args === args));
}

/** LeetCode's Java starter shows when its answers fit 32 bits. An example may still read them as unsigned. */
function hasOnlyInts({ starters, examples }: Problem): boolean {
  const isWide = ({ expected }: Example): boolean => [expected].flat(3).some((value) => Number(value) >= 2 ** 31);
  return starters?.java !== undefined && !/\b(long|double)\b/i.test(starters.java) && !examples.some(isWide);
}

/** An answer that the statement rules out, or that no number holds exactly, shows that its input is not a real one. */
export function isPossibleAnswer(problem: Problem, json: string): boolean {
  if (!/\d{10}|e\+/.test(json)) return true;
  const limit = hasOnlyInts(problem) ? 2 ** 31 : answerLimit(problem.statement);
  const isWithin = (value: unknown): boolean =>
    Array.isArray(value)
      ? value.every(isWithin)
      : typeof value !== "number" || !Number.isInteger(value) || Math.abs(value) <= limit;
  return isWithin(JSON.parse(json));
}

async function solveWithinReach(oracle: Oracle, trials: Trial[]): Promise<void> {
  let [failures, spent] = [0, 0];
  for (const trial of trials) {
    if (failures >= REACH.failures || spent > REACH.totalMs) return;
    const outcome = await oracle.harness.run({ kind: "solve", args: trial.args }, REACH.callMs);
    spent += outcome.ok ? outcome.ms : REACH.callMs;
    if (outcome.ok) Object.assign(trial, { expected: answerIn(oracle, "solve", trial.args, outcome), isCertain: true });
    else failures++;
  }
}

export function refutation(args: string, fast: string, right: string): string {
  const [gave, answer] = [fast, right].map((json) => describeValue(JSON.parse(json)));
  return `${oracleCall("fast", args)} returned ${gave}, but solve returned ${answer}.`;
}

/** Gives the trials `fast`'s answers and times. Throws where it differs from an answer that is known. */
async function runFast(oracle: Oracle, trials: Pick<Trial, "args" | "expected" | "fastMs">[]): Promise<void> {
  const waiting = [...trials];
  for await (const outcome of oracle.harness.runEach(
    trials.map(({ args }) => ({ kind: "fast", args })),
    FAST_LIMIT_MS,
  )) {
    const trial = waiting.shift() as Trial;
    const { args, expected } = trial;
    const answer = answerIn(oracle, "fast", args, outcome);
    if (!isPossibleAnswer(oracle.problem, answer) && !isPossibleAnswer(oracle.problem, expected ?? answer)) {
      trial.expected = answer;
      continue;
    }
    if (expected && !(await isRight(oracle, args, expected, answer)))
      throw new OracleFault(refutation(args, answer, expected));
    if (!expected && canValidate(oracle) && !(await accepts(oracle, args, answer))) {
      throw new OracleFault(`accepts() refuses what ${oracleCall("fast", args)} returned.`);
    }
    Object.assign(trial, { expected: expected ?? answer, fastMs: outcome.ok ? outcome.ms : undefined });
  }
}

/** What is left when `fast` cannot be trusted: the brute force's answers, and the large inputs for timing. */
export function withoutFast({ ranged, large }: Pick<FullRange, "ranged" | "large">, gap: string): FullRange {
  const timed = large.map((trial) => ({
    ...trial,
    fastMs: undefined,
    expected: trial.isCertain ? trial.expected : undefined,
  }));
  return { ranged: ranged.filter(({ isCertain }) => isCertain), large: timed, extra: [], gap };
}

/** `known` are inputs with certain answers. */
export async function fullRangeOf(
  oracle: Oracle,
  known: Pick<Trial, "args" | "expected">[],
  largest: Trial,
): Promise<FullRange> {
  const { problem, exports } = oracle;
  const missing = ["build", "fast"].filter((name) => !exports.includes(name));
  const omission = `The oracle does not export ${missing.join(" or ")}.`;
  if (missing.includes("build")) return { ranged: [], large: [largest], extra: [], gap: omission };

  const ranged = await makeTrials(oracle, rangedRecipes());
  const [fault] = ranged.faults;
  if (ranged.trials.length < Math.max(LEAST_RANGED, ranged.faults.length)) {
    return {
      ranged: [],
      large: [largest],
      extra: [],
      gap: fault ?? "build() gives hardly any inputs. Use size, int and ints to vary it.",
    };
  }
  const large = await buildLarge(oracle);
  // Of equal inputs the first stays: a built one can be shrunk and scaled, and `largest()` cannot.
  const distinct = [...large.trials, largest].filter(
    (trial, at, all) => all.findIndex(({ args }) => args === trial.args) === at,
  );
  const possible = (trials: Trial[]): Trial[] =>
    trials.filter(({ expected }) => !expected || isPossibleAnswer(problem, expected));
  const extra: Trial[] = [];
  try {
    await solveWithinReach(oracle, ranged.trials);
    if (missing.length > 0) throw new OracleFault(omission);
    await runFast(oracle, [...known.map((trial) => ({ ...trial })), ...ranged.trials]);
    for (const trial of distinct) await runFast(oracle, [trial]);
    extra.push(...(await buildExtra(oracle, distinct)));
    await runFast(oracle, extra);
  } catch (error) {
    if (!(error instanceof OracleFault)) throw error;
    return withoutFast({ ranged: possible(ranged.trials), large: distinct }, error.message);
  }
  const range = { ranged: possible(ranged.trials), large: possible(distinct), extra: possible(extra) };
  const reachesLimit = range.large.some(
    ({ recipe, args }) => recipe.from === "build" && !shortfall(problem, JSON.parse(args)),
  );
  if (reachesLimit) return range;
  // Without a large input whose answer is possible, speed would go untested.
  const timed = range.large.some(({ args }) => args === largest.args) ? [] : [{ ...largest, expected: undefined }];
  const gap =
    large.faults[0] ?? "build() gives no valid input at the size limit. Give size the constraints' true bounds.";
  return { ...range, large: [...range.large, ...timed], gap };
}
