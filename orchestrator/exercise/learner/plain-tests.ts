// Tests that code writes for a learner to read.
import type { WrittenCase } from "../../../languages/pattern.ts";
import { isAnswer, readAnswer } from "../judge/compare.ts";
import { inputFault, shapeOf, whyUnjudgeable } from "../judge/shape.ts";
import { literalCase } from "../judge/written-case.ts";
import type { Example } from "../problem/problem.ts";
import { testOf } from "../session/case-test.ts";
import type { Learning } from "./state.ts";

/** None where several answers are right: it would refuse some of them, or hold the oracle's code for the learner to read. */
export async function plainTestOf(
  exercise: Learning,
  suite: string,
  title: string,
  written: WrittenCase,
): Promise<string | undefined> {
  const { problem, judge, state, session } = exercise;
  const { source } = state.oracle;
  if (whyUnjudgeable(problem) || shapeOf(problem).severalAnswers) return undefined;
  return source && (await judge.usesAccepts(source, session))
    ? undefined
    : testOf(exercise, suite, title, [written], true);
}

export async function testOfExample(exercise: Learning, suite: string, example: Example): Promise<string | undefined> {
  const { problem } = exercise;
  const shape = shapeOf(problem);
  const expected = readAnswer(shape, example.expected);
  // A count alone does not say which elements a prefix must hold.
  const isWhole = isAnswer(shape, expected) && (shape.style !== "prefix" || Array.isArray(expected));
  if (!isWhole || inputFault(shape, example.args)) return undefined;
  return plainTestOf(
    exercise,
    suite,
    `example ${problem.examples.indexOf(example) + 1}`,
    literalCase(example.args, expected),
  );
}
