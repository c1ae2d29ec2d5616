// Writes cases as a person would, with the scaffold's helpers.
import type { CaseTest } from "../language.ts";
import { type Pattern, valueAt, type WrittenCase } from "../pattern.ts";
import { changedParameter, type Shape } from "../shape.ts";
import { innermost, type ValueType } from "../value-type.ts";
import { TEST_TIMEOUT_MS } from "./case-test.ts";
import { expressionOf } from "./expression.ts";

const HELPERS: Partial<Record<ValueType["kind"], string>> = { list: "List", tree: "Tree" };
const SCALAR_KINDS = ["number", "string", "boolean", "void"];
const OWN_NAMES = ["answer", "startedAt", "expect", "performance"];

/** What a test does in turn. `call` is the part that is timed, and `check` is undefined where no line can say it. */
interface Steps {
  setUp: string[];
  call: string[];
  check?: string;
}

function converted(verb: "to" | "from", type: ValueType | undefined, code: string): string {
  const helper = type && HELPERS[type.kind];
  return helper ? `${verb}${helper}(${code === "null" ? "[]" : code})` : code;
}

function built(types: ValueType[], values: string[]): string[] {
  return types.map((type, index) => converted("to", type, values[index] ?? "null"));
}

function holdsZero(value: unknown): boolean {
  return Array.isArray(value) ? value.some(holdsZero) : value === 0;
}

/** The matchers tell -0 from 0, and the judge does not. */
function withoutMinusZero(code: string, values: unknown[], depth = 0): string {
  if (values.every((value) => typeof value === "number")) return `${code} + 0`;
  if (!values.every(Array.isArray)) return `${code} === 0 ? 0 : ${code}`;
  const items = values.flat();
  const item = items.some(Array.isArray) ? `row${depth || ""}` : "n";
  return `${code}.map((${item}) => ${withoutMinusZero(item, items, depth + 1)})`;
}

function assertion(
  type: ValueType,
  code: string,
  pattern: Pattern,
  { tolerance, innerOrder, outerOrder }: Pick<Shape, "tolerance" | "innerOrder" | "outerOrder">,
): string | undefined {
  const expected = valueAt(pattern) ?? (HELPERS[type.kind] ? [] : null);
  if (tolerance && typeof expected === "number") {
    const digits = Math.floor(-Math.log10(2 * tolerance * Math.max(1, Math.abs(expected))));
    return `expect(${code}).toBeCloseTo(${expected}, ${digits});`;
  }
  if (tolerance || innerOrder || (outerOrder && !(type.kind === "array" && type.of === innermost(type))))
    return undefined;
  const plain = converted("from", type, code);
  const actual = holdsZero(expected) ? withoutMinusZero(plain, [expected]) : plain;
  const isLiteral = "value" in pattern;
  if (outerOrder && Array.isArray(expected)) {
    const sorted = isLiteral ? JSON.stringify(expected.toSorted()) : `${expressionOf(pattern)}.toSorted()`;
    return `expect(${actual}.toSorted()).toEqual(${sorted});`;
  }
  return `expect(${actual}).toEqual(${isLiteral ? JSON.stringify(expected) : expressionOf(pattern)});`;
}

/** Each call on a line of its own. */
function classCalls(shape: Shape, { args, expected }: WrittenCase): string[] | undefined {
  if (!expected) return undefined;
  const [names, lists] = args.map((arg) => valueAt(arg)) as [string[], unknown[][]];
  const answers = valueAt(expected) as unknown[];
  const lines = names.map((name, index) => {
    const method = index === 0 ? undefined : shape.methods.find((candidate) => candidate.name === name);
    const values = (lists[index] ?? []).map((value) => JSON.stringify(value));
    const given = built((method ?? shape).params, values).join(", ");
    if (!method) return `const instance = new ${shape.name}(${given});`;
    const call = `instance.${name}(${given})`;
    if (method.returns.kind === "void") return `${call};`;
    return assertion(method.returns, call, { value: answers[index] }, shape);
  });
  return lines.every((line) => line !== undefined) ? lines : undefined;
}

/** Too many calls for a line each. */
function classLoop(shape: Shape, { args, expected }: WrittenCase): Steps | undefined {
  const { name, methods } = shape;
  if ([shape, ...methods].some(({ params }) => params.some(({ kind }) => HELPERS[kind]))) return undefined;
  const [calls, lists] = args.map(expressionOf);
  // A list that a method returns may be changed by a later call.
  const isComparable = expected && methods.every(({ returns }) => SCALAR_KINDS.includes(returns.kind));
  return {
    setUp: [`const calls = ${calls};`, `const args = ${lists};`],
    call: [
      `const instance = new ${name}(...args[0]);`,
      "const answer = calls.map((call, i) => (i === 0 ? null : (instance[call](...args[i]) ?? null)));",
    ],
    check: isComparable ? assertion(shape.answer, "answer", expected, shape) : undefined,
  };
}

function functionCall({ shape, paramNames = [] }: CaseTest, written: WrittenCase, isLarge: boolean): Steps {
  const { name, params, answer, style } = shape;
  const changed = style === "in-place" ? changedParameter(params) : undefined;
  const setUp: string[] = [];
  const args = built(params, written.args.map(expressionOf)).map((code, index) => {
    if (!isLarge && index !== changed) return code;
    const own = paramNames[index];
    const variable = own && /^\w+$/.test(own) && ![name, ...OWN_NAMES].includes(own) ? own : `input${index + 1}`;
    setUp.push(`const ${variable} = ${code};`);
    return variable;
  });
  const call = `${name}(${args.join(", ")})`;
  const check = (code = ""): string | undefined => written.expected && assertion(answer, code, written.expected, shape);
  if (changed !== undefined) return { setUp, call: [`${call};`], check: check(args[changed]) };
  if (!written.limitMs) return { setUp, call: [], check: check(call) };
  const checked = check("answer");
  return { setUp, call: [checked ? `const answer = ${call};` : `${call};`], check: checked };
}

function isLargeCase({ args, limitMs }: WrittenCase): boolean {
  return limitMs !== undefined || args.some((arg) => !("value" in arg));
}

function linesOf(test: CaseTest, written: WrittenCase): string[] | undefined {
  const { shape } = test;
  const isLarge = isLargeCase(written);
  if (shape.style === "design" && !isLarge) return classCalls(shape, written);
  const steps = shape.style === "design" ? classLoop(shape, written) : functionCall(test, written, isLarge);
  if (!steps) return undefined;
  const { setUp, call, check } = steps;
  if (!written.limitMs) return check ? [...setUp, ...call, check] : undefined;
  // Such a case is about speed, so it can do without its answer.
  const inTime = `expect(performance.now() - startedAt, "milliseconds").toBeLessThan(${written.limitMs});`;
  return [...setUp, "const startedAt = performance.now();", ...call, inTime, ...(check ? [check] : [])];
}

/** Undefined where a case needs more than the scaffold's helpers and plain equality. */
export function writeBriefTest(test: CaseTest): string | undefined {
  const { shape, validator, name, cases } = test;
  const isBuildable = [shape, ...shape.methods]
    .flatMap(({ params, returns }) => [...params, returns])
    .every((type) => HELPERS[type.kind] || [...SCALAR_KINDS, "json"].includes(innermost(type).kind));
  if (!isBuildable || validator || !["plain", "in-place", "design"].includes(shape.style)) return undefined;
  const bodies = cases.map((written) => linesOf(test, written));
  if (!bodies.every((lines) => lines !== undefined)) return undefined;
  const body = bodies.flatMap((lines) => (cases.length > 1 && lines.length > 1 ? ["{", ...lines, "}"] : lines));
  const timeout = cases.some(isLargeCase) ? `, ${TEST_TIMEOUT_MS}` : "";
  return `it(${JSON.stringify(name)}, () => {\n${body.join("\n")}\n}${timeout})`;
}
