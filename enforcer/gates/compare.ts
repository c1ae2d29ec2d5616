import type { CommandRun, SuiteError, TestCase, TestRun } from "../runners/result.ts";
import { testId } from "../runners/summary.ts";

/** The runs that a gate compares. */
export interface Runs {
  /** From when the cycle began. Its failures are old, and block nothing. */
  baseline?: TestRun;
  /** From the gate before: RED's for GREEN, and GREEN's for REFACTOR. */
  previous?: TestRun;
  run: TestRun;
}

export function withStatus(run: TestRun | undefined, status: TestCase["status"]): TestCase[] {
  return run?.tests.filter((test) => test.status === status) ?? [];
}

export function without(tests: TestCase[], others: TestCase[]): TestCase[] {
  const ids = new Set(others.map(testId));
  return tests.filter((test) => !ids.has(testId(test)));
}

export function testsAdded(before: TestRun | undefined, run: TestRun): TestCase[] {
  return without(run.tests, before?.tests ?? []);
}

/** Those of `tests` that did not run and pass. */
export function notPassing(tests: TestCase[], run: TestRun): TestCase[] {
  return without(tests, withStatus(run, "passed"));
}

function withoutPositions(message = ""): string {
  return message.replace(/:\d+(:\d+)?|line \d+|\d+ \||\(\d+\.\d+s\)/g, "").replace(/\s+/g, " ");
}

/** Failing tests that did not fail before. An old failure stays old when it is moved or renamed. */
export function newFailures(before: TestRun | undefined, run: TestRun): TestCase[] {
  const old = withStatus(before, "failed");
  const vanished = without(old, run.tests);
  const added = new Set(testsAdded(before, run));
  return without(withStatus(run, "failed"), old).filter((test) => {
    const message = withoutPositions(test.failure?.message);
    const index = vanished.findIndex(
      (was) => was.name === test.name || withoutPositions(was.failure?.message) === message,
    );
    if (index < 0 || !added.has(test)) return true;
    vanished.splice(index, 1);
    return false;
  });
}

export function newErrors(before: TestRun | undefined, run: TestRun): SuiteError[] {
  const key = (error: SuiteError): string =>
    `${error.file}\n${error.awaits?.[0] ?? ""}\n${withoutPositions(error.message)}`;
  const old = new Set(before?.errors.map(key));
  return run.errors.filter((error) => !old.has(key(error)));
}

/** Tests that passed `before` and that `run` never reached: their package stopped, their build, or their part of a chain. */
export function unreachedTests(before: TestRun | undefined, run: TestRun): TestCase[] {
  const invocations = (of?: TestRun): NonNullable<CommandRun["invocations"]> =>
    of?.commands.flatMap((command) => command.invocations ?? []) ?? [];
  const started = new Set(invocations(run).map(({ id }) => id));
  for (const { id, buildFailed } of invocations(run)) if (buildFailed) started.delete(id);
  const files = new Set(invocations(before).flatMap(({ id, files }) => (started.has(id) ? [] : files)));
  const reported = new Set(run.tests.map((test) => test.file));
  const unfinished = new Set(withStatus(run, "unfinished").map(testId));
  return withStatus(before, "passed").filter(
    (test) => unfinished.has(testId(test)) || (files.has(test.file) && !reported.has(test.file)),
  );
}

/** Tests that passed `before` and have now been removed, renamed, skipped or broken, in files that did load. */
export function noLongerPassing(before: TestRun | undefined, run: TestRun): TestCase[] {
  const unloaded = new Set(run.errors.map(({ file }) => file));
  const affected = without(notPassing(withStatus(before, "passed"), run), unreachedTests(before, run));
  return affected.filter(({ file }) => !unloaded.has(file));
}
