import type { TestCase, TestRun } from "../runners/result.ts";
import { describeFaults, testId } from "../runners/summary.ts";
import { listed } from "../text.ts";
import { newlyFailedCommands, outputOf, textsOf, unknownRunners, usableRun } from "./commands.ts";
import {
  newErrors,
  newFailures,
  notPassing,
  type Runs,
  testsAdded,
  unreachedTests,
  without,
  withStatus,
} from "./compare.ts";
import type { Check } from "./finding.ts";
import type { GateFinding, GateName } from "./wording.ts";

function noFailures(gate: GateName, { baseline, run }: Runs, mustPass: TestCase[]): GateFinding[] {
  const required = new Set([...mustPass, ...newFailures(baseline, run)].map(testId));
  const tests = withStatus(run, "failed").filter((test) => required.has(testId(test)));
  const errors = newErrors(baseline, run);
  if (tests.length + errors.length > 0) {
    return [
      { code: "tests-fail", test: tests.map(testId)[0], data: { gate, evidence: describeFaults(tests, errors) } },
    ];
  }
  // An exit code is all that an unknown runner gives, so an old failure cannot excuse it.
  const runners = unknownRunners(run).filter((command) => command.exitCode !== 0);
  const commands = [...new Set([...newlyFailedCommands(baseline, run), ...runners])];
  if (commands.length === 0) return [];
  return [{ code: "commands-fail", data: { gate, commands: textsOf(commands), evidence: outputOf(commands) } }];
}

function describeAbsent(tests: TestCase[], run: TestRun): string[] {
  const skipped = new Set(withStatus(run, "skipped").map(testId));
  return tests.map(testId).map((id) => `${skipped.has(id) ? "SKIPPED" : "MISSING"} ${id}`);
}

function somePassed({ run }: Runs): GateFinding[] {
  const hasPass = withStatus(run, "passed").length > 0 || unknownRunners(run).length > 0;
  return hasPass ? [] : [{ code: "none-passed", data: { evidence: run.output } }];
}

/** A file that did not load in RED named no tests there, so it must now pass as many as before, and at least one. */
function describePendingFile(file: string, { baseline, run }: Runs): string[] {
  const inFile = (of: TestRun | undefined, status: TestCase["status"]): TestCase[] =>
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

function requiredByRed({ baseline, previous: red }: Runs): TestCase[] {
  if (!red) return withStatus(baseline, "passed");
  return [...newFailures(baseline, red), ...withStatus(red, "passed"), ...unreachedTests(baseline, red)];
}

export function allPass(gate: GateName, runs: Runs): GateFinding[] {
  return noFailures(gate, runs, requiredByRed(runs));
}

function noneAbsent(runs: Runs): GateFinding[] {
  const { baseline, previous: red, run } = runs;
  const pendingFiles = red
    ? newErrors(baseline, red).flatMap((error) => (error.awaits && !error.isHelper ? [error.file] : []))
    : [];
  const neverRan = without(without(withStatus(red, "unfinished"), baseline?.tests ?? []), withStatus(run, "skipped"));
  const required = [...requiredByRed(runs), ...neverRan.filter((test) => pendingFiles.includes(test.file))];
  const absent = new Set([
    ...describeAbsent(notPassing(required, run), run),
    ...pendingFiles.flatMap((file) => describePendingFile(file, runs)),
  ]);
  return absent.size > 0 ? [{ code: "tests-absent", data: { evidence: listed([...absent], "\n") } }] : [];
}

/** The tests from RED ran and passed, with none skipped and none missing. */
export const GREEN: Check<Runs, GateFinding>[] = [usableRun, (runs) => allPass("green", runs), noneAbsent, somePassed];

function stillPass({ baseline, previous, run }: Runs): GateFinding[] {
  return noFailures("refactor", { baseline: baseline ?? previous, run }, withStatus(previous ?? baseline, "passed"));
}

/** A test that is gone counts as moved or renamed when a new one passes in its place. */
function noneLost({ baseline, previous, run }: Runs): GateFinding[] {
  const before = previous ?? baseline;
  const absent = notPassing(withStatus(before, "passed"), run);
  const gone = without(absent, run.tests);
  const replacements = testsAdded(before, run).filter((test) => test.status === "passed");
  const skipsMore = withStatus(run, "skipped").length > withStatus(before, "skipped").length;
  const isLost = gone.length < absent.length || gone.length > replacements.length || (gone.length > 0 && skipsMore);
  if (!isLost) return [];
  const notMoved = absent.filter((test) => !replacements.some(({ name }) => name === test.name));
  const evidence = listed(describeAbsent(notMoved.length > 0 ? notMoved : absent, run), "\n");
  return [{ code: "tests-lost", data: { evidence } }];
}

/** Still green, with no test lost. */
export const REFACTOR: Check<Runs, GateFinding>[] = [usableRun, stillPass, noneLost, somePassed];
