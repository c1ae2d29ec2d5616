// A pattern as a Python expression that builds its value.
import { type Pattern, type Run, valueAt } from "../pattern.ts";

export function literal(value: unknown): string {
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  // JavaScript writes a large whole number with an exponent, which would make it a float.
  if (typeof value === "number" && Number.isInteger(value) && Math.abs(value) >= 1e21) return String(BigInt(value));
  if (typeof value !== "object") return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, item]) => `${literal(key)}: ${literal(item)}`);
  return `{${entries.join(", ")}}`;
}

function plus(first: number, term: string): string {
  return first === 0 ? term : `${first} + ${term}`;
}

function times(step: number, term: string): string {
  return step === 1 ? term : `${step} * ${term}`;
}

function isScalar(item: Pattern): item is { value: unknown } {
  return "value" in item && (typeof item.value !== "object" || item.value === null);
}

/** `counters` are the variables of the comprehensions around it. */
function listOf({ times: count, items }: Run, counters: string[]): string {
  const [only] = items;
  if (count === 1) return `[${items.map((item) => written(item, counters)).join(", ")}]`;
  // Lists must not be repeated with `*`, which would share them.
  if (items.every(isScalar)) return `${literal(items.map(({ value }) => value))} * ${count}`;
  if (only && items.length === 1 && "first" in only && !only.hold && !only.wrap && only.step !== 0) {
    const { first, step } = only;
    return `list(range(${first}, ${first + step * count}${step === 1 ? "" : `, ${step}`}))`;
  }
  const counter = "ijk"[counters.length] ?? `i${counters.length}`;
  const parts = items.map((item) => written(item, [...counters, counter])).join(", ");
  const loop = `for ${counter} in range(${count})`;
  return items.length === 1 ? `[${parts} ${loop}]` : `[item ${loop} for item in (${parts})]`;
}

function textOf(run: Run, counters: string[]): string {
  if (!run.items.every(isScalar)) return `"".join(map(str, ${listOf(run, counters)}))`;
  const text = literal(run.items.map(({ value }) => value).join(""));
  return run.times === 1 ? text : `${text} * ${run.times}`;
}

function written(pattern: Pattern, counters: string[]): string {
  if ("list" in pattern) return pattern.list.map((run) => listOf(run, counters)).join(" + ") || "[]";
  if ("text" in pattern) return pattern.text.map((run) => textOf(run, counters)).join(" + ") || '""';
  const nth = counters.at(-1);
  if ("value" in pattern || !nth) return literal(valueAt(pattern));
  const { first, step, hold = 1, wrap } = pattern;
  if (wrap) return plus(wrap.low, `(${plus(first - wrap.low, times(step, nth))}) % ${wrap.modulus}`);
  return plus(first, times(step, hold === 1 ? nth : `(${nth} // ${hold})`));
}

export function expressionOf(pattern: Pattern): string {
  return written(pattern, []);
}
