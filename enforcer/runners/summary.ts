import { listed, shorten } from "../text.ts";
import type { SuiteError, TestCase, TestRun } from "./result.ts";

const FAULTS_SHOWN = 5;
const FAULT_LENGTH = 800;
const OUTCOME_NOTES = { completed: "", timeout: " The run timed out.", crashed: " The run crashed." };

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

function listFaults(run: TestRun): string[] {
  const withStatus = (status: TestCase["status"]): TestCase[] => run.tests.filter((test) => test.status === status);
  return [
    ...run.errors.map((error) => `ERROR ${error.file}\n${error.message}`),
    ...withStatus("failed").map((test) => `FAIL ${test.name}\n${test.failure?.message ?? ""}`),
    ...withStatus("skipped").map((test) => `SKIPPED ${test.name}`),
  ];
}

export function describeCounts(run: TestRun): string {
  const { passed, failed, skipped } = countTests(run);
  const counts = run.tests.length === 0 ? "No tests ran." : `${passed} passed, ${failed} failed, ${skipped} skipped.`;
  return counts + OUTCOME_NOTES[run.outcome];
}

/** Short evidence for a model or a learner: the counts, then what went wrong. */
export function describeRun(run: TestRun): string {
  const faults = listFaults(run);
  const parts = faults.slice(0, FAULTS_SHOWN);
  if (faults.length > FAULTS_SHOWN) parts.push(`... and ${faults.length - FAULTS_SHOWN} more.`);
  const isExplained = run.errors.length > 0 || countTests(run).failed > 0;
  if (!isExplained && !isGreen(run) && run.output) parts.push(run.output);
  return [describeCounts(run), ...parts.map((part) => shorten(part.trim(), FAULT_LENGTH))].join("\n\n");
}

/** The failures by their ids, for a gate's evidence. */
export function describeFaults(tests: TestCase[], errors: SuiteError[] = []): string {
  const faults = [
    ...errors.map((error) => `ERROR ${error.file}\n${error.message}`),
    ...tests.map((test) => `FAIL ${testId(test)}\n${test.failure?.message ?? ""}`),
  ];
  return listed(
    faults.map((fault) => shorten(fault.trim(), FAULT_LENGTH)),
    "\n\n",
  );
}
