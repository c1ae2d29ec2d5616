// Writes values as C++ expressions.
import type { Typed } from "../common/spelling.ts";
import { type Pattern, type Run, valueAt } from "../pattern.ts";
import { isNode, type NodeKind } from "../value-type.ts";
import { cppType, elementType, NODE_KINDS, notationOf, valueType } from "./types.ts";

const MOST_INT = 2 ** 31 - 1;
const SLOT = "optional<int>";
/** Any printed value: see support/leetcode/json.h. */
export const JSON_TYPE = "Json";

/** The type in which each kind of node is printed. */
export const PRINTED_AS: Record<NodeKind, string> = {
  list: "vector<int>",
  tree: `vector<${SLOT}>`,
  "linked-tree": `vector<${SLOT}>`,
  "n-ary": `vector<${SLOT}>`,
  graph: "vector<vector<int>>",
  "random-list": `vector<vector<${SLOT}>>`,
  multilevel: `vector<${SLOT}>`,
};

function escaped(text: string, quote: string): string {
  const written = (letter: string): string => {
    if (letter === quote || letter === "\\") return `\\${letter}`;
    if (letter >= " ") return letter;
    return letter === "\n" ? "\\n" : `\\${letter.charCodeAt(0).toString(8).padStart(3, "0")}`;
  };
  return quote + [...text].map(written).join("") + quote;
}

export function stringLiteral(text: string): string {
  const literal = escaped(text, '"');
  return text.includes("\0") ? `string(${literal}, ${Buffer.byteLength(text)})` : literal;
}

function numberLiteral(value: number, type: string): string {
  // Past 2^53 a number has lost its last digits, and 2^63 is where LLONG_MAX lands.
  if (Math.abs(value) === 2 ** 63 && !/double|float/.test(type)) return value > 0 ? "LLONG_MAX" : "LLONG_MIN";
  if (value === -MOST_INT - 1) return "INT_MIN";
  return /double/.test(type) && /^-?\d{10,}$/.test(String(value)) ? `${value}.0` : String(value);
}

/** The type that holds a value, where none is declared. */
export function typeFor(value: unknown): string {
  if (Array.isArray(value)) {
    const isNested = value.length > 0 && value.every(Array.isArray);
    const types = new Set(isNested ? [typeFor(value.flat())] : value.map(typeFor));
    if (types.has("long long") || types.has("double") || types.has(SLOT)) types.delete("int");
    if (types.has("double")) types.delete("long long");
    const [only = "int"] = types;
    return `vector<${types.size > 1 ? JSON_TYPE : only}>`;
  }
  if (typeof value === "number")
    return !Number.isInteger(value) ? "double" : Math.abs(value) > MOST_INT + Number(value < 0) ? "long long" : "int";
  return typeof value === "string" ? "string" : typeof value === "boolean" ? "bool" : value === null ? SLOT : JSON_TYPE;
}

/** Without its type's name, as it stands inside braces. */
function literal(value: unknown, type: string): string {
  if (typeof value === "number") return numberLiteral(value, type);
  if (typeof value === "string") return type === "char" ? escaped(value, "'") : stringLiteral(value);
  if (!Array.isArray(value))
    return typeof value === "object" && value ? `json(${stringLiteral(JSON.stringify(value))})` : String(value ?? null);
  const items = `{${value.map((item) => literal(item, elementType(type) ?? JSON_TYPE)).join(", ")}}`;
  return type === JSON_TYPE ? `listOf(${items})` : items;
}

/** `times` is that of the run whose `i` counts. */
function series(pattern: Extract<Pattern, { first: number }>, type: string, times: number): string {
  const { first, step, hold, wrap } = pattern;
  const isWide = Math.abs(first) + Math.abs(step) * times + Math.abs(wrap?.low ?? 0) > MOST_INT;
  const count = hold ? `(i / ${hold})` : "i";
  const steps = Math.abs(step) === 1 && !isWide ? count : `${Math.abs(step)}${isWide ? "LL" : ""} * ${count}`;
  const from = (start: number): string =>
    start === 0 && step > 0 ? steps : `${start} ${step < 0 ? "-" : "+"} ${steps}`;
  const code = wrap
    ? `${wrap.low === 0 ? "" : `${wrap.low} + `}(${from(first - wrap.low)}) % ${wrap.modulus}`
    : from(first);
  const target = type === SLOT ? "int" : type;
  return type === JSON_TYPE || target === "long long" || (target === "int" && !isWide)
    ? code
    : `static_cast<${target}>(${code})`;
}

function joinedRuns(runs: Run[], times: number, once: (items: Pattern[], times: number) => string): string {
  const parts = runs.map((run) =>
    run.times === 1
      ? once(run.items, times)
      : `repeated(${run.times}, [&](int i) { return ${once(run.items, run.times)}; })`,
  );
  return parts.length === 1 ? String(parts[0]) : `concatenated(${parts.join(", ")})`;
}

/** An expression of exactly this type, if it is a vector. */
export function expression(pattern: Pattern, type: string, times = 0): string {
  if ("first" in pattern) return series(pattern, type, times);
  if ("value" in pattern)
    return (Array.isArray(pattern.value) && type !== JSON_TYPE ? type : "") + literal(pattern.value, type);
  if ("text" in pattern)
    return joinedRuns(
      pattern.text,
      times,
      (items) => `string(${stringLiteral(items.map((item) => valueAt(item)).join(""))})`,
    );
  const element = elementType(type) ?? JSON_TYPE;
  const list = joinedRuns(pattern.list, times, (items, count) => {
    const written = items.map((item) =>
      "value" in item ? literal(item.value, element) : expression(item, element, count),
    );
    return `vector<${element}>{${written.join(", ")}}`;
  });
  return type === JSON_TYPE ? `listOf(${list})` : list;
}

/** The declared type where we can write its values, or else the one that holds this value. */
export function plainType(pattern: Pattern, declared: string): string {
  return /^(number|string|boolean)(\[\])*$/.test(notationOf(declared))
    ? valueType(declared)
    : typeFor(valueAt(pattern));
}

export function argumentOf(pattern: Pattern, { type, declared }: Typed): string | undefined {
  if (isNode(type)) {
    const isLiteral = "value" in pattern;
    const printed = isLiteral
      ? literal(pattern.value ?? [], PRINTED_AS[type.kind])
      : expression(pattern, PRINTED_AS[type.kind]);
    return `to${NODE_KINDS[type.kind].word}(${printed})`;
  }
  const wanted = valueType(declared) || cppType(type);
  if (type.kind === "array" && isNode(type.of) && "value" in pattern && Array.isArray(pattern.value))
    return `${wanted}{${pattern.value.map((value) => argumentOf({ value }, { type: type.of, declared: "" })).join(", ")}}`;
  if (/^(number|string|boolean)(\[\])*$/.test(notationOf(wanted ?? "")))
    return expression(pattern, plainType(pattern, declared));
  if (!wanted) return undefined;
  const printed =
    "value" in pattern ? `json(${stringLiteral(JSON.stringify(pattern.value))})` : expression(pattern, JSON_TYPE);
  return `${printed}.as<${wanted}>()`;
}
