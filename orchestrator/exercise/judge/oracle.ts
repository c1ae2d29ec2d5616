import { z } from "zod";
import { type JobResult, type Sample, sampleSchema } from "../../../languages/harness-protocol.ts";
import { violations } from "../problem/constraints.ts";
import type { Problem } from "../problem/problem.ts";
import { isAnswer, readAnswer, sameAnswer } from "./compare.ts";
import { describeValue } from "./describe.ts";
import { CALL_LIMIT_MS, type HarnessProcess } from "./harness-process.ts";
import { inputFault, shapeOf } from "./shape.ts";
import { shortfall } from "./size-limit.ts";

const DRAWN_SAMPLES = 400;
const MIN_DISTINCT_SAMPLES = 3;
const MIN_VALID_SHARE = 0.25;
const ACCEPTS_PROBES = 20;
const BUILD_LIMIT_MS = 5 * CALL_LIMIT_MS;
const SOLVE_BUDGET_MS = 20_000;

/** The message goes back to the oracle's author. */
export class OracleFault extends Error {}

export interface Oracle {
  problem: Problem;
  harness: HarnessProcess;
  exports: string[];
}

export interface SolvedSample extends Sample {
  expected: unknown;
}

/** What a sound oracle has produced. The samples are distinct, valid, and smallest first. */
export interface OracleData {
  samples: SolvedSample[];
  largest: unknown[];
}

function solveCall(args: unknown[]): string {
  return `solve(${args.map(describeValue).join(", ")})`;
}

export async function loadOracle(problem: Problem, harness: HarnessProcess, source: string): Promise<Oracle> {
  const outcome = await harness.load("oracle", source, shapeOf(problem));
  if (!outcome.ok) throw new OracleFault(`The oracle does not load: it ${outcome.fault}.`);
  return { problem, harness, exports: z.array(z.string()).parse(outcome.value) };
}

export function invalidity(problem: Problem, args: unknown[]): string | undefined {
  const broken = inputFault(shapeOf(problem), args);
  if (broken) return broken;
  const [violated] = violations(problem, args);
  return violated && `it breaks the constraint ${violated}`;
}

/** Where the judge's own comparison is exact, a lenient `accepts` could only hide faults. */
export function canValidate({ problem, exports }: Oracle): boolean {
  const { severalAnswers, outerOrder, answer } = shapeOf(problem);
  const isExact = outerOrder || answer.kind === "number" || answer.kind === "boolean";
  return exports.includes("accepts") && (severalAnswers || !isExact);
}

/** A throw counts as a no: validators seldom guard against malformed outputs. */
export async function accepts(oracle: Oracle, args: unknown[], output: unknown): Promise<boolean> {
  const outcome = await oracle.harness.run({ kind: "accepts", args, output });
  if (!outcome.ok && outcome.timedOut) throw new OracleFault(`accepts() ${outcome.fault} on ${describeValue(args)}.`);
  return outcome.ok && outcome.value === true;
}

export async function isRight(oracle: Oracle, args: unknown[], expected: unknown, actual: unknown): Promise<boolean> {
  return sameAnswer(oracle.problem, expected, actual) || (canValidate(oracle) && (await accepts(oracle, args, actual)));
}

export async function solve({ problem, harness }: Oracle, args: unknown[], known?: JobResult): Promise<unknown> {
  const outcome = known ?? (await harness.run({ kind: "solve", args }));
  if (!outcome.ok) throw new OracleFault(`${solveCall(args)} ${outcome.fault}.`);
  const shape = shapeOf(problem);
  const answer = readAnswer(shape, outcome.value);
  if (isAnswer(shape, answer)) return answer;
  throw new OracleFault(`${solveCall(args)} returned ${describeValue(answer)}, which is not the answer's type.`);
}

/** Throws the first OracleFault that it finds. */
export async function examineOracle(oracle: Oracle): Promise<OracleData> {
  const needed = ["solve", "sample", "largest", ...(shapeOf(oracle.problem).severalAnswers ? ["accepts"] : [])];
  const missing = needed.filter((name) => !oracle.exports.includes(name));
  if (missing.length > 0) throw new OracleFault(`The oracle does not export ${missing.join(", ")}.`);
  await checkExamples(oracle);
  const samples = await solveSamples(oracle, await drawSamples(oracle));
  if (canValidate(oracle)) await checkAccepts(oracle, samples);
  return { samples, largest: await buildLargest(oracle) };
}

async function checkExamples(oracle: Oracle): Promise<void> {
  const { problem, harness } = oracle;
  const shape = shapeOf(problem);
  let reproduced = 0;
  for (const example of problem.examples) {
    const { args } = example;
    const expected = readAnswer(shape, example.expected);
    if (inputFault(shape, args) || !isAnswer(shape, expected)) continue;
    const outcome = await harness.run({ kind: "solve", args });
    // Some examples are too big for any brute force.
    if (!outcome.ok && outcome.timedOut) continue;
    if (!outcome.ok) throw new OracleFault(`${solveCall(args)} ${outcome.fault}.`);
    if (canValidate(oracle) && !(await accepts(oracle, args, expected))) {
      throw new OracleFault(
        `accepts() refuses the statement's answer ${describeValue(expected)} to ${describeValue(args)}.`,
      );
    }
    if (!(await isRight(oracle, args, expected, outcome.value))) {
      const answers = `${describeValue(outcome.value)}, but the statement says ${describeValue(expected)}`;
      throw new OracleFault(`${solveCall(args)} returned ${answers}.`);
    }
    reproduced++;
  }
  if (reproduced === 0)
    throw new OracleFault("solve() finished on no readable example, so nothing shows that it is right.");
}

async function drawSamples({ problem, harness }: Oracle): Promise<Sample[]> {
  const outcome = await harness.run({ kind: "samples", count: DRAWN_SAMPLES }, BUILD_LIMIT_MS);
  if (!outcome.ok) throw new OracleFault(`sample() ${outcome.fault}.`);
  const drawn = z.array(sampleSchema).parse(outcome.value);
  const distinct = [...new Map(drawn.map((sample) => [JSON.stringify(sample.args), sample]))]
    .sort(([a], [b]) => a.length - b.length)
    .map(([, sample]) => sample);
  const valid = distinct.filter(({ args }) => !invalidity(problem, args));
  const invalid = distinct.find((sample) => !valid.includes(sample));
  if (invalid && valid.length < Math.max(MIN_DISTINCT_SAMPLES, distinct.length * MIN_VALID_SHARE)) {
    throw new OracleFault(
      `sample() returned ${describeValue(invalid.args)}, but ${invalidity(problem, invalid.args)}.`,
    );
  }
  if (valid.length < MIN_DISTINCT_SAMPLES) {
    throw new OracleFault(
      `sample() is nearly constant: ${valid.length} distinct in ${DRAWN_SAMPLES} calls. Use int to vary it.`,
    );
  }
  return valid;
}

async function solveSamples(oracle: Oracle, samples: Sample[]): Promise<SolvedSample[]> {
  const deadline = performance.now() + SOLVE_BUDGET_MS;
  const solved: SolvedSample[] = [];
  const outcomes = await oracle.harness.runTogether(samples.map(({ args }) => ({ kind: "solve", args })));
  for (const [index, sample] of samples.entries()) {
    if (performance.now() > deadline) throw new OracleFault("solve() is too slow on the samples. Make them smaller.");
    solved.push({ ...sample, expected: await solve(oracle, sample.args, outcomes[index]) });
  }
  const varies = (cases: { expected: unknown }[]): boolean =>
    new Set(cases.map(({ expected }) => JSON.stringify(expected))).size > 1;
  if (!varies(solved) && varies(oracle.problem.examples)) {
    const only = describeValue(solved[0]?.expected);
    throw new OracleFault(`Every sample has the answer ${only}. sample() must also reach inputs with other answers.`);
  }
  return solved;
}

async function checkAccepts(oracle: Oracle, samples: SolvedSample[]): Promise<void> {
  const step = Math.ceil(samples.length / ACCEPTS_PROBES);
  const probes = samples.filter((_, index) => index % step === 0);
  for (const { args, expected } of probes) {
    if (await accepts(oracle, args, expected)) continue;
    throw new OracleFault(`accepts() refuses ${describeValue(expected)}, which ${solveCall(args)} returned.`);
  }
  for (const { args } of probes) {
    for (const other of probes) if (!(await accepts(oracle, args, other.expected))) return;
    if (!(await accepts(oracle, args, null))) {
      // Where all samples share one answer, there is no other answer to refuse.
      if (probes.every(({ expected }) => sameAnswer(oracle.problem, probes[0]?.expected, expected))) return;
    }
  }
  throw new OracleFault("accepts() takes every answer, even those that belong to other inputs.");
}

async function buildLargest({ problem, harness }: Oracle): Promise<unknown[]> {
  const outcome = await harness.run({ kind: "largest" }, BUILD_LIMIT_MS);
  if (!outcome.ok) throw new OracleFault(`largest() ${outcome.fault}.`);
  if (!Array.isArray(outcome.value)) throw new OracleFault("largest() must return an array of arguments.");
  const fault = invalidity(problem, outcome.value) ?? shortfall(problem, outcome.value);
  if (fault) throw new OracleFault(`largest() is not a valid input at the size limit: ${fault}.`);
  return outcome.value;
}
