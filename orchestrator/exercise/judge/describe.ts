import type { Problem } from "../problem/problem.ts";

const MAX_VALUE_LENGTH = 200;

export function describeValue(value: unknown): string {
  const text = JSON.stringify(value) ?? "undefined";
  if (text.length <= MAX_VALUE_LENGTH) return text;
  const size = Array.isArray(value) ? `${value.length} items` : `${text.length} characters`;
  return `${text.slice(0, MAX_VALUE_LENGTH)}… (${size})`;
}

export function describeCall(problem: Problem, args: unknown[]): string {
  return `${problem.signature.name}(${args.map(describeValue).join(", ")})`;
}
