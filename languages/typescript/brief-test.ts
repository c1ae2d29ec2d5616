// Writes one case as a person would, with the scaffold's helpers.
import type { CaseTest } from "../language.ts";
import { valueAt } from "../pattern.ts";
import { changedParameter, type Shape } from "../shape.ts";
import { innermost, type ValueType } from "../value-type.ts";
import { expressionOf } from "./expression.ts";

const HELPERS: Partial<Record<ValueType["kind"], string>> = { list: "List", tree: "Tree" };
const PLAIN_KINDS = ["number", "string", "boolean", "void", "json"];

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

function assertion(type: ValueType, code: string, expected: unknown, isOrderFree = false): string {
  const isSorted = isOrderFree && Array.isArray(expected);
  const actual = `${converted("from", type, code)}${isSorted ? ".toSorted()" : ""}`;
  const text = JSON.stringify(isSorted ? expected.toSorted() : (expected ?? (HELPERS[type.kind] ? [] : null)));
  return holdsZero(expected)
    ? `// Compared as text, in which -0 is 0.\nexpect(JSON.stringify(${actual})).toBe(${JSON.stringify(text)});`
    : `expect(${actual}).toEqual(${text});`;
}

function classCalls(shape: Shape, [names, lists]: [string[], unknown[][]], answers: unknown[]): string[] {
  return names.map((name, index) => {
    const method = index === 0 ? undefined : shape.methods.find((candidate) => candidate.name === name);
    const values = (lists[index] ?? []).map((value) => JSON.stringify(value));
    const args = built((method ?? shape).params, values).join(", ");
    if (!method) return `const instance = new ${shape.name}(${args});`;
    const call = `instance.${name}(${args})`;
    return method.returns.kind === "void" ? `${call};` : assertion(method.returns, call, answers[index]);
  });
}

function bodyOf({ shape, cases: [only, ...others] }: CaseTest): string[] | undefined {
  if (!only?.expected || only.limitMs || others.length > 0) return undefined;
  const { name, params, answer, outerOrder } = shape;
  const expected = valueAt(only.expected);
  if (outerOrder && !(answer.kind === "array" && answer.of === innermost(answer))) return undefined;
  const args = built(params, only.args.map(expressionOf));
  const changed = changedParameter(params);
  switch (shape.style) {
    case "plain":
      return [assertion(answer, `${name}(${args.join(", ")})`, expected, outerOrder)];
    case "in-place":
      return [
        `const input = ${args[changed]};`,
        `${name}(${args.with(changed, "input").join(", ")});`,
        assertion(answer, "input", expected, outerOrder),
      ];
    case "design":
      return classCalls(shape, only.args.map((arg) => valueAt(arg)) as [string[], unknown[][]], expected as unknown[]);
    default:
      return undefined;
  }
}

/** Undefined where the case needs more than the scaffold's helpers and plain equality. */
export function writeBriefTest(test: CaseTest): string | undefined {
  const { shape, validator, name } = test;
  const isBuildable = [shape, ...shape.methods]
    .flatMap(({ params, returns }) => [...params, returns])
    .every((type) => HELPERS[type.kind] || PLAIN_KINDS.includes(innermost(type).kind));
  const body = isBuildable && !validator && !shape.tolerance && !shape.innerOrder && bodyOf(test);
  return body ? `it(${JSON.stringify(name)}, () => {\n${body.join("\n")}\n})` : undefined;
}
