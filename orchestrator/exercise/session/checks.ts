// The enforcer's gates, with what a known problem adds to them. All of it is pure.

import { isDeepStrictEqual } from "node:util";
import { judge } from "../../../enforcer/gates/finding.ts";
import { GREEN } from "../../../enforcer/gates/green.ts";
import { ONE_TEST } from "../../../enforcer/gates/red.ts";
import { WRITTEN, type WrittenEvidence } from "../../../enforcer/gates/written.ts";
import type { TestCase, TestRun } from "../../../enforcer/runners/result.ts";
import { ownName, testId } from "../../../enforcer/runners/summary.ts";
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import type { Code, ExerciseTest, Suite } from "../../../languages/language.ts";
import { reversedWhereFree } from "../../../languages/shape.ts";
import type { Claim } from "../../../languages/signature.ts";
import { describeCall } from "../judge/describe.ts";
import { shapeOf } from "../judge/shape.ts";
import { violations } from "../problem/constraints.ts";
import type { Problem } from "../problem/problem.ts";
import { exampleAgainst, stated } from "./examples.ts";
import type { ExerciseFinding } from "./wording.ts";

interface SuiteEvidence extends WrittenEvidence<Suite> {
  problem: Problem;
  before: Suite;
  after: Suite;
}

function parses({ after: { path, syntaxError } }: SuiteEvidence): ExerciseFinding[] {
  return syntaxError ? [{ code: "syntax-error", data: { path, detail: syntaxError } }] : [];
}

function runsRealSolution({ after: { mocks, redefines } }: SuiteEvidence): ExerciseFinding[] {
  if (mocks) return [{ code: "mocks", data: {} }];
  return redefines ? [{ code: "redefines", data: { name: redefines } }] : [];
}

/** What is wrong with a test's case, by the statement alone. */
export function checkCase(problem: Problem, { id: test, inputs, claims }: ExerciseTest): ExerciseFinding[] {
  for (const args of inputs) {
    const [constraint] = violations(problem, args);
    if (constraint)
      return [{ code: "outside-constraints", test, data: { call: describeCall(problem, args), constraint } }];
  }
  const example = claims.map((claim) => exampleAgainst(problem, claim)).find(Boolean);
  return example ? [{ code: "contradicts-example", test, data: stated(problem, example.args, example.expected) }] : [];
}

function isNewCase({ problem, before, after }: SuiteEvidence): ExerciseFinding[] {
  const [test] = testsOnlyIn(after, before);
  if (!test) return [];
  const twin = before.tests.find(({ caseFingerprint }) => caseFingerprint === test.caseFingerprint);
  if (twin) return [{ code: "case-repeated", test: test.id, data: { name: ownName(twin.name) } }];
  if (!test.usesSolution) return [{ code: "solution-unused", test: test.id, data: { name: problem.signature.name } }];
  return checkCase(problem, test);
}

function leavesOrderFree({ problem, before, after }: SuiteEvidence): ExerciseFinding[] {
  const isFixed = ({ answer }: Claim): boolean =>
    !isDeepStrictEqual(reversedWhereFree(shapeOf(problem), answer), answer);
  return testsOnlyIn(after, before).flatMap((test) =>
    test.claims.some(isFixed) ? { code: "order-fixed", test: test.id, data: {} } : [],
  );
}

/** RED, as far as it can be read from the test file. */
export function checkSuite(problem: Problem, before: Suite, after: Suite): ExerciseFinding[] {
  const evidence = { problem, before, after, files: [{ before, after }], mayExtend: false };
  return judge<SuiteEvidence, ExerciseFinding>(
    [parses, ...WRITTEN, runsRealSolution, isNewCase, leavesOrderFree],
    evidence,
  );
}

/** Every cycle ends green, so the baseline can be built from these tests without running them. */
function allPassing(run: TestRun, tests: Pick<TestCase, "file" | "name">[]): TestRun {
  const passed = tests.map(({ file, name }) => ({ file, name, status: "passed" as const }));
  return { ...run, outcome: "completed", errors: [], tests: passed };
}

/** A computed name is matched by its place. */
export function resultOf<Result extends TestCase>(
  suite: Suite,
  test: ExerciseTest,
  results: Result[],
): Result | undefined {
  if (results.length === suite.tests.length)
    return results[suite.tests.findIndex(({ node }) => node.start === test.node.start)];
  // An earlier table gives more results than there are tests.
  const named = results.filter((one) => testId(one) === test.id);
  return named.length === 1 ? named[0] : undefined;
}

/** RED or confirming, from the run of a suite with one new test. */
export function checkNewTest(
  suite: Suite,
  test: ExerciseTest,
  run: TestRun,
  { mayOthersFail = false } = {},
): { findings: ExerciseFinding[]; result?: TestCase } {
  const result = resultOf(suite, test, run.tests);
  if (!result && run.errors.length === 0 && run.outcome === "completed") {
    return { findings: [{ code: "several-results", data: { count: run.tests.length - suite.tests.length + 1 } }] };
  }
  const tests = run.tests.filter((one) => one === result || !mayOthersFail || one.status !== "failed");
  const baseline = allPassing(
    run,
    tests.filter((other) => other !== result),
  );
  const evidence = {
    baseline,
    run: { ...run, tests },
    added: result ? [result] : [],
    written: 1,
    isSource: () => false,
    changedFiles: [],
  };
  return { findings: judge(ONE_TEST, evidence), result };
}

/** GREEN and REFACTOR, wherever they are judged. Code that reaches the runner or the oracle could pass any test. */
export function checkGreen(
  solution: Code,
  run: TestRun,
  required: Pick<TestCase, "file" | "name">[],
  typeErrors: string[],
): ExerciseFinding[] {
  if (solution.forbiddenImport) return [{ code: "forbidden-import", data: { name: solution.forbiddenImport } }];
  const findings = judge(GREEN, { previous: allPassing(run, [...required, ...run.tests]), run });
  return findings.length === 0 && typeErrors.length > 0
    ? [{ code: "type-errors", data: { errors: typeErrors } }]
    : findings;
}
