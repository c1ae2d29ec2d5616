import * as fc from "fast-check";
import { type JobResult, sampleSchema } from "../../../languages/harness-protocol.ts";
import { describeCall } from "./describe.ts";
import type { HarnessProcess } from "./harness-process.ts";
import { invalidity, isRight, type Oracle, type OracleData, OracleFault, type SolvedSample, solve } from "./oracle.ts";
import type { Verification } from "./verification.ts";

type Wrong = Extract<Verification, { status: "wrong" }>;

const SHRINK_BUDGET_MS = 2000;

/** Compares the loaded solution with the oracle: small inputs for correctness, then the largest for speed. */
export async function compareWithOracle(
  solution: HarnessProcess,
  oracle: Oracle,
  data: OracleData,
  limitMs: number,
): Promise<Verification> {
  const outcomes = await solution.runTogether(data.samples.map(({ args }) => ({ kind: "solution", args })));
  for (const [index, sample] of data.samples.entries()) {
    const wrong = await difference(solution, oracle, sample, outcomes[index]);
    if (wrong) return shrink(solution, oracle, sample.draws, wrong);
  }
  const outcome = await solution.run({ kind: "solution", args: data.largest, timeOnly: true }, limitMs);
  if (outcome.ok) return { status: "passed", samples: data.samples.length, largestMs: Math.round(outcome.ms) };
  return { status: "slow", limitMs, detail: `${describeCall(oracle.problem, data.largest)} ${outcome.fault}.` };
}

async function difference(
  solution: HarnessProcess,
  oracle: Oracle,
  { args, expected }: SolvedSample,
  known?: JobResult,
): Promise<Wrong | undefined> {
  const outcome = known ?? (await solution.run({ kind: "solution", args }));
  if (outcome.ok && (await isRight(oracle, args, expected, outcome.value))) return undefined;
  return { status: "wrong", args, expected, actual: outcome.ok ? outcome.value : outcome.fault };
}

async function differenceFromDraws(
  solution: HarnessProcess,
  oracle: Oracle,
  draws: number[],
): Promise<Wrong | undefined> {
  const outcome = await oracle.harness.run({ kind: "replay", draws });
  if (!outcome.ok) return undefined;
  const sample = sampleSchema.parse(outcome.value);
  if (invalidity(oracle.problem, sample.args)) return undefined;
  try {
    return await difference(solution, oracle, { ...sample, expected: await solve(oracle, sample.args) });
  } catch (error) {
    if (error instanceof OracleFault) return undefined;
    throw error;
  }
}

/** Shrinks the draws and not the input, so that whatever sample() guarantees still holds. */
async function shrink(solution: HarnessProcess, oracle: Oracle, draws: number[], found: Wrong): Promise<Wrong> {
  const deadline = performance.now() + SHRINK_BUDGET_MS;
  let smallest = found;
  const agrees = async (candidate: number[]): Promise<boolean> => {
    if (performance.now() > deadline) return true;
    const wrong = await differenceFromDraws(solution, oracle, candidate);
    if (wrong && JSON.stringify(wrong.args).length <= JSON.stringify(smallest.args).length) smallest = wrong;
    return !wrong;
  };
  const anyDraws = fc.array(fc.maxSafeInteger(), { maxLength: draws.length });
  // The property is known to fail, and `agrees` keeps the smallest failure. An abort looks like one more.
  await fc.assert(fc.property(anyDraws, agrees), { examples: [[draws]], numRuns: 1, seed: 1 }).catch(() => {});
  oracle.harness.signal?.throwIfAborted();
  return smallest;
}
