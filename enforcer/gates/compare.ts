import type { ProjectError, ProjectRun, ProjectTest } from "../runners/project/schema.ts";
import { testId } from "../runners/summary.ts";

export function withStatus(run: ProjectRun | undefined, status: ProjectTest["status"]): ProjectTest[] {
  return run?.tests.filter((test) => test.status === status) ?? [];
}

export function without(tests: ProjectTest[], others: ProjectTest[]): ProjectTest[] {
  const ids = new Set(others.map(testId));
  return tests.filter((test) => !ids.has(testId(test)));
}

export function testsAdded(before: ProjectRun | undefined, run: ProjectRun): ProjectTest[] {
  return without(run.tests, before?.tests ?? []);
}

/** Those of `tests` that did not run and pass. */
export function notPassing(tests: ProjectTest[], run: ProjectRun): ProjectTest[] {
  return without(tests, withStatus(run, "passed"));
}

function withoutPositions(message = ""): string {
  return message.replace(/:\d+(:\d+)?|line \d+|\d+ \||\(\d+\.\d+s\)/g, "").replace(/\s+/g, " ");
}

/** Failing tests that did not fail before. An old failure stays old when it is moved or renamed. */
export function newFailures(before: ProjectRun | undefined, run: ProjectRun): ProjectTest[] {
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

export function newErrors(before: ProjectRun | undefined, run: ProjectRun): ProjectError[] {
  const key = (error: ProjectError): string =>
    `${error.file}\n${error.awaits?.[0] ?? ""}\n${withoutPositions(error.message)}`;
  const old = new Set(before?.errors.map(key));
  return run.errors.filter((error) => !old.has(key(error)));
}

/** Tests that passed `before` and that `run` never reached: their package stopped, or their part of a chain. */
export function unreachedTests(before: ProjectRun | undefined, run: ProjectRun): ProjectTest[] {
  const invocations = (of?: ProjectRun): { id: string; files: string[] }[] =>
    of?.commands.flatMap((command) => command.invocations ?? []) ?? [];
  const started = new Set(invocations(run).map(({ id }) => id));
  const files = new Set(invocations(before).flatMap(({ id, files }) => (started.has(id) ? [] : files)));
  const reported = new Set(run.tests.map((test) => test.file));
  const unfinished = new Set(withStatus(run, "unfinished").map(testId));
  return withStatus(before, "passed").filter(
    (test) => unfinished.has(testId(test)) || (files.has(test.file) && !reported.has(test.file)),
  );
}
