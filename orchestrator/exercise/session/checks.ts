import type { TestCase, TestRun } from "../../../enforcer/runners/result.ts";
import { describeRun } from "../../../enforcer/runners/summary.ts";
import { declaredNames, fingerprint } from "../../../languages/typescript/syntax.ts";
import type { Suite, WrittenTest } from "../../../languages/typescript/test-file.ts";
import { describeCall } from "../judge/describe.ts";
import { violations } from "../problem/constraints.ts";
import type { Problem } from "../problem/problem.ts";
import { exampleAgainst } from "./examples.ts";

export function addedTests(before: Suite, after: Suite): WrittenTest[] {
  const earlier = before.tests.map(({ whole }) => whole);
  return after.tests.filter(({ whole }) => {
    const index = earlier.indexOf(whole);
    if (index >= 0) earlier.splice(index, 1);
    return index < 0;
  });
}

/** What is wrong with the rest of the file: all that was there must stand, and mean what it meant. */
export function suiteFault(problem: Problem, before: Suite, after: Suite): string | undefined {
  if (after.syntaxError) return `The test file has a syntax error, which is not RED: ${after.syntaxError}`;
  const [changed] = addedTests(after, before);
  if (changed) return `The earlier test "${changed.name}" was changed or removed. Earlier tests must stay as they are.`;
  const support = new Set(after.support.map(fingerprint));
  if (before.tests.length > 0 && !before.support.every((statement) => support.has(fingerprint(statement)))) {
    return "A helper that earlier tests rely on was changed or removed. Add a new one if you need it.";
  }
  if (after.mocks) return "The test file must not mock modules or replace matchers.";
  const reserved = [problem.signature.name, "expect", "it", "test", "describe"];
  const shadowed = after.declared.find((name) => reserved.includes(name));
  return shadowed && `The test file must import ${shadowed}, and not define it.`;
}

/** What is wrong with the one new test, as it is written. */
export function newTestFault(problem: Problem, before: Suite, after: Suite, test: WrittenTest): string | undefined {
  const twin = before.tests.find(({ name, body }) => name === test.name || body === test.body);
  if (twin)
    return `The new test repeats the ${twin.name === test.name ? "name" : "case"} of "${twin.name}". Test something new.`;
  if (![...after.imported, ...declaredNames(after.support)].some((name) => test.mentions.has(name))) {
    return `The new test must use ${problem.signature.name}, imported from './${problem.slug}'.`;
  }
  for (const args of test.inputs) {
    const [broken] = violations(problem, args);
    if (broken)
      return `${describeCall(problem, args)} breaks the constraint ${broken}. Test only inputs within the constraints.`;
  }
  const contradiction = test.claims.map((claim) => exampleAgainst(problem, claim)).find(Boolean);
  return contradiction && `The new test is wrong: ${contradiction}`;
}

/** The new test's result, or why the run is neither RED nor confirming. */
export function newResult(run: TestRun, before: Suite, after: Suite, test: WrittenTest): TestCase | string {
  const faulty = (why: string): string => `${why}\n${describeRun(run)}`;
  if (run.errors.length > 0 || run.tests.length === 0)
    return faulty("The test file did not run cleanly, which is not RED.");
  if (run.tests.length !== before.tests.length + 1) {
    return `${run.tests.length - before.tests.length} new tests ran. Add exactly one, as a plain it() block.`;
  }
  // Vitest lists tests in the order in which they are written, and a computed name cannot be matched as text.
  const result = run.tests[after.tests.indexOf(test)] as TestCase;
  // A hang in the new test leaves those after it unfinished.
  const passable = result.failure && run.outcome !== "completed" ? ["passed", "unfinished"] : ["passed"];
  if (run.tests.some((other) => other !== result && !passable.includes(other.status))) {
    return faulty("An earlier test no longer passes.");
  }
  if (result.status === "skipped" || result.status === "unfinished") return faulty("The new test did not run.");
  if (result.failure?.kind === "broken") return faulty("The new test fails by a fault of its own, which is not RED.");
  return result;
}
