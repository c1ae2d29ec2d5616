import type { ProjectError, ProjectRun, ProjectTest } from "../runners/project/schema.ts";
import { testId } from "../runners/summary.ts";
import { namesOf, newlyFailedCommands, outputOf, unknownRunners, unusableRun, weakerGateNote } from "./commands.ts";
import { newErrors, newFailures, notPassing, unreachedTests, without, withStatus } from "./compare.ts";
import { oldFailuresNote } from "./old-failures.ts";
import { describeFaults, listed, type Pass, pass, type Refusal, refuse } from "./verdict.ts";

export interface RedInput {
  /** The run from when RED began. */
  baseline: ProjectRun | undefined;
  run: ProjectRun;
  isSource: (rootRelativePath: string) => boolean;
  /** Root-relative paths that changed in RED. Without a baseline, they tell what is new. */
  changedFiles: string[];
}

export type RedVerdict = (Pass & { failing: { file: string; name: string }[]; pendingFiles: string[] }) | Refusal;

const WRITE_A_TEST = "Write a test that fails because the behaviour is missing, then try again.";

function refuseSlips(
  tests: ProjectTest[],
  errors: ProjectError[],
  isSource: RedInput["isSource"],
): Refusal | undefined {
  const brokenTests = tests.filter((test) => test.failure?.kind === "broken" || test.awaits?.some(isSource) === false);
  const brokenFiles = errors.filter((error) => !error.awaits?.some(isSource));
  const broken = [...brokenTests, ...brokenFiles];
  if (broken.length === 0) return undefined;
  const evidence = describeFaults(brokenTests, brokenFiles);
  if (broken.some((fault) => fault.awaits)) {
    const cause = "A failed import of something other than the project's source is not RED.";
    return refuse(cause, "Correct the import or install the package, then try again.", evidence);
  }
  const cause = "A syntax error, a typo or a fault outside a test is not RED.";
  return refuse(cause, "Mend the test so that it runs and fails on the missing behaviour, then try again.", evidence);
}

/** With no run to compare with, a failure is new if its file changed. A JUnit class name tells no file. */
function isInChangedFile({ file }: { file: string }, changedFiles: string[]): boolean {
  const isPath = /\/|\.([cm]?[jt]sx?|py|go)$/.test(file);
  return isPath ? changedFiles.includes(file) : changedFiles.length > 0;
}

function droppedTestsNote(baseline: ProjectRun | undefined, run: ProjectRun): string | undefined {
  const unloaded = new Set(run.errors.map((error) => error.file));
  const accountedFor = [...withStatus(run, "failed"), ...unreachedTests(baseline, run)];
  const dropped = without(notPassing(withStatus(baseline, "passed"), run), accountedFor);
  const ids = dropped.filter((test) => !unloaded.has(test.file)).map(testId);
  return ids.length > 0 ? `Removed, renamed or skipped in RED: ${listed(ids)}.` : undefined;
}

export function redGate({ baseline, run, isSource, changedFiles }: RedInput): RedVerdict {
  const tests = newFailures(baseline, run);
  const errors = newErrors(baseline, run);
  const isNew = (fault: { file: string }): boolean => baseline !== undefined || isInChangedFile(fault, changedFiles);
  const refusal = unusableRun(run, [baseline]) ?? refuseSlips(tests.filter(isNew), errors.filter(isNew), isSource);
  if (refusal) return refusal;

  const failed = newlyFailedCommands(baseline, run);
  const runners = unknownRunners(run).filter((command) => failed.includes(command));
  const checks = failed.filter((command) => !runners.includes(command));
  const old = oldFailuresNote(baseline, run);
  if (runners.some(({ output = "" }) => /SyntaxError|IndentationError|syntax error/i.test(output))) {
    return refuse("A syntax error is not RED.", "Mend the test, then try again.", outputOf(runners));
  }
  if (![...tests, ...errors].some(isNew) && runners.length === 0) {
    const notATest = checks.length > 0 && `${namesOf(checks)} failed, which is no failing test.`;
    const cause = ["RED needs a new failing test, and there is none.", notATest, old, weakerGateNote(run)];
    const nextStep = old ? `${WRITE_A_TEST} To work on an old failure, ask the user for /tdd:green.` : WRITE_A_TEST;
    return refuse(cause.filter(Boolean).join(" "), nextStep, run.output);
  }

  const pendingFiles = [...new Set(errors.filter((error) => error.awaits?.some(isSource)).map((error) => error.file))];
  const verdict = pass(
    tests.length > 0 && `Failing: ${listed(tests.map(testId))}.`,
    pendingFiles.length > 0 && `Waiting for source that is yet to be written: ${listed(pendingFiles)}.`,
    runners.length > 0 && `${namesOf(runners)} fails.`,
    checks.length > 0 && `${namesOf(checks)} fails too, and must pass by the end of GREEN.`,
    droppedTestsNote(baseline, run),
    old,
    weakerGateNote(run),
  );
  return { ...verdict, failing: tests.map(({ file, name }) => ({ file, name })), pendingFiles };
}
