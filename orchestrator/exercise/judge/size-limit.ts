import { upperLimits } from "../problem/constraints.ts";
import type { Problem } from "../problem/problem.ts";

/** Other constraints often keep a valid input from the very limit. */
const NEAR_ENOUGH = 0.5;

function sizeOf(value: unknown): number {
  if (typeof value === "string") return Math.max(1, value.length);
  if (!Array.isArray(value)) return 1;
  const total = value.reduce((sum: number, item) => sum + sizeOf(item), 0);
  return Math.max(1, total);
}

/** How these arguments fall short of the statement's size limit, where one can be read. */
export function shortfall({ statement, signature }: Problem, args: unknown[]): string | undefined {
  const limits = upperLimits(statement);
  if (args.every((arg) => typeof arg === "number")) {
    const own = limits.filter(({ name }) => signature.params.some((param) => param.name === name));
    const limit = Math.max(0, ...own.map(({ amount }) => amount));
    const reached = Math.max(0, ...args.map(Math.abs));
    return reached < limit * NEAR_ENOUGH ? `it reaches ${reached} where the constraints allow ${limit}` : undefined;
  }
  const limit = Math.max(0, ...limits.filter(({ isSize }) => isSize).map(({ amount }) => amount));
  const size = sizeOf(signature.kind === "class" ? args.at(-1) : args);
  return size < limit * NEAR_ENOUGH ? `it has ${size} elements where the constraints allow ${limit}` : undefined;
}
