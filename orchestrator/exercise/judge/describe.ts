import type { Problem } from "../problem/problem.ts";

const MAX_VALUE_LENGTH = 200;
/** Of a value this long, a few items say as much as three lines would. */
const HUGE = { length: 2000, shown: 30 };

export function describeValue(value: unknown): string {
  const text = JSON.stringify(value) ?? "undefined";
  if (text.length <= MAX_VALUE_LENGTH) return text;
  const size = Array.isArray(value) ? `${value.length} items` : `${text.length} characters`;
  const start = text.slice(0, text.length > HUGE.length ? HUGE.shown : MAX_VALUE_LENGTH);
  return `${Array.isArray(value) ? start.replace(/,[^,]*$/, ",") : start}… (${size})`;
}

export function describeCall(problem: Problem, args: unknown[]): string {
  return `${problem.signature.name}(${args.map(describeValue).join(", ")})`;
}
