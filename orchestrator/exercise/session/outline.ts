import { isDeepStrictEqual } from "node:util";
import type { Suite } from "../../../languages/language.ts";
import { innermost, isNode } from "../../../languages/value-type.ts";
import type { Outline } from "../../../roles/ask.ts";
import type { Role } from "../../../roles/card.ts";
import { messageFor, type Stage } from "../../engine/state.ts";
import { describeCall } from "../judge/describe.ts";
import { shapeOf } from "../judge/shape.ts";
import { touchesBound } from "../problem/constraints.ts";
import type { Problem } from "../problem/problem.ts";
import { hasEdgeCase, unmetCriteria, untestedExamples } from "./criteria.ts";
import { describeClaim, exampleFor } from "./examples.ts";
import type { Exercise } from "./exercise.ts";

const STAGES: Partial<Record<Stage, Outline["stage"]>> = { green: "code", refactor: "refactor", dispute: "ruling" };

/** A call with empty arrays, where the constraints allow it and no test has made it. */
function untestedEmptyCall(problem: Problem, { tests }: Suite): string | undefined {
  const args = problem.examples[0]?.args ?? [];
  const emptied = args.map((value) => (Array.isArray(value) ? [] : value));
  const isTested = tests.some(({ inputs }) => inputs.some((input) => isDeepStrictEqual(input, emptied)));
  if (isTested || !args.some(Array.isArray) || !touchesBound(problem, emptied)) return undefined;
  return describeCall(problem, emptied);
}

/** Undefined for classes, nodes and arguments changed in place, which need the explanations of a full brief. */
export function outlineOf(exercise: Exercise, role: Role): Outline | undefined {
  const { problem, state, scaffold } = exercise;
  const { style, params, answer, severalAnswers, outerOrder, innerOrder } = shapeOf(problem);
  if (style !== "plain" || [...params, answer].map(innermost).some(isNode)) return undefined;
  // The Verifier sees neither file.
  const [test, code] =
    role === "verifier" ? [scaffold.test, ""] : [exercise.read("test"), exercise.read("implementation")];
  const suite = exercise.suite(test);
  const [example] = untestedExamples(problem, suite);
  const open = exercise.openTest(suite);
  const hasBounds = touchesBound(problem, problem.examples[0]?.args ?? []) !== undefined;
  return {
    language: state.language,
    statement: problem.statement,
    name: problem.signature.name,
    params: problem.signature.params,
    severalAnswers,
    outerOrder,
    innerOrder,
    stage: STAGES[state.stage] ?? "test",
    message: messageFor(state, role),
    rejections: state.rejections[role] ?? [],
    testCount: suite.tests.length,
    mayFinish: unmetCriteria(state, suite).length === 0,
    untested: {
      example: example && describeClaim(problem, { args: example.args, answer: example.expected }),
      bound: hasBounds && !hasEdgeCase(problem, suite),
      emptyCall: untestedEmptyCall(problem, suite),
    },
    openTest: open && {
      source: open.source,
      isExample: open.claims.every((claim) => exampleFor(problem, claim)),
      objection: state.cycle?.disputes.at(-1),
    },
    code,
    doubt: state.oracle.doubts.at(-1)?.reason,
  };
}
