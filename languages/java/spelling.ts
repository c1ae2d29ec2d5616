import type { Parse } from "../../enforcer/source/syntax-tree.ts";
import type { Freedom, Spelling, Typed } from "../common/spelling.ts";
import { type Pattern, valueAt } from "../pattern.ts";
import { innermost, isNode } from "../value-type.ts";
import { declarationsOf } from "./declarations.ts";
import { identifierFor } from "./names.ts";
import { elementOf, isArray, javaType, unboxed } from "./types.ts";
import { CONVERTERS, expressionOf, plainExpressionOf } from "./values.ts";

const INDENT = "    ";
const DEFAULT_TOLERANCE = 1e-5;

function call(name: string, args: string[]): string {
  return `${name}(${args.join(", ")})`;
}

function declaredIn({ type, declared }: Typed): string {
  return declared || (javaType(type) ?? "Object");
}

function freedoms({ outerOrder, innerOrder, tolerance }: Freedom): string[] {
  return [outerOrder && "ANY_ORDER", innerOrder && "ANY_INNER_ORDER", tolerance && `within(${tolerance})`].flatMap(
    (code) => code || [],
  );
}

function printed(actual: string, { type }: Typed): string {
  return isNode(type) ? `from${CONVERTERS[type.kind]}(${actual})` : actual;
}

/** An oracle's larger integers are rounded. */
function isExact(value: unknown): boolean {
  return Array.isArray(value) ? value.every(isExact) : typeof value !== "number" || Number.isSafeInteger(value);
}

/** The type as which an answer can be compared by JUnit's own assertions, if there is one. */
function comparableAs(typed: Typed): string | undefined {
  const { kind } = typed.type;
  if (kind === "graph" || kind === "random-list") return "List<List<Integer>>";
  if (isNode(typed.type)) return kind === "linked-tree" ? undefined : "List<Integer>";
  const declared = declaredIn(typed);
  const scalar = "(int|long|char|boolean|Integer|Long|Character|Boolean|String)";
  return new RegExp(`^((List<)*${scalar}>*|${scalar}(\\[\\])+)$`).test(declared) ? declared : undefined;
}

function expect(actual: string, expected: Pattern, typed: Typed, freedom: Freedom): string | undefined {
  const value = valueAt(expected);
  const answer = printed(actual, typed);
  const declared = comparableAs(typed);
  if (value === null && !isNode(typed.type)) return `assertNull(${actual});`;
  if (typeof value === "boolean" && declared) return `${value ? "assertTrue" : "assertFalse"}(${actual});`;
  if (typeof value === "number" && /^(double|float)$/.test(unboxed(declaredIn(typed)))) {
    const allowed = (freedom.tolerance || DEFAULT_TOLERANCE) * Math.max(1, Math.abs(value));
    const wanted = expressionOf(expected, { type: typed.type, declared: "double" });
    return `assertEquals(${wanted}, ${actual}, ${Number(allowed.toPrecision(3)).toExponential()});`;
  }
  const pattern = value === null ? { value: [] } : expected;
  const type = isNode(innermost(typed.type)) ? ({ kind: "number" } as const) : typed.type;
  const wanted = declared && expressionOf(pattern, { type, declared, isFixed: true });
  const isFree = Array.isArray(value) && (freedom.outerOrder || freedom.innerOrder);
  if (wanted && !isFree && isExact(value)) {
    // JUnit shows both lists whole, and of two arrays only where they first differ.
    const name = declared && isArray(declared) ? "assertArrayEquals" : "assertEquals";
    if ("value" in pattern || !elementOf(declared ?? "") || isArray(declared ?? ""))
      return `${call(name, [wanted, answer])};`;
  }
  const code = wanted || plainExpressionOf(pattern);
  return code && `${call("assertAnswer", [code, answer, ...freedoms(freedom)])};`;
}

export function spellingFor(parse: Parse): Spelling {
  return {
    declarations: (code) => declarationsOf(parse, code),
    test(name, blocks) {
      const declares = (lines: string[]): boolean => lines.some((line) => /^[\w.<>[\], ?]+ \w+ = /.test(line));
      const lines = blocks.flatMap((block) =>
        blocks.length > 1 && declares(block) ? ["{", ...block.map((line) => INDENT + line), "}"] : block,
      );
      return ["@Test", `void ${identifierFor(name)}() {`, ...lines.map((line) => INDENT + line), "}"].join("\n");
    },
    // Java reads `\u` even in a comment.
    comment: (text) => `// ${text.replace(/\\+u/g, "\\\\u")}`,
    value: (pattern, typed) => expressionOf(pattern, { type: typed.type, declared: declaredIn(typed) }),
    variable: (name, code, declared) => `${declared || "var"} ${name} = ${code};`,
    statement: (code) => `${code};`,
    create: (className, args) => call(`new ${className}`, args),
    helper: call,
    expect,
    expectDigest: (actual, digest, typed, freedom) =>
      `${call("assertDigest", [JSON.stringify(digest), printed(actual, typed), ...freedoms({ ...freedom, tolerance: 0 })])};`,
    expectSame: (actual, expected) => `assertSame(${expected}, ${actual});`,
    timed: (lines, limitMs) => [
      "long start = cpuMs();",
      ...lines,
      `assertTrue(cpuMs() - start < ${Math.ceil(limitMs)}, "took more than ${Math.ceil(limitMs)} ms of CPU time");`,
    ],
    callsInLoop(shape, _, ...patterns) {
      const [names, lists] = patterns.map(plainExpressionOf);
      if (!names || !lists) return undefined;
      return {
        setUp: [`Object names = ${names};`, `Object arguments = ${lists};`],
        call: [`var answer = callAll(${shape.name}.class, names, arguments);`],
      };
    },
  };
}
