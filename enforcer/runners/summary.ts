import { posix } from "node:path";
import { listed, plural } from "../text.ts";
import { excerpt } from "./failures.ts";
import type { CommandRun, SuiteError, TestCase, TestRun } from "./result.ts";

const FAULTS_SHOWN = 5;
const FAULT_LENGTH = 800;
const OUTCOME_NOTES = { completed: [], timeout: ["The run timed out."], crashed: ["The run crashed."] };

export interface TestCounts {
  passed: number;
  failed: number;
  /** Includes the tests that the run did not get to finish. */
  skipped: number;
}

export function testId(test: Pick<TestCase, "file" | "name">): string {
  return `${test.file} > ${test.name}`;
}

/** A test's name without those of its suites. */
export function ownName(name: string): string {
  return name.split(" > ").at(-1) ?? name;
}

export function countTests(run: TestRun): TestCounts {
  const passed = run.tests.filter((test) => test.status === "passed").length;
  const failed = run.tests.filter((test) => test.status === "failed").length;
  return { passed, failed, skipped: run.tests.length - passed - failed };
}

export function isGreen(run: TestRun): boolean {
  return (
    run.outcome === "completed" &&
    run.errors.length === 0 &&
    run.tests.length > 0 &&
    run.tests.every((test) => test.status === "passed")
  );
}

function withStatus(run: TestRun, status: TestCase["status"]): TestCase[] {
  return run.tests.filter((test) => test.status === status);
}

function faultText(heading: string, message = ""): string {
  return `${heading}\n${excerpt(message.trim(), FAULT_LENGTH)}`.trim();
}

/** A message such as JUnit's does not say which of a test's assertions has failed. */
function withLine({ failure }: TestCase): string | undefined {
  const { at, message } = failure ?? {};
  return at ? `${message}\nat ${posix.basename(at.file)}:${at.line}` : message;
}

function listFaults(tests: TestCase[], errors: SuiteError[], nameOf: (test: TestCase) => string): string[] {
  return [
    ...errors.map((error) => faultText(`ERROR ${error.file}`, error.message)),
    ...tests.map((test) => faultText(`FAIL ${nameOf(test)}`, withLine(test))),
  ];
}

/** Commands of which the tests' results do not tell everything. */
function unexplainedCommands({ commands, tests }: TestRun): CommandRun[] {
  return commands.filter(({ runner, failedOutsideTests }) => failedOutsideTests || (!runner && tests.length === 0));
}

/** What the counts leave out. */
export function remarksOn(run: TestRun): string[] {
  const errors =
    run.errors.length > 0 ? [`${plural(run.errors.length, "error")} in loading or outside the tests.`] : [];
  const exits = unexplainedCommands(run).flatMap(({ command, exitCode }) =>
    exitCode === undefined ? [] : `\`${command}\` exited with ${exitCode}.`,
  );
  return [...errors, ...exits, ...OUTCOME_NOTES[run.outcome]];
}

export function describeCounts(run: TestRun): string {
  const remarks = remarksOn(run);
  if (run.tests.length === 0)
    return remarks.length > 0 ? ["No per-test results.", ...remarks].join(" ") : "No tests ran.";
  const { passed, failed, skipped } = countTests(run);
  const unfinished = withStatus(run, "unfinished").length;
  const counts = [
    `${passed} passed`,
    // Where something else went wrong, tests may have failed uncounted.
    ...(failed > 0 || remarks.length + unfinished === 0 ? [`${failed} failed`] : []),
    `${skipped - unfinished} skipped`,
    ...(unfinished > 0 ? [`${unfinished} unfinished`] : []),
  ];
  return [`${counts.join(", ")}.`, ...remarks].join(" ");
}

/** The failures; without any, the skips if they are all that is amiss, or else the output. */
function explain(run: TestRun): string[] {
  const faults = listFaults(withStatus(run, "failed"), run.errors, (test) => test.name);
  if (faults.length > 0) return faults;
  const isOrderly = remarksOn(run).length + withStatus(run, "unfinished").length === 0;
  if (isOrderly && run.tests.length > 0) return withStatus(run, "skipped").map((test) => `SKIPPED ${test.name}`);
  return run.output ? [excerpt(run.output.trim(), FAULT_LENGTH)] : [];
}

/** Short evidence for a model or a learner: the counts, then what went wrong. */
export function describeRun(run: TestRun): string {
  const parts = explain(run);
  const rest = parts.length > FAULTS_SHOWN ? [`... and ${parts.length - FAULTS_SHOWN} more.`] : [];
  return [describeCounts(run), ...parts.slice(0, FAULTS_SHOWN), ...rest].join("\n\n");
}

/** The failures by their ids, for a gate's evidence. */
export function describeFaults(tests: TestCase[], errors: SuiteError[] = []): string {
  return listed(listFaults(tests, errors, testId), "\n\n");
}
