// Lets the gates compare a run of some files' tests with runs of the whole suite.
import type { TestRun } from "../runners/result.ts";
import type { Runs } from "./compare.ts";

/** A runner that cannot select reports more than it was asked for. */
function filesCovered(run: TestRun, select: string[]): Set<string> {
  return new Set([...select, ...run.tests.map(({ file }) => file)]);
}

/** The earlier runs without the tests that `run` was not meant to reach. Without `select`, it was meant to reach all. */
export function narrowed({ baseline, previous, run }: Runs, select: string[] | undefined): Runs {
  if (!select) return { baseline, previous, run };
  const covered = filesCovered(run, select);
  const within = (earlier?: TestRun): TestRun | undefined =>
    earlier && { ...earlier, tests: earlier.tests.filter(({ file }) => covered.has(file)) };
  // A runner that has none of the files may leave no report.
  const runners = new Set(baseline?.commands.flatMap(({ command, runner }) => (runner ? [command] : [])));
  const commands = run.commands.filter(
    ({ command, runner, exitCode }) => runner || exitCode !== 0 || !runners.has(command),
  );
  return { baseline: within(baseline), previous: within(previous), run: { ...run, commands } };
}

/** What the whole suite would have given: `run`, and the baseline's results for the files that it left out. */
export function widened(baseline: TestRun, run: TestRun, select: string[] | undefined): TestRun {
  if (!select) return run;
  const covered = filesCovered(run, select);
  return { ...run, tests: [...baseline.tests.filter(({ file }) => !covered.has(file)), ...run.tests] };
}
