// A signature says `number` or `string`. For a typed stub, the examples and the constraints say which kind.
import type { Language } from "../../../languages/language.ts";
import type { Callable, Shape } from "../../../languages/shape.ts";
import type { ValueType } from "../../../languages/value-type.ts";
import { upperLimits } from "../problem/constraints.ts";
import type { Problem } from "../problem/problem.ts";
import { shapeOf } from "./shape.ts";
import { hasFraction } from "./written-case.ts";

const MOST_INT = 2 ** 31 - 1;

/** `values` are those that the type is known to hold. */
function formed(type: ValueType, values: unknown[], depth = 0): ValueType {
  if (type.kind === "array") return { ...type, of: formed(type.of, values.flat(), depth + 1) };
  // Single letters in a list may be short words. In a grid they are its cells.
  const isCell = (value: unknown): boolean => typeof value === "string" && /^[ -~]$/.test(value);
  if (type.kind === "string" && depth > 1 && values.length > 0 && values.every(isCell))
    return { ...type, form: "char" };
  if (type.kind !== "number") return type;
  if (hasFraction(values)) return { ...type, form: "double" };
  const isWide = (value: unknown): boolean => typeof value === "number" && (value > MOST_INT || value < -MOST_INT - 1);
  return values.some(isWide) ? { ...type, form: "long" } : type;
}

function formedShape(problem: Problem): Shape {
  const { signature, statement, examples } = problem;
  const shape = shapeOf(problem);
  const limits = upperLimits(statement).filter(({ isSize }) => !isSize);
  const limitsOf = (name = ""): number[] =>
    limits.filter((limit) => limit.name.replace(/\[.*/, "") === name).map(({ amount }) => amount);
  /** An answer that is compared within a tolerance has fractions, whatever the examples show. */
  const inexact = shape.tolerance > 0 ? [shape.tolerance] : [];
  function withForms(
    callable: Callable,
    params: { name: string }[],
    calls: { args: unknown; expected: unknown }[],
  ): Callable {
    return {
      ...callable,
      params: callable.params.map((type, index) =>
        formed(type, [...calls.map(({ args }) => Object(args)[index]), ...limitsOf(params[index]?.name)]),
      ),
      returns: formed(callable.returns, [
        ...calls.map(({ expected }) => expected),
        ...(callable.name === shape.name ? inexact : []),
      ]),
    };
  }
  if (signature.kind === "function" || shape.style !== "design")
    return { ...shape, ...withForms(shape, signature.params, examples) };
  const calls = examples.flatMap(({ args: [names, lists], expected }) =>
    [names].flat().map((name, index) => ({ name, args: Object(lists)[index], expected: Object(expected)[index] })),
  );
  const callsOf = ({ name }: Callable): typeof calls => calls.filter((call) => call.name === name);
  return {
    ...shape,
    ...withForms(shape, signature.params, callsOf(shape)),
    methods: shape.methods.map((method, index) =>
      withForms(method, signature.methods[index]?.params ?? [], callsOf(method)),
    ),
  };
}

export function scaffoldOf(problem: Problem, language: Language): ReturnType<Language["scaffold"]> {
  return language.scaffold(problem, formedShape(problem));
}

/**
 * LeetCode's TypeScript names a function that takes isBadVersion and gives the solution. Other languages have only the
 * solution, under another name, which is read from `code` or else from the stub.
 */
export function namedAsIn(problem: Problem, language: Language, code = ""): Problem {
  if (shapeOf(problem).style !== "bad-version") return problem;
  const declared = [code, scaffoldOf(problem, language).implementation]
    .flatMap((source) => language.readSignatures?.(source) ?? [])
    .filter(({ kind, name, params }) => kind === "function" && name !== "isBadVersion" && params.length === 1);
  // A stub's name comes last, and goes before that of a helper in the code.
  const stubName = declared.at(-1)?.name;
  const { name } = declared.slice(0, -1).find((one) => one.name === stubName) ?? declared[0] ?? problem.signature;
  return { ...problem, signature: { ...problem.signature, name } };
}
