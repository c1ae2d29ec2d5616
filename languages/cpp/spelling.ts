// How GoogleTest tests are written.
import type { Declared, Freedom, Spelling, Typed } from "../common/spelling.ts";
import { type Pattern, valueAt } from "../pattern.ts";
import type { Callable } from "../shape.ts";
import { innermost, isNode } from "../value-type.ts";
import { cppType, NODE_KINDS, valueType } from "./types.ts";
import { argumentOf, expression, JSON_TYPE, PRINTED_AS, plainType, typeFor } from "./values.ts";

const INDENT = "    ";
const USUAL_TOLERANCE = 1e-5;

/** GoogleTest allows no underscore in it. */
function testName(name: string): string {
  const words = name.replace(/(?<!\w)-(?=\d)/g, "minus ").match(/[a-z\d]+/gi) ?? [];
  const joined = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return /^[A-Z]/.test(joined) ? joined : `Case${joined}`;
}

/** A macro splits its arguments at any comma that is not inside parentheses. */
function macro(name: string, ...args: string[]): string {
  const isSplit = (code: string): boolean => {
    let depth = 0;
    for (const letter of code.replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g, "")) {
      if (letter === "," && depth === 0) return true;
      depth += Number(letter === "(") - Number(letter === ")");
    }
    return false;
  };
  return `${name}(${args.map((code) => (isSplit(code) ? `(${code})` : code)).join(", ")});`;
}

/** As a last argument, with its comma. */
function freedomOf({ outerOrder, innerOrder, tolerance }: Freedom): string {
  const fields = [
    outerOrder && ".anyOrder = true",
    innerOrder && ".anyInnerOrder = true",
    tolerance > 0 && `.tolerance = ${tolerance}`,
  ].filter(Boolean);
  return fields.length > 0 ? `, {${fields.join(", ")}}` : "";
}

function expect(actual: string, expected: Pattern, { type, declared }: Typed, freedom: Freedom): string {
  if (isNode(type)) {
    const printed = valueAt(expected) ?? [];
    const isLinked = type.kind === "linked-tree" && Array.isArray(printed);
    const pattern = isLinked ? { value: printed.map((item) => (item === "#" ? null : item)) } : expected;
    const wanted = expression(pattern, PRINTED_AS[type.kind === "multilevel" ? "list" : type.kind]);
    return macro("EXPECT_EQ", `from${NODE_KINDS[type.kind].word}(${actual})`, wanted);
  }
  const isPlain = /^(number|string|boolean)$/.test(innermost(type).kind);
  const own = isPlain ? plainType(expected, declared) : typeFor(valueAt(expected));
  const wanted = expression(expected, own);
  if (/^(double|float|long double)$/.test(own)) {
    const margin = (freedom.tolerance || USUAL_TOLERANCE) * Math.max(1, Math.abs(Number(valueAt(expected))));
    return macro("EXPECT_NEAR", actual, wanted, String(Number(margin.toPrecision(2))));
  }
  if (own === "bool") return macro(wanted === "true" ? "EXPECT_TRUE" : "EXPECT_FALSE", actual);
  const isList = own.startsWith("vector");
  const isExact = isPlain && !/double|float/.test(own) && !freedom.outerOrder && !freedom.innerOrder;
  if (isList ? isExact && own === valueType(declared) : isPlain) return macro("EXPECT_EQ", actual, wanted);
  return macro("EXPECT_TRUE", `sameAnswer(${actual}, ${wanted}${freedomOf(freedom)})`);
}

function variable(name: string, code: string, declared = ""): string {
  const type = valueType(declared);
  if (type !== "" && code.startsWith(`${type}{`)) return `${type} ${name}${code.slice(type.length)};`;
  return `${type || "auto"} ${name} = ${code};`;
}

const callsInLoop: Spelling["callsInLoop"] = (shape, declarations, names, lists) => {
  /** The lines that read one call's arguments, and the call. */
  function callOf({ name, params }: Callable, list: string, stem: string): [lines: string[], call: string] {
    const declared = declarations.find((one) => one.owner === shape.name && one.name === name)?.params;
    const lines = params.map((type, at) => {
      const wanted = valueType(declared?.[at]?.declared ?? "") || cppType(type);
      return `auto ${stem}${at + 1} = ${list}[${at}].as<${wanted}>();`;
    });
    return [lines, `${name}(${params.map((_, at) => `${stem}${at + 1}`).join(", ")})`];
  }
  const [setUp, create] = callOf(shape, "lists[0]", "initial");
  const branches = shape.methods.flatMap((method, at) => {
    const [lines, call] = callOf(method, "lists[at]", "argument");
    const keep =
      method.returns.kind === "void"
        ? [`instance.${call};`, "answer.add(null);"]
        : [`answer.add(jsonOf(instance.${call}));`];
    return [`${at > 0 ? "} else " : ""}if (names[at] == "${method.name}") {`, ...indented([...lines, ...keep])];
  });
  return {
    setUp: [
      variable("names", expression(names, "vector<string>")),
      variable("lists", expression(lists, JSON_TYPE), JSON_TYPE),
      ...setUp,
      "Json answer = listOf({null});",
    ],
    call: [
      variable("instance", create),
      "for (size_t at = 1; at < names.size(); at++) {",
      ...indented([...branches, "}"]),
      "}",
    ],
  };
};

function indented(lines: string[]): string[] {
  return lines.map((line) => INDENT + line);
}

export function spellingWith(declarations: (code: string) => Declared[]): Spelling {
  return {
    declarations,
    test(name, blocks) {
      const lines = blocks.length === 1 ? blocks.flat() : blocks.flatMap((block) => ["{", ...indented(block), "}"]);
      // A call that only has to return still needs an assertion.
      const last = lines.some((line) => /^\s*EXPECT_/.test(line)) ? [] : ["SUCCEED();"];
      return [`TEST(Solution, ${testName(name)}) {`, ...indented([...lines, ...last]), "}"].join("\n");
    },
    // A backslash at its end would take the next line into the comment.
    comment: (text) => `// ${text.replace(/[\\\s]+$/, "")}`,
    value: argumentOf,
    variable,
    needsVariable: (declared) => /[^&]&$/.test(declared) && !/\bconst\b/.test(declared),
    statement: (code) => `${code};`,
    create: (className, args) => `${className}(${args.join(", ")})`,
    helper: (name, args) => `${name}(${args.join(", ")})`,
    expect,
    expectDigest: (actual, digest, _, freedom) =>
      macro("EXPECT_TRUE", `hasDigest(${actual}, "${digest}"${freedomOf({ ...freedom, tolerance: 0 })})`),
    expectSame: (actual, expected) => macro("EXPECT_EQ", actual, expected),
    timed: (lines, limitMs) => ["double start = cpuMs();", ...lines, `EXPECT_TRUE(withinCpuTime(start, ${limitMs}));`],
    callsInLoop,
  };
}
