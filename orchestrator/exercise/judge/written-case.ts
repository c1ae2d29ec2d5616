import { hash } from "node:crypto";
import { patternOf, type WrittenCase } from "../../../languages/pattern.ts";
import type { Shape } from "../../../languages/shape.ts";
import type { Claim } from "../../../languages/signature.ts";
import type { Trial } from "./oracle.ts";

const TYPED_CHARACTERS = 160;

/** Such a case is not left for a model or a learner to copy into a test. */
export function isTooLongToType({ args, expected = "" }: Pick<Trial, "args" | "expected">): boolean {
  return Math.max(args.length, expected.length) > TYPED_CHARACTERS;
}

export function asJson({ args, answer }: Claim): { args: string; expected: string } {
  return { args: JSON.stringify(args), expected: JSON.stringify(answer ?? null) };
}

function byJson(items: unknown): unknown {
  if (!Array.isArray(items)) return items;
  return items
    .map((item) => JSON.stringify(item))
    .sort()
    .map((text) => JSON.parse(text));
}

function digestOf({ innerOrder, outerOrder }: Shape, answer: unknown): string {
  const items = innerOrder && Array.isArray(answer) ? answer.map(byJson) : answer;
  return hash("sha256", JSON.stringify(outerOrder ? byJson(items) : items));
}

export function hasFraction(value: unknown): boolean {
  return Array.isArray(value) ? value.some(hasFraction) : typeof value === "number" && !Number.isInteger(value);
}

/** Undefined where the input is long and follows no rule, or its answer is long and inexact. */
export function writtenCase(
  shape: Shape,
  trial: Pick<Trial, "args" | "expected">,
  limitMs?: number,
): WrittenCase | undefined {
  const args = (JSON.parse(trial.args) as unknown[]).map(patternOf);
  if (!args.every((arg) => arg !== undefined)) return undefined;
  if (trial.expected === undefined) return { args, limitMs };
  const answer: unknown = JSON.parse(trial.expected);
  const expected = patternOf(answer);
  if (expected) return { args, expected, limitMs };
  if (!hasFraction(answer)) return { args, digest: digestOf(shape, answer), limitMs };
  return limitMs ? { args, limitMs } : undefined;
}

/** The values as they are, however long. */
export function literalCase(args: unknown[], expected: unknown): WrittenCase {
  return { args: args.map((value) => ({ value })), expected: { value: expected } };
}
