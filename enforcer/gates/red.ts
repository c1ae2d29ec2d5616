import type { SuiteError, TestCase, TestRun } from "../runners/result.ts";
import { describeFaults, testId } from "../runners/summary.ts";
import { newlyFailed, outputOf, textsOf, unknownRunners, usableRun } from "./commands.ts";
import { newErrors, newFailures, noLongerPassing, type Runs, without } from "./compare.ts";
import type { Check } from "./finding.ts";
import { allPass } from "./green.ts";
import { exitCodeOnly, oldFailures } from "./remarks.ts";
import type { GateFinding } from "./wording.ts";

export interface RedEvidence extends Runs {
  isSource(rootRelativePath: string): boolean;
  /** Root-relative paths that changed in RED. Without a baseline, they tell what is new. */
  changedFiles: string[];
}

/** With no run to compare with, a failure is new if its file changed. A JUnit class name does not identify a file. */
function newFaults({ baseline, run, changedFiles }: RedEvidence): { tests: TestCase[]; errors: SuiteError[] } {
  function isNew({ file }: { file: string }): boolean {
    if (baseline) return true;
    return /\/|\.([cm]?[jt]sx?|py|go)$/.test(file) ? changedFiles.includes(file) : changedFiles.length > 0;
  }
  return { tests: newFailures(baseline, run).filter(isNew), errors: newErrors(baseline, run).filter(isNew) };
}

export function noBrokenTest(evidence: RedEvidence): GateFinding[] {
  const { isSource } = evidence;
  const faults = newFaults(evidence);
  const tests = faults.tests.filter((test) => test.failure?.kind === "broken" || test.awaits?.some(isSource) === false);
  const errors = faults.errors.filter((error) => !error.awaits?.some(isSource));
  if (tests.length + errors.length > 0) {
    const code = [...tests, ...errors].some((fault) => fault.awaits) ? "foreign-import" : "broken-test";
    return [{ code, test: tests.map(testId)[0], data: { evidence: describeFaults(tests, errors) } }];
  }
  const { runners } = newlyFailed(evidence);
  const hasSyntaxError = runners.some(({ output = "" }) => /SyntaxError|IndentationError|syntax error/i.test(output));
  return hasSyntaxError ? [{ code: "broken-test", data: { evidence: outputOf(runners) } }] : [];
}

export function newFailure(evidence: RedEvidence): GateFinding[] {
  const { tests, errors } = newFaults(evidence);
  const { runners, checks } = newlyFailed(evidence);
  if (tests.length + errors.length + runners.length > 0) return [];
  const old = oldFailures(evidence);
  const data = { commands: textsOf(checks), hasOldFailures: old.length > 0, evidence: evidence.run.output };
  return [{ code: "no-new-failure", data }, ...old, ...exitCodeOnly(evidence)];
}

/** Something new fails, on behaviour that is missing. */
export const RED: Check<RedEvidence, GateFinding>[] = [usableRun, noBrokenTest, newFailure];

export interface CycleEvidence extends RedEvidence {
  /** The results of the cycle's new test. */
  added: TestCase[];
  /** How many new tests the files hold as they are written. */
  written: number;
}

/** Nothing new fails, so the new test has passed at once. */
export function isConfirming({ baseline, run }: Runs): boolean {
  const failures = newFailures(baseline, run).length + newErrors(baseline, run).length;
  return failures === 0 && unknownRunners(run).every(({ exitCode }) => exitCode === 0);
}

function otherTestsPass({ baseline, run, added }: CycleEvidence): GateFinding[] {
  const broken = [...noLongerPassing(baseline, run), ...without(newFailures(baseline, run), added)];
  const tests = [...new Set(broken.map(testId))];
  return tests.length > 0 ? [{ code: "other-tests-broken", test: tests[0], data: { tests } }] : [];
}

function oneTestRan(evidence: CycleEvidence): GateFinding[] {
  const { run, added, written } = evidence;
  const skipped = added.find(({ status }) => status === "skipped");
  if (skipped) return [{ code: "new-test-skipped", test: testId(skipped), data: {} }];
  // An unknown runner, or a file that awaits its source, names no tests.
  const fails = !isConfirming(evidence);
  const isUnnamed = unknownRunners(run).length > 0 ? fails || written > 0 : fails && written > 0;
  return added.length > 0 || isUnnamed ? [] : [{ code: "no-test-ran", data: {} }];
}

function failsOrConfirms(evidence: CycleEvidence): GateFinding[] {
  return isConfirming(evidence) ? allPass("red", evidence) : newFailure(evidence);
}

/** RED for a pair: one new test, which fails or confirms, beside others that still pass. */
export const ONE_TEST: Check<CycleEvidence, GateFinding>[] = [
  usableRun,
  noBrokenTest,
  otherTestsPass,
  oneTestRan,
  failsOrConfirms,
];

export interface StubEvidence {
  added: TestCase[];
  /** The same tests, against source whose functions all throw. */
  onStub?: TestRun;
  /** False if the run shows no sign of the stub, as when an installed copy of the source was loaded. */
  stubWasUsed: boolean;
  /** Which kind of source declaration the test refers to. A stub leaves constants, types and data files as they are. */
  names: "nothing" | "functions" | "values";
}

/** A test that passes at once proves something only if it can fail. A hang may be the test's own. */
export function failsOnStub({ added, onStub, stubWasUsed, names }: StubEvidence): GateFinding[] {
  const ids = added.map(testId);
  const results = onStub?.tests.filter((result) => ids.includes(testId(result))) ?? [];
  const [test] = ids;
  if (results.some(({ failure }) => failure?.kind === "timeout")) return [{ code: "hangs-on-stub", test, data: {} }];
  if (results.some(({ status }) => status === "failed") || names === "values") return [];
  const passed = results.length > 0 && results.every(({ status }) => status === "passed");
  return names === "nothing" || (passed && stubWasUsed) ? [{ code: "passes-on-stub", test, data: {} }] : [];
}
