import * as fc from "fast-check";
import { type Outcome, sampleSchema } from "../../../languages/harness-protocol.ts";
import { describeCall } from "./describe.ts";
import { type Evidence, invalidity, isRight, type Oracle, OracleFault, type SolvedSample, solve } from "./oracle.ts";
import type { Verification } from "./verification.ts";

type Wrong = Extract<Verification, { status: "wrong" }>;

const SHRINK_BUDGET_MS = 2000;

/** Holds the loaded solution against the oracle: small inputs for truth, then the largest for speed. */
export async function compareWithOracle(oracle: Oracle, evidence: Evidence, limitMs: number): Promise<Verification> {
  const outcomes = await oracle.sandbox.runTogether(evidence.samples.map(({ args }) => ({ kind: "solution", args })));
  for (const [index, sample] of evidence.samples.entries()) {
    const wrong = await difference(oracle, sample, outcomes[index]);
    if (wrong) return shrink(oracle, sample.draws, wrong);
  }
  const outcome = await oracle.sandbox.run({ kind: "solution", args: evidence.largest, timeOnly: true }, limitMs);
  if (outcome.ok) return { status: "passed", samples: evidence.samples.length, largestMs: Math.round(outcome.ms) };
  return { status: "slow", limitMs, detail: `${describeCall(oracle.problem, evidence.largest)} ${outcome.fault}.` };
}

async function difference(
  oracle: Oracle,
  { args, expected }: SolvedSample,
  known?: Outcome,
): Promise<Wrong | undefined> {
  const outcome = known ?? (await oracle.sandbox.run({ kind: "solution", args }));
  if (outcome.ok && (await isRight(oracle, args, expected, outcome.value))) return undefined;
  return { status: "wrong", args, expected, actual: outcome.ok ? outcome.value : outcome.fault };
}

async function differenceFromDraws(oracle: Oracle, draws: number[]): Promise<Wrong | undefined> {
  const outcome = await oracle.sandbox.run({ kind: "replay", draws });
  if (!outcome.ok) return undefined;
  const sample = sampleSchema.parse(outcome.value);
  if (invalidity(oracle.problem, sample.args)) return undefined;
  try {
    return await difference(oracle, { ...sample, expected: await solve(oracle, sample.args) });
  } catch (error) {
    if (error instanceof OracleFault) return undefined;
    throw error;
  }
}

/** Shrinks the draws and not the input, so that whatever sample() guarantees still holds. */
async function shrink(oracle: Oracle, draws: number[], found: Wrong): Promise<Wrong> {
  const deadline = performance.now() + SHRINK_BUDGET_MS;
  let smallest = found;
  const agrees = async (candidate: number[]): Promise<boolean> => {
    if (performance.now() > deadline) return true;
    const wrong = await differenceFromDraws(oracle, candidate);
    if (wrong && JSON.stringify(wrong.args).length <= JSON.stringify(smallest.args).length) smallest = wrong;
    return !wrong;
  };
  const anyDraws = fc.array(fc.maxSafeInteger(), { maxLength: draws.length });
  // The property is known to fail, and `agrees` keeps the smallest failure. An abort looks like one more.
  await fc.assert(fc.property(anyDraws, agrees), { examples: [[draws]], numRuns: 1, seed: 1 }).catch(() => {});
  oracle.sandbox.signal?.throwIfAborted();
  return smallest;
}
