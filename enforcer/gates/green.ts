import type { ProjectRun, ProjectTest } from "../runners/project/schema.ts";
import { testId } from "../runners/summary.ts";
import { namesOf, newlyFailedCommands, outputOf, unknownRunners, unusableRun, weakerGateNote } from "./commands.ts";
import { newErrors, newFailures, notPassing, testsAdded, unreachedTests, without, withStatus } from "./compare.ts";
import { oldFailuresNote } from "./old-failures.ts";
import { counted, describeFaults, listed, pass, type Refusal, refuse, type Verdict } from "./verdict.ts";

interface Runs {
  /** The run from when RED began. */
  baseline: ProjectRun | undefined;
  run: ProjectRun;
}

const GO_BACK = "If a test is wrong, call previous_tdd_phase.";

function refuseFailures({ baseline, run }: Runs, mustPass: ProjectTest[], nextStep: string): Refusal | undefined {
  const required = new Set([...mustPass, ...newFailures(baseline, run)].map(testId));
  const tests = withStatus(run, "failed").filter((test) => required.has(testId(test)));
  const errors = newErrors(baseline, run);
  if (tests.length + errors.length > 0)
    return refuse("The tests do not pass.", nextStep, describeFaults(tests, errors));
  // An exit code is all that an unknown runner gives, so an old failure cannot excuse it.
  const runners = unknownRunners(run).filter((command) => command.exitCode !== 0);
  const commands = [...new Set([...newlyFailedCommands(baseline, run), ...runners])];
  return commands.length > 0 ? refuse(`${namesOf(commands)} failed.`, nextStep, outputOf(commands)) : undefined;
}

function describeAbsent(tests: ProjectTest[], run: ProjectRun): string[] {
  const skipped = new Set(withStatus(run, "skipped").map(testId));
  return tests.map(testId).map((id) => `${skipped.has(id) ? "SKIPPED" : "MISSING"} ${id}`);
}

function conclude({ baseline, run }: Runs, note?: string | false): Verdict {
  const passed = withStatus(run, "passed").length;
  if (passed === 0 && unknownRunners(run).length === 0) {
    return refuse("No test ran and passed.", "Make the test command run the tests, then try again.", run.output);
  }
  return pass(
    passed > 0 && `${counted(passed, "test")} passed.`,
    note,
    oldFailuresNote(baseline, run),
    weakerGateNote(run),
  );
}

/** A file that did not load in RED named no tests there, so it must now pass as many as before, and at least one. */
function describePendingFile(file: string, { baseline, run }: Runs): string[] {
  const inFile = (of: ProjectRun | undefined, status: ProjectTest["status"]): ProjectTest[] =>
    withStatus(of, status).filter((test) => test.file === file);
  const skipped = without(inFile(run, "skipped"), inFile(baseline, "skipped"));
  const passed = inFile(run, "passed");
  const before = inFile(baseline, "passed");
  // Beside a new test that passes, a skip may be the test's own, such as a `todo`.
  const hasNewPass = without(passed, before).length > 0;
  const hidden = hasNewPass ? without(skipped, without(skipped, before)) : skipped;
  if (hidden.length > 0) return describeAbsent(hidden, run);
  if (passed.length === 0) return [`MISSING every test of ${file}`];
  return passed.length < before.length ? describeAbsent(without(before, passed), run) : [];
}

export function greenGate({ baseline, red, run }: Runs & { red: ProjectRun | undefined }): Verdict {
  const runs = { baseline, run };
  const pendingFiles = red ? newErrors(baseline, red).flatMap((error) => (error.awaits ? [error.file] : [])) : [];
  const mustPass = red
    ? [...newFailures(baseline, red), ...withStatus(red, "passed"), ...unreachedTests(baseline, red)]
    : withStatus(baseline, "passed");
  const refusal =
    unusableRun(run, [baseline, red]) ??
    refuseFailures(runs, mustPass, `Change the source until it passes. ${GO_BACK}`);
  if (refusal) return refusal;

  const neverRan = without(without(withStatus(red, "unfinished"), baseline?.tests ?? []), withStatus(run, "skipped"));
  const absent = new Set([
    ...describeAbsent(
      notPassing([...mustPass, ...neverRan.filter((test) => pendingFiles.includes(test.file))], run),
      run,
    ),
    ...pendingFiles.flatMap((file) => describePendingFile(file, runs)),
  ]);
  if (absent.size === 0) return conclude(runs);
  const nextStep = `Undo the change to the configuration, script or source that keeps them from running. ${GO_BACK}`;
  return refuse(
    "GREEN needs the tests from RED to run and pass, and some did not run.",
    nextStep,
    listed([...absent], "\n"),
  );
}

export function refactorGate({ baseline, green, run }: Runs & { green: ProjectRun | undefined }): Verdict {
  const before = green ?? baseline;
  const runs = { baseline: baseline ?? green, run };
  const mustPass = withStatus(before, "passed");
  const refusal =
    unusableRun(run, [baseline, green]) ??
    refuseFailures(runs, mustPass, "Mend the refactoring, or call previous_tdd_phase to discard it.");
  if (refusal) return refusal;

  // A test that is gone counts as moved or renamed when a new one passes in its place.
  const absent = notPassing(mustPass, run);
  const gone = without(absent, run.tests);
  const added = testsAdded(before, run);
  const replacements = added.filter((test) => test.status === "passed");
  const skipsMore = withStatus(run, "skipped").length > withStatus(before, "skipped").length;
  const isLost = gone.length < absent.length || gone.length > replacements.length || (gone.length > 0 && skipsMore);
  if (!isLost) return conclude(runs, gone.length > 0 && `${counted(gone.length, "test")} moved or renamed.`);
  const notMoved = absent.filter((test) => !replacements.some(({ name }) => name === test.name));
  return refuse(
    "REFACTOR may move or rename tests, but not lose or skip them.",
    "Bring these back, or call previous_tdd_phase to discard the refactoring.",
    listed(describeAbsent(notMoved.length > 0 ? notMoved : absent, run), "\n"),
  );
}
