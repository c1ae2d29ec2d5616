// Writes values as Java expressions, with the helpers of support/src/LeetCode.java.
import { type Pattern, type Run, valueAt } from "../pattern.ts";
import { isNode, type ValueType } from "../value-type.ts";
import { boxed, elementOf, isArray, unboxed } from "./types.ts";

/** A class file holds no longer string, and no method with more code. */
const MOST_LENGTH = 60_000;
const MOST_LITERAL_LENGTH = 8000;
const COUNTERS = "ijklmn";
const NUMBER: ValueType = { kind: "number" };

/** The X of the helpers `toX` and `fromX`. */
export const CONVERTERS = {
  list: "List",
  tree: "Tree",
  "linked-tree": "LinkedTree",
  "n-ary": "NaryTree",
  graph: "Graph",
  "random-list": "RandomList",
  multilevel: "Multilevel",
};

class Misfit extends Error {}

function misfit(): never {
  throw new Misfit();
}

function isInt(value: unknown): boolean {
  return typeof value === "number" && (value | 0) === value;
}

/** Java reads `\u` before it reads strings, so a line break or a quote must not be written that way. */
function stringOf(text: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.length > MOST_LENGTH / 3 ? misfit() : JSON.stringify(text).replace(/[^ -~]/g, escaped);
}

function scalar(value: unknown, type: string): string {
  const plain = unboxed(type);
  if (value === null) return boxed(type) === type ? "null" : misfit();
  if (typeof value === "boolean") return /^(boolean|Object)$/.test(plain) ? String(value) : misfit();
  if (typeof value === "string") {
    if (plain === "char[]") return `${stringOf(value)}.toCharArray()`;
    if (plain === "String" || plain === "Object") return stringOf(value);
    if (plain !== "char" || value.length !== 1) return misfit();
    return `'${value === "'" ? "\\'" : value === '"' ? value : stringOf(value).slice(1, -1)}'`;
  }
  if (typeof value !== "number") return misfit();
  const isLong = Number.isInteger(value) && Math.abs(value) < 2 ** 63;
  if (isInt(value) && (plain === "int" || plain === "Object")) return String(value);
  if (isLong && (plain === "long" || plain === "Object")) return `${BigInt(value)}L`;
  if (isInt(value) && (plain === "short" || plain === "byte")) return `(${plain}) ${value}`;
  const decimal = /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
  return plain === "double" || plain === "Object" ? decimal : plain === "float" ? `${decimal}f` : misfit();
}

function series(
  { first, step, hold, wrap }: Extract<Pattern, { first: number }>,
  type: string,
  counter: string,
): string {
  const plain = unboxed(type);
  const isWide = plain !== "int" || wrap !== undefined || !isInt(first) || !isInt(Math.abs(step));
  const suffix = isWide ? "L" : "";
  const count = hold ? `(${counter} / ${hold})` : counter;
  const term = Math.abs(step) === 1 && !isWide ? count : `${Math.abs(step)}${suffix} * ${count}`;
  const start = first - (wrap?.low ?? 0);
  const sum = start === 0 && step > 0 ? term : `${start}${suffix} ${step < 0 ? "-" : "+"} ${term}`;
  const code = wrap ? `${wrap.low}L + (${sum}) % ${wrap.modulus}L` : sum;
  if (!isWide || plain === "long" || plain === "Object") return code;
  return /^(int|short|byte|double|float)$/.test(plain) ? `(${plain}) (${code})` : misfit();
}

/** What to write, and inside how many repetitions. `declared` is `Object` for plain values of any type. */
interface Slot {
  type: ValueType;
  declared: string;
  depth: number;
  /** Its lists need not be able to change. */
  isFixed?: boolean;
}

function listOf(items: string[], { declared, isFixed }: Slot): string {
  // One array alone would be taken for the list's items.
  const isSpread = items.length === 1 && isArray(declared) && boxed(elementOf(declared) ?? "") === elementOf(declared);
  if (isSpread) return `repeat(1, only -> ${items[0]})`;
  if (!isFixed || (items.length === 1 && items[0] === "null")) return `listOf(${items.join(", ")})`;
  return `${items.includes("null") ? "Arrays.asList" : "List.of"}(${items.join(", ")})`;
}

function runs(all: Run[], item: Slot): string {
  const parts = all.map(({ times, items }) => {
    const written = items.map((one) => write(one, { ...item, depth: item.depth + Number(times > 1) }));
    if (times === 1) return listOf(written, item);
    const counter = COUNTERS[item.depth] ?? misfit();
    return written.length === 1
      ? `repeat(${times}, ${counter} -> ${written[0]})`
      : `repeatAll(${times}, ${counter} -> ${listOf(written, item)})`;
  });
  return parts.length === 1 ? String(parts[0]) : `concat(${parts.join(", ")})`;
}

function container(pattern: Pattern, slot: Slot, element: string): string {
  const { type, declared } = slot;
  const item = { ...slot, type: type.kind === "array" ? type.of : type, declared: element };
  const values = "value" in pattern && Array.isArray(pattern.value) ? pattern.value : undefined;
  const items = values?.map((value) => write({ value }, item));
  if (!isArray(declared)) {
    const list = items ? listOf(items, item) : "list" in pattern ? runs(pattern.list, item) : misfit();
    const name = declared.replace(/<.*/, "");
    if (/^(List|Collection|Iterable|Object)$/.test(name)) return items && !slot.isFixed ? mutable(items, item) : list;
    return `new ${{ Set: "HashSet", Queue: "LinkedList", Deque: "LinkedList" }[name] ?? name}<>(${list})`;
  }
  const erased = declared.replace(/<.*>/, "");
  if (!items) return `toArray(${erased}.class, ${"list" in pattern ? runs(pattern.list, item) : misfit()})`;
  const inner = `new ${element.replace(/<.*>/, "")} `;
  return `new ${erased} {${items.map((code) => (code.startsWith(`${inner}{`) ? code.slice(inner.length) : code)).join(", ")}}`;
}

/** In the JDK's own words, which a reader of the test knows. */
function mutable(items: string[], item: Slot): string {
  const list = items.length === 0 ? "" : listOf(items, { ...item, isFixed: true });
  return `new ArrayList<>(${list})`;
}

function write(pattern: Pattern, slot: Slot): string {
  const { type, declared, depth } = slot;
  if ("first" in pattern) return series(pattern, declared, COUNTERS[depth - 1] ?? misfit());
  if ("text" in pattern) {
    const parts = pattern.text.map(({ times, items }) => {
      const text = stringOf(items.map((item) => valueAt(item)).join(""));
      return times > 1 ? `${text}.repeat(${times})` : text;
    });
    return declared === "char[]" ? `(${parts.join(" + ")}).toCharArray()` : parts.join(" + ");
  }
  const value = "value" in pattern ? pattern.value : [];
  const plain = (): string => write(pattern, { type: NUMBER, declared: "Object", depth });
  if (value === null) return scalar(value, declared);
  if (declared === "Object") {
    if ("list" in pattern) return runs(pattern.list, slot);
    return typeof value === "object" ? `json(${stringOf(JSON.stringify(value))})` : scalar(value, declared);
  }
  if (type.kind === "object") return `to${type.name}(${plain()})`;
  if (!Array.isArray(value)) return scalar(value, declared);
  if (isNode(type)) {
    const isFlat = type.kind !== "graph" && type.kind !== "random-list";
    const item = { type: NUMBER, declared: "Integer", depth };
    const values = (): string =>
      "list" in pattern ? runs(pattern.list, item) : value.map((one) => scalar(one, "Integer")).join(", ");
    return `to${CONVERTERS[type.kind]}(${isFlat ? values() : plain()})`;
  }
  const code = container(pattern, slot, elementOf(declared) ?? misfit());
  if (code.length <= MOST_LITERAL_LENGTH) return code;
  return isArray(declared) && !declared.includes("<") ? `toArray(${declared}.class, (List<?>) ${plain()})` : misfit();
}

/** Undefined where the declared type cannot hold the value. */
export function expressionOf(pattern: Pattern, slot: Omit<Slot, "depth">): string | undefined {
  try {
    return write(pattern, { ...slot, depth: 0 });
  } catch (error) {
    if (error instanceof Misfit) return undefined;
    throw error;
  }
}

/** With lists for arrays and nodes. */
export function plainExpressionOf(pattern: Pattern): string | undefined {
  return expressionOf(pattern, { type: NUMBER, declared: "Object" });
}

function typeHolding(values: unknown[]): string {
  if (values.length > 0 && values.every(Array.isArray)) return `${typeHolding(values.flat())}[]`;
  if (values.every(isInt)) return "int";
  if (values.every(Number.isInteger)) return "long";
  const kinds = [...new Set(values.map((value) => typeof value))].join();
  return { number: "double", string: "String", boolean: "boolean" }[kinds] ?? "Object";
}

/** For a message, where no type is declared. */
export function writeValue(pattern: Pattern): string {
  const value = valueAt(pattern);
  const declared = typeHolding([value]).replace(/^Object.*/, "Object");
  return expressionOf(pattern, { type: NUMBER, declared }) ?? JSON.stringify(value);
}
