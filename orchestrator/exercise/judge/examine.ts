// Checks an oracle against the statement and against itself, and has it make the inputs.

import { CALL_LIMIT_MS } from "../../../languages/harness.ts";
import type { Recipe } from "../../../languages/harness-protocol.ts";
import type { Problem } from "../problem/problem.ts";
import { isAnswer, readAnswer, sameAnswer } from "./compare.ts";
import { describeValue } from "./describe.ts";
import { type FullRange, fullRangeOf } from "./full-range.ts";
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
  trialFrom,
} from "./oracle.ts";
import { inputFault, shapeOf } from "./shape.ts";
import { shortfall } from "./size-limit.ts";

const DRAWN_SAMPLES = 400;
const MIN_DISTINCT_SAMPLES = 3;
const MIN_VALID_SHARE = 0.25;
const ACCEPTS_PROBES = 20;
const LARGEST_LIMIT_MS = 5 * CALL_LIMIT_MS;
const SOLVE_BUDGET_MS = 20_000;

type Solved = Trial & { expected: string };

/** A sound oracle, and the inputs that it has made. */
export interface Examined extends FullRange {
  oracle: Oracle;
  samples: Trial[];
}

/** The statement's examples that can be turned into calls. */
export function exampleTrials(problem: Problem): { args: string; expected: string }[] {
  const shape = shapeOf(problem);
  return problem.examples
    .map(({ args, expected }) => ({ args, expected: readAnswer(shape, expected) }))
    .filter(({ args, expected }) => !inputFault(shape, args) && isAnswer(shape, expected))
    .map(({ args, expected }) => ({ args: JSON.stringify(args), expected: JSON.stringify(expected) }));
}

/** Throws the first OracleFault that it finds. A fault in `build` or `fast` only makes the depth small. */
export async function examineOracle(oracle: Oracle): Promise<Examined> {
  const needed = ["solve", "sample", "largest", ...(shapeOf(oracle.problem).severalAnswers ? ["accepts"] : [])];
  const missing = needed.filter((name) => !oracle.exports.includes(name));
  if (missing.length > 0) throw new OracleFault(`The oracle does not export ${missing.join(", ")}.`);
  await checkExamples(oracle);
  const samples = await solveSamples(oracle, await drawSamples(oracle));
  if (canValidate(oracle)) await checkAccepts(oracle, samples);
  const known = [...exampleTrials(oracle.problem), ...samples];
  return { oracle, samples, ...(await fullRangeOf(oracle, known, await buildLargest(oracle))) };
}

function shown(json: string): string {
  return describeValue(JSON.parse(json));
}

async function checkExamples(oracle: Oracle): Promise<void> {
  let reproduced = 0;
  for (const { args, expected } of exampleTrials(oracle.problem)) {
    const outcome = await oracle.harness.run({ kind: "solve", args });
    // Some examples are too big for any brute force.
    if (!outcome.ok && outcome.timedOut) continue;
    if (!outcome.ok) throw new OracleFault(`${oracleCall("solve", args)} ${outcome.fault}.`);
    if (canValidate(oracle) && !(await accepts(oracle, args, expected))) {
      throw new OracleFault(`accepts() refuses the statement's answer ${shown(expected)} to ${shown(args)}.`);
    }
    if (!(await isRight(oracle, args, expected, outcome.json))) {
      const answers = `${shown(outcome.json)}, but the statement says ${shown(expected)}`;
      throw new OracleFault(`${oracleCall("solve", args)} returned ${answers}.`);
    }
    reproduced++;
  }
  if (reproduced === 0)
    throw new OracleFault("solve() finished on no readable example, so nothing shows that it is right.");
}

async function drawSamples(oracle: Oracle): Promise<Trial[]> {
  const recipes = Array.from({ length: DRAWN_SAMPLES }, (_, seed): Recipe => {
    const int = seed % 2 === 0 ? "uniform" : "mixed";
    return { from: "sample", plan: { seed, sizes: "any", int, ints: int } };
  });
  const { trials, faults } = await makeTrials(oracle, recipes);
  const [fault] = faults;
  if (fault && trials.length < Math.max(MIN_DISTINCT_SAMPLES, (trials.length + faults.length) * MIN_VALID_SHARE)) {
    throw new OracleFault(fault);
  }
  if (trials.length < MIN_DISTINCT_SAMPLES) {
    throw new OracleFault(
      `sample() is nearly constant: ${trials.length} distinct in ${DRAWN_SAMPLES} calls. Use int to vary it.`,
    );
  }
  return trials;
}

async function solveSamples(oracle: Oracle, samples: Trial[]): Promise<Solved[]> {
  const solved: Solved[] = [];
  let spent = 0;
  for await (const outcome of oracle.harness.runEach(samples.map(({ args }) => ({ kind: "solve", args })))) {
    const sample = samples[solved.length] as Trial;
    solved.push({ ...sample, expected: answerIn(oracle, "solve", sample.args, outcome), isCertain: true });
    spent += outcome.ok ? outcome.ms : 0;
    if (spent > SOLVE_BUDGET_MS) throw new OracleFault("solve() is too slow on the samples. Make them smaller.");
  }
  const varies = (cases: { expected: unknown }[]): boolean =>
    new Set(cases.map(({ expected }) => JSON.stringify(expected))).size > 1;
  if (!varies(solved) && varies(oracle.problem.examples)) {
    const only = shown(solved[0]?.expected ?? "null");
    throw new OracleFault(`Every sample has the answer ${only}. sample() must also reach inputs with other answers.`);
  }
  return solved;
}

async function checkAccepts(oracle: Oracle, samples: Solved[]): Promise<void> {
  const step = Math.ceil(samples.length / ACCEPTS_PROBES);
  const probes = samples.filter((_, index) => index % step === 0);
  for (const { args, expected } of probes) {
    if (await accepts(oracle, args, expected)) continue;
    throw new OracleFault(`accepts() refuses ${shown(expected)}, which ${oracleCall("solve", args)} returned.`);
  }
  const [first, ...answers] = probes.map(({ expected }): unknown => JSON.parse(expected));
  for (const { args } of probes) {
    for (const other of probes) if (!(await accepts(oracle, args, other.expected))) return;
    // Where all samples share one answer, there is no other answer to refuse.
    if (!(await accepts(oracle, args, "null")) && answers.every((answer) => sameAnswer(oracle.problem, first, answer)))
      return;
  }
  throw new OracleFault("accepts() takes every answer, even those that belong to other inputs.");
}

async function buildLargest(oracle: Oracle): Promise<Trial> {
  const recipe = { from: "largest" } as const;
  const made = trialFrom(oracle, recipe, await oracle.harness.run({ kind: "input", recipe }, LARGEST_LIMIT_MS));
  if (!made || "fault" in made) throw new OracleFault(made?.fault);
  const fault = shortfall(oracle.problem, JSON.parse(made.args));
  if (fault) throw new OracleFault(`largest() is not at the size limit: ${fault}.`);
  return made;
}
