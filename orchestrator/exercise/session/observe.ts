// What only a run can show of a test: the calls that it makes, and whether it takes any right answer.
import type { ExerciseTest, ObservedTest, StandIn, Suite } from "../../../languages/language.ts";
import { shapeOf } from "../judge/shape.ts";
import { checkCase, resultOf } from "./checks.ts";
import { stated } from "./examples.ts";
import type { Exercise } from "./exercise.ts";
import { askOracle } from "./oracle.ts";
import type { ExerciseFinding } from "./wording.ts";

/** Even written arguments do not show where lists join. */
function needsRun({ problem, observed }: Exercise, { isLiteral, fingerprint }: ExerciseTest): boolean {
  return !observed.has(fingerprint) && (!isLiteral || ["cycle", "intersection"].includes(shapeOf(problem).style));
}

/** A test that fails may have stopped before some of its calls, so only those of one that passes are remembered. */
async function observe(exercise: Exercise, source: string, code?: string): Promise<ObservedTest[]> {
  const { language, problem, observed } = exercise;
  const results = await language.observe(exercise.target(source, code), shapeOf(problem));
  const suite = exercise.suite(source);
  for (const test of suite.tests) {
    const result = resultOf(suite, test, results);
    if (result?.status === "passed" && needsRun(exercise, test)) observed.set(test.fingerprint, result.inputs);
  }
  return results;
}

/** The test file, with the inputs that its tests really use. */
export async function observedSuite(exercise: Exercise): Promise<Suite> {
  if (exercise.suite().tests.some((test) => needsRun(exercise, test))) await observe(exercise, exercise.read("test"));
  return exercise.suite();
}

/** Holds the inputs that a new test builds against the constraints. `code` stands in for a solution that hangs. */
export async function checkCalls(
  exercise: Exercise,
  source: string,
  test: ExerciseTest,
  code?: string,
): Promise<ExerciseFinding[]> {
  if (exercise.problem.signature.kind === "class" || !needsRun(exercise, test)) return [];
  const inputs = resultOf(exercise.suite(source), test, await observe(exercise, source, code))?.inputs ?? [];
  return checkCase(exercise.problem, { ...test, inputs });
}

/** Where order is free, the test gets the oracle's answers in two orders. One that takes neither is questioned. */
export async function checkOrder(exercise: Exercise, source: string, test: ExerciseTest): Promise<ExerciseFinding[]> {
  const { language, problem, state } = exercise;
  const shape = shapeOf(problem);
  const { source: oracle, depth } = state.oracle;
  if (!oracle || shape.style !== "plain" || !(shape.outerOrder || shape.innerOrder)) return [];
  const results: (ObservedTest | undefined)[] = [];
  const ask = async (args: unknown[]): Promise<unknown> => (await askOracle(exercise, { args, answer: null })).answer;
  for (const reversed of [false, true]) {
    const standIn: StandIn = { source: oracle, name: depth === "full" ? "fast" : "solve", reversed, ask };
    results.push(
      resultOf(exercise.suite(source), test, await language.observe(exercise.target(source), shape, standIn)),
    );
  }
  const failed = results.find((result) => result?.failure?.kind === "assertion");
  if (failed && results.some((result) => result?.status === "passed"))
    return [{ code: "order-fixed", test: test.id, data: {} }];
  const args = failed?.inputs.at(-1);
  const { answer } = args && !shape.severalAnswers ? await askOracle(exercise, { args, answer: null }) : {};
  if (!args || answer === undefined) return [];
  return [
    {
      code: "value-questioned",
      test: test.id,
      data: { ...stated(problem, args, answer), claim: { args, answer: null } },
    },
  ];
}
