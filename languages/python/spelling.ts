// How the parts of a test are written for pytest.
import type { Declared, Freedom, Spelling } from "../common/spelling.ts";
import { writeTestBy } from "../common/write-test.ts";
import type { Language } from "../language.ts";
import { innermost, type ValueType } from "../value-type.ts";
import { builderOf, printerOf } from "./converters.ts";
import { expressionOf, literal } from "./expression.ts";

const INDENT = "    ";
/** A variable must not hide what the test's own expressions use. */
const USED_NAMES = /^(list|range|map|str|item|names|arguments)$/;

function converted(code: string, type: ValueType, converterOf: typeof builderOf): string {
  const converter = converterOf(innermost(type));
  if (!converter) return code;
  return type.kind === "array"
    ? `[${converted("item", type.of, converterOf)} for item in ${code}]`
    : `${converter}(${code})`;
}

function ordered(code: string, { outerOrder, innerOrder }: Freedom): string {
  if (!outerOrder && !innerOrder) return code;
  return `any_order(${code}${outerOrder ? "" : ", outer=False"}${innerOrder ? ", inner=True" : ""})`;
}

function testOf(title: string, blocks: string[][]): string {
  const name = title.toLowerCase().match(/[\p{L}\p{Nd}]+/gu) ?? ["case"];
  const lines = blocks.flatMap((block, index) => (index === 0 ? block : ["", ...block]));
  if (!lines.some((line) => line.startsWith("assert "))) lines.push("assert True  # The call only has to return.");
  return [`def test_${name.join("_")}():`, ...lines.map((line) => line && INDENT + line)].join("\n");
}

const SPELLING: Omit<Spelling, "declarations"> = {
  test: testOf,
  comment: (text) => `# ${text}`,
  value(pattern, { type }) {
    if (innermost(type).kind === "unsupported") return undefined;
    const isNone = "value" in pattern && pattern.value === null;
    return isNone ? "None" : converted(expressionOf(pattern), type, builderOf);
  },
  variable: (name, code) => `${name} = ${code}`,
  statement: (code) => code,
  create: (className, args) => `${className}(${args.join(", ")})`,
  helper: (name, args) => `${name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}(${args.join(", ")})`,
  expect(actual, expected, { type }, freedom) {
    const printed = converted(actual, type, printerOf);
    const value = "value" in expected ? expected.value : [];
    if (value === null && printed !== actual) return `assert ${actual} is None`;
    if (value === null || typeof value === "boolean") return `assert ${printed} is ${literal(value)}`;
    const inOrder = (code: string): string => (Array.isArray(value) ? ordered(code, freedom) : code);
    const wanted = inOrder(expressionOf(expected));
    const isInexact = freedom.tolerance > 0 && typeof value !== "string";
    return `assert ${inOrder(printed)} == ${isInexact ? `close_to(${wanted}, ${freedom.tolerance})` : wanted}`;
  },
  expectDigest: (actual, digest, { type }, freedom) =>
    `assert digest_of(${ordered(converted(actual, type, printerOf), freedom)}) == "${digest}"`,
  expectSame: (actual, expected) => `assert ${actual} is ${expected}`,
  timed: (lines, limitMs) => ["start = cpu_ms()", ...lines, `assert cpu_ms() - start < ${limitMs}`],
  callsInLoop(shape, _, names, lists) {
    const types = [shape, ...shape.methods].flatMap(({ params, returns }) => [...params, returns]);
    if (types.some((type) => builderOf(innermost(type)))) return undefined;
    const silent = shape.methods.filter(({ returns }) => returns.kind === "void").map(({ name }) => name);
    return {
      setUp: [`names = ${expressionOf(names)}`, `arguments = ${expressionOf(lists)}`],
      call: [
        `answer = call_each(${shape.name}, names, arguments${silent.length > 0 ? `, void=${literal(silent)}` : ""})`,
      ],
    };
  },
};

export function testWriter(declarationsIn: (code: string) => Declared[]): Language["writeTest"] {
  const declarations = (code: string): Declared[] =>
    declarationsIn(code).map((one) => ({
      ...one,
      params: one.params.map((param) => ({ ...param, name: param.name.replace(USED_NAMES, "$&_") })),
    }));
  return writeTestBy({ ...SPELLING, declarations });
}
