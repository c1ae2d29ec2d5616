import { z } from "zod";
import type { Harness, JobResult } from "../../../languages/harness.ts";
import type { Done, Recipe } from "../../../languages/harness-protocol.ts";
import { violations } from "../problem/constraints.ts";
import type { Problem } from "../problem/problem.ts";
import { isAnswer, readAnswer, sameAnswer } from "./compare.ts";
import { describeValue } from "./describe.ts";
import { inputFault, shapeOf } from "./shape.ts";

/** The message goes back to the oracle's author. */
export class OracleFault extends Error {}

export interface Oracle {
  problem: Problem;
  harness: Harness;
  exports: string[];
}

/** An input of the oracle's making. `args` and `expected` are JSON text. */
export interface Trial extends Pick<Done, "draws" | "size"> {
  recipe: Recipe;
  args: string;
  /** Missing where the input only serves for timing. */
  expected?: string;
  /** Whether the brute force gave that answer. */
  isCertain?: boolean;
  fastMs?: number;
}

export function oracleCall(name: string, args: string): string {
  return `${name}(${(JSON.parse(args) as unknown[]).map(describeValue).join(", ")})`;
}

export async function loadOracle(problem: Problem, harness: Harness, source: string): Promise<Oracle> {
  const outcome = await harness.load("oracle", source, shapeOf(problem));
  if (!outcome.ok) throw new OracleFault(`The oracle does not load: it ${outcome.fault}.`);
  return { problem, harness, exports: z.array(z.string()).parse(JSON.parse(outcome.json)) };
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
export async function accepts(oracle: Oracle, args: string, output: string): Promise<boolean> {
  const outcome = await oracle.harness.run({ kind: "accepts", args, output });
  if (!outcome.ok && outcome.timedOut)
    throw new OracleFault(`accepts() ${outcome.fault} on ${describeValue(JSON.parse(args))}.`);
  return outcome.ok && outcome.json === "true";
}

export async function isRight(oracle: Oracle, args: string, expected: string, actual: string): Promise<boolean> {
  if (expected === actual || sameAnswer(oracle.problem, JSON.parse(expected), JSON.parse(actual))) return true;
  return canValidate(oracle) && accepts(oracle, args, actual);
}

/** The answer that `solve` or `fast` gave, in the judge's one form. */
export function answerIn({ problem }: Oracle, name: "solve" | "fast", args: string, outcome: JobResult): string {
  if (!outcome.ok) throw new OracleFault(`${oracleCall(name, args)} ${outcome.fault}.`);
  const shape = shapeOf(problem);
  const answer = readAnswer(shape, JSON.parse(outcome.json));
  if (isAnswer(shape, answer)) return JSON.stringify(answer);
  throw new OracleFault(`${oracleCall(name, args)} returned ${describeValue(answer)}, which is not the answer's type.`);
}

/** Undefined where the function throws, runs out of time or gives no answer. */
export async function tryAnswer(
  oracle: Oracle,
  name: "solve" | "fast",
  args: string,
  limitMs?: number,
): Promise<string | undefined> {
  const outcome = await oracle.harness.run({ kind: name, args }, limitMs);
  const isUsable = outcome.ok && isAnswer(shapeOf(oracle.problem), JSON.parse(outcome.json));
  return isUsable ? answerIn(oracle, name, args, outcome) : undefined;
}

/** The input that a recipe gave, or why it cannot be used. Undefined where the oracle has none for these choices. */
export function trialFrom(
  { problem }: Oracle,
  recipe: Recipe,
  outcome: JobResult,
): Trial | { fault: string } | undefined {
  if (!outcome.ok) return { fault: `${recipe.from}() ${outcome.fault}.` };
  const args: unknown = JSON.parse(outcome.json);
  if (args === null && recipe.from === "build") return undefined;
  const fault = Array.isArray(args) ? invalidity(problem, args) : "it is not an array of arguments";
  if (fault) return { fault: `${recipe.from}() returned ${describeValue(args)}, but ${fault}.` };
  return { recipe, args: outcome.json, draws: outcome.draws, size: outcome.size };
}

/** The distinct valid inputs of these recipes, shortest first, and the faults of the others. */
export async function makeTrials(oracle: Oracle, recipes: Recipe[]): Promise<{ trials: Trial[]; faults: string[] }> {
  const made = new Map<string, ReturnType<typeof trialFrom>>();
  const waiting = [...recipes];
  for await (const outcome of oracle.harness.runEach(recipes.map((recipe) => ({ kind: "input", recipe })))) {
    const [recipe, key] = [waiting.shift() as Recipe, outcome.ok ? outcome.json : `${waiting.length}`];
    if (!made.has(key)) made.set(key, trialFrom(oracle, recipe, outcome));
    if (!outcome.ok && outcome.timedOut) break;
  }
  const all = [...made.values()].filter((one) => one !== undefined);
  return {
    trials: all.filter((one) => "args" in one).sort((one, other) => one.args.length - other.args.length),
    faults: all.flatMap((one) => ("fault" in one ? one.fault : [])),
  };
}

export function unlessOracleFault(error: unknown): undefined {
  if (error instanceof OracleFault) return undefined;
  throw error;
}
