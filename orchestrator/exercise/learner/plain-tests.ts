// Tests that code writes for a learner to read.
import { isAnswer, readAnswer } from "../judge/compare.ts";
import { inputFault, shapeOf, whyUnjudgeable } from "../judge/shape.ts";
import { literalCase } from "../judge/written-case.ts";
import type { Example } from "../problem/problem.ts";
import { testOf } from "../session/case-test.ts";
import type { Learning } from "./state.ts";

export async function testOfExample(exercise: Learning, suite: string, example: Example): Promise<string | undefined> {
  const { problem } = exercise;
  const shape = shapeOf(problem);
  const expected = readAnswer(shape, example.expected);
  // A count alone does not say which elements a prefix must hold.
  const isWhole = isAnswer(shape, expected) && (shape.style !== "prefix" || Array.isArray(expected));
  if (whyUnjudgeable(problem) || !isWhole || inputFault(shape, example.args)) return undefined;
  const title = `example ${problem.examples.indexOf(example) + 1}`;
  return testOf(exercise, suite, title, [literalCase(example.args, expected)]);
}
