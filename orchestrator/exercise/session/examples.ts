import { isDeepStrictEqual } from "node:util";
import type { Claim } from "../../../languages/signature.ts";
import { sameAnswer } from "../judge/compare.ts";
import { describeCall, describeValue } from "../judge/describe.ts";
import { shapeOf } from "../judge/shape.ts";
import type { Example, Problem } from "../problem/problem.ts";

export function describeClaim(problem: Problem, { args, answer }: Claim): string {
  return `${describeCall(problem, args)} is ${describeValue(answer)}`;
}

/** A call and its right answer, as a finding holds them. */
export function stated(problem: Problem, args: unknown[], answer: unknown): { call: string; right: string } {
  return { call: describeCall(problem, args), right: describeValue(answer) };
}

export function exampleFor(problem: Problem, { args }: Claim): Example | undefined {
  return problem.examples.find((example) => isDeepStrictEqual(example.args, args));
}

export function roundsTo({ answer, within }: Claim, exact: unknown): boolean {
  return typeof answer === "number" && typeof exact === "number" && Math.abs(answer - exact) < (within ?? 0);
}

/** The statement's example that contradicts a claim, if there is one. */
export function exampleAgainst(problem: Problem, claim: Claim): Example | undefined {
  const example = exampleFor(problem, claim);
  if (!example || shapeOf(problem).severalAnswers) return undefined;
  return sameAnswer(problem, example.expected, claim.answer) || roundsTo(claim, example.expected) ? undefined : example;
}
