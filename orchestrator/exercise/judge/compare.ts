import type { Shape } from "../../../languages/shape.ts";
import { fits, isNode, type ValueType } from "../../../languages/value-type.ts";
import type { Problem } from "../problem/problem.ts";
import { shapeOf } from "./shape.ts";

export const DEFAULT_TOLERANCE = 1e-5;

/** Equality as the statement means it: order, tolerance and notation aside. It knows nothing of other valid answers. */
export function sameAnswer(problem: Problem, expected: unknown, actual: unknown): boolean {
  const shape = shapeOf(problem);
  const want = readAnswer(shape, expected);
  const got = isProse(shape, actual) && !isProse(shape, expected) ? actual : readAnswer(shape, actual);
  if (shape.style === "prefix" && typeof want === "number" && Array.isArray(got)) return want === got.length;
  // A statement prints the count beside the array, so a test may claim the count alone.
  if (shape.style === "prefix" && isProse(shape, expected) && Array.isArray(want) && typeof got === "number") {
    return want.length === got;
  }
  return equal(ordered(shape, want), ordered(shape, got), shape.tolerance);
}

function isProse(shape: Shape, value: unknown): boolean {
  return typeof value === "string" && !fits(shape.answer, value);
}

/** Whether a value has the form of an answer to this problem, right or not. */
export function isAnswer(shape: Shape, value: unknown): boolean {
  return value === null || fits(shape.answer, value) || (shape.style === "prefix" && typeof value === "number");
}

/** An output as printed, which may be prose, in the one JSON form that oracles and the judge use. */
export function readAnswer(shape: Shape, printed: unknown): unknown {
  return withoutPadding(shape.answer, typeof printed === "string" ? readProse(shape, printed) : printed);
}

function readProse({ style, answer }: Shape, text: string): unknown {
  if (answer.kind === "number" && (style === "cycle" || style === "intersection")) {
    if (/^no\b/i.test(text)) return style === "cycle" ? -1 : 0;
    return Number(/-?\d+/.exec(text)?.[0] ?? Number.NaN);
  }
  if (style !== "prefix" && answer.kind !== "linked-tree") return text;
  const array = /\[.*\]/s.exec(text)?.[0] ?? "";
  try {
    return JSON.parse(array.replace(/,?\s*_(?=\s*[,\]])/g, "").replace(/(?<!")#(?!")/g, '"#"'));
  } catch {
    return text;
  }
}

/** One form for each list or tree: `[]` for the empty one, and no trailing nulls. */
export function withoutPadding(type: ValueType, value: unknown): unknown {
  if (isNode(type) && value === null) return [];
  if (!Array.isArray(value)) return value;
  if (type.kind === "array") return value.map((item) => withoutPadding(type.of, item));
  return isNode(type) ? value.slice(0, value.findLastIndex((item) => item !== null) + 1) : value;
}

function ordered({ innerOrder, outerOrder }: Shape, value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  const items = innerOrder ? value.map((item) => (Array.isArray(item) ? sorted(item) : item)) : value;
  return outerOrder ? sorted(items) : items;
}

function sorted(items: unknown[]): unknown[] {
  if (items.every((item) => typeof item === "number")) return items.toSorted((a, b) => a - b);
  return items
    .map((item) => JSON.stringify(item ?? null))
    .sort()
    .map((text) => JSON.parse(text));
}

function equal(want: unknown, got: unknown, tolerance: number): boolean {
  if (typeof want === "number" && typeof got === "number") {
    if (Number.isInteger(want) && Number.isInteger(got)) return want === got;
    const allowed = tolerance || (Number.isInteger(want) ? 0 : DEFAULT_TOLERANCE);
    return Math.abs(want - got) <= allowed * Math.max(1, Math.abs(want));
  }
  if (typeof want !== "object" || typeof got !== "object" || !want || !got) return want === got;
  if (Array.isArray(want) && Array.isArray(got)) {
    return want.length === got.length && want.every((item, index) => equal(item, got[index], tolerance));
  }
  const entries = Object.entries(want);
  return (
    Array.isArray(want) === Array.isArray(got) &&
    entries.length === Object.keys(got).length &&
    entries.every(([key, item]) => equal(item, Reflect.get(got, key), tolerance))
  );
}
