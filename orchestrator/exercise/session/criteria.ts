// The completion criteria that can be read off the suite and the count of cycles.
import { isDeepStrictEqual } from "node:util";
import type { ExerciseTest, Suite } from "../../../languages/language.ts";
import type { Shape } from "../../../languages/shape.ts";
import { withoutPadding } from "../judge/compare.ts";
import { inputFault, shapeOf } from "../judge/shape.ts";
import { countedLimits, touchesBound } from "../problem/constraints.ts";
import type { Example, Problem } from "../problem/problem.ts";
import { stated } from "./examples.ts";
import type { ExerciseState } from "./state.ts";
import type { ExerciseFinding } from "./wording.ts";

export const MINIMUM_CYCLES = 4;

/** One form for inputs that are written differently. For a class, it is the list of its calls. */
function plainForm({ style, inputs, params, methods }: Shape, args: unknown[]): unknown[] {
  if (style === "design") {
    const [names, lists] = args as [string[], (unknown[] | null)[]];
    return names.map((name, index) => {
      const types = index === 0 ? params : (methods.find((method) => method.name === name)?.params ?? []);
      return [index > 0 && name, types.map((type, at) => withoutPadding(type, lists[index]?.[at]))];
    });
  }
  return inputs.map((type, index) => {
    const value = withoutPadding(type, args[index]);
    return type.kind === "graph" ? (value as number[][]).map((neighbors) => neighbors.toSorted()) : value;
  });
}

function isSameInput(shape: Shape, example: unknown[], input: unknown[]): boolean {
  return isDeepStrictEqual(plainForm(shape, example), plainForm(shape, input));
}

/** A test of a class may make further calls between the example's, to look at the object. */
function holdsInput(shape: Shape, example: unknown[], input: unknown[]): boolean {
  if (shape.style !== "design") return isSameInput(shape, example, input);
  const wanted = plainForm(shape, example);
  for (const call of plainForm(shape, input)) if (isDeepStrictEqual(call, wanted[0])) wanted.shift();
  return wanted.length === 0;
}

/** Compares a test's inputs with an example's. Where they cannot be compared, the example's values must all be there. */
function matches(problem: Problem, test: ExerciseTest, { args }: Example, compare: typeof isSameInput): boolean[] {
  const shape = shapeOf(problem);
  const inputs = test.inputs.filter((input) => !inputFault(shape, input));
  if (inputs.length > 0 && !inputFault(shape, args)) return inputs.map((input) => compare(shape, args, input));
  const values = problem.signature.kind === "class" && Array.isArray(args[1]) ? args[1].flat() : args;
  return [values.every((value) => test.literals.some((literal) => isDeepStrictEqual(literal, value)))];
}

export function untestedExamples(problem: Problem, { tests }: Suite): Example[] {
  return problem.examples.filter(
    (example) => !tests.some((test) => matches(problem, test, example, holdsInput).includes(true)),
  );
}

function goesBeyondExamples(problem: Problem, test: ExerciseTest): boolean {
  const [first, ...others] = problem.examples.map((example) => matches(problem, test, example, isSameInput));
  return !first || first.some((isExample, index) => !isExample && !others.some((row) => row[index]));
}

export function hasEdgeCase(problem: Problem, { tests }: Suite): boolean {
  const ownTests = tests.filter((test) => goesBeyondExamples(problem, test));
  const atBound = tests.flatMap(({ inputs }) => inputs.map((args) => touchesBound(problem, args)));
  // An input that could not be observed may well be at a limit.
  const isUnknown = ownTests.some(({ inputs }) => inputs.length === 0) || !atBound.includes(false);
  return ownTests.length > 0 && (atBound.includes(true) || isUnknown);
}

export function openCriteria(problem: Problem, suite: Suite, cycles: number): ExerciseFinding[] {
  const open = untestedExamples(problem, suite).map(
    ({ args, expected }): ExerciseFinding => ({ code: "example-untested", data: stated(problem, args, expected) }),
  );
  if (!hasEdgeCase(problem, suite)) open.push({ code: "no-edge-case", data: { limits: countedLimits(problem) } });
  if (cycles < MINIMUM_CYCLES) open.push({ code: "few-cycles", data: { needed: MINIMUM_CYCLES, complete: cycles } });
  return open;
}

/** A fix builds on a suite that has met them, and adds the one test that it needs. */
export function unmetCriteria({ problem, cycles, fix }: ExerciseState, suite: Suite): ExerciseFinding[] {
  return fix ? [] : openCriteria(problem, suite, cycles.length);
}
