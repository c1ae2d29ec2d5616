import { mkdir, realpath } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Confine } from "../../confinement/project.ts";
import { withScratch } from "../../process/scratch.ts";
import { TIMEOUT_SETTING } from "../../rules/location.ts";
import { stateFolder } from "../../state-folder.ts";
import { shorten } from "../../text.ts";
import { excerpt, plainOutput } from "../failures.ts";
import type { CommandRun, TestCase, TestRun } from "../result.ts";
import type { Runner } from "../runner.ts";
import { ownName, testId } from "../summary.ts";
import { type Launch, type ReportedCommand, runReported } from "./command.ts";
import { likelyTestCommands } from "./command-kind.ts";
import { copyProject } from "./copy/copy.ts";
import { copyEnvironment } from "./copy-environment.ts";
import { errorsOf, testsOf } from "./interpret.ts";
import { freshJunitReports } from "./junit.ts";
import { buildReports, locateGradleTests } from "./jvm-builds.ts";
import { runsMavenTests } from "./maven.ts";
import { dropProjectBytecode, pythonCache } from "./python-cache.ts";
import { hasFailure, type Report } from "./schema.ts";
import { typeErrorReports } from "./type-errors.ts";

const OUTPUT_LIMIT = 4000;
/** File times come from a clock that lags by up to one kernel tick. */
const FILE_CLOCK_MS = 20;

export interface TestCommands {
  testCommands: string[];
  /** For each command. */
  timeoutSeconds: number;
  /** Paths or globs of JUnit reports. Without them the project is searched when a command gives no results. */
  junitFiles?: string[];
}

/** A known runner may write JUnit XML as well, with the enclosing suites spelled its own way. */
function repeats(junit: Report, known: Report[]): boolean {
  if (junit.runner === "Maven") return false;
  const gradleFiles = known.flatMap(({ runner, tests }) => (runner === "Gradle" ? tests.map(({ file }) => file) : []));
  if (junit.tests.some(({ file }) => gradleFiles.includes(file))) return true;
  const names = known.flatMap((report) => report.tests.map((test) => ownName(test.name)));
  const isKnown = (test: Report["tests"][number]): boolean => names.some((name) => test.name.endsWith(name));
  return junit.tests.filter(isKnown).length > junit.tests.length / 2;
}

async function addJunitReports(
  results: ReportedCommand[],
  root: string,
  since: number,
  files?: string[],
): Promise<void> {
  const silent = results.filter((result) => result.reports.length === 0 || runsMavenTests(result));
  if (silent.length === 0 && !files?.length) return;
  const known = results.flatMap((result) => result.reports);
  const candidates = [likelyTestCommands(silent, false), results].find((list) => list.length > 0) ?? [];
  const reports = (await freshJunitReports(root, since, files)).filter((report) => !repeats(report, known));
  const maven = results.filter(runsMavenTests);
  // A report does not say which command wrote it, so each command that may have is credited with one.
  for (const [index, report] of reports.entries()) {
    const writers = report.runner === "Maven" && maven.length > 0 ? maven : candidates;
    const failed = hasFailure(report) ? writers.find((result) => result.exitCode !== 0) : undefined;
    (failed ?? writers[index % writers.length])?.reports.push(report);
  }
}

function breakdownOf(result: ReportedCommand, timeoutSeconds: number): string | undefined {
  const { command, exitCode, timedOut, reports, output } = result;
  if (timedOut) return `\`${command}\` timed out after ${timeoutSeconds} seconds. ${TIMEOUT_SETTING}`;
  const isMissing = exitCode === 127 || /\] Error 127$|: No module named \w+$/m.test(reports.length > 0 ? "" : output);
  if (isMissing) return `\`${command}\` could not run: a command was not found.`;
  if (exitCode === 126) return `\`${command}\` could not run: a command is not executable.`;
  if (/Missing script: |No rule to make target/.test(output) && exitCode !== 0 && reports.length === 0) {
    return `\`${command}\` could not run: its script was not found.`;
  }
  const wasKilled = exitCode === undefined || (exitCode > 128 && exitCode < 160);
  if (wasKilled && !reports.some(hasFailure)) return `\`${command}\` crashed: a signal ended it.`;
  const unfinished = reports.find((report) => !report.finished);
  if (unfinished && !/No test(s| files) found/.test(output)) {
    return `\`${command}\` crashed: ${unfinished.runner} gave no complete results.`;
  }
  return undefined;
}

function summarise({ command, exitCode, reports, output }: ReportedCommand, root: string): CommandRun {
  const foundNoTests =
    reports.length > 0 && reports.every((report) => report.tests.length === 0 && !report.buildFailed);
  const invocations = reports.map(({ runner, cwd, args, tests, buildFailed }) => ({
    id: JSON.stringify([runner, relative(root, cwd), ...args]),
    files: [...new Set(tests.map((test) => relative(root, resolve(cwd, test.file))))],
    ...(buildFailed && { buildFailed }),
  }));
  return {
    command,
    exitCode,
    runner: [...new Set(reports.map((report) => report.runner))].join(", ") || undefined,
    failedOutsideTests: exitCode !== 0 && !reports.some(hasFailure) && !foundNoTests,
    invocations,
    output: excerpt(plainOutput(output, root), OUTPUT_LIMIT),
  };
}

/** Tests of one name are numbered, so that one cannot stand in for another. */
function withUniqueNames(tests: TestCase[]): TestCase[] {
  const seen = new Map<string, number>();
  return tests.map((test) => {
    const count = (seen.get(testId(test)) ?? 0) + 1;
    seen.set(testId(test), count);
    return count === 1 ? test : { ...test, name: `${test.name} (${count})` };
  });
}

function combine(results: ReportedCommand[], root: string, timeoutSeconds: number): TestRun {
  const reports = results.flatMap((result) => result.reports);
  const commands = results.map((result) => summarise(result, root));
  const breakdowns = results.flatMap((result) => breakdownOf(result, timeoutSeconds) ?? []);
  const failed = commands.filter((command) => command.exitCode !== 0);
  const printed = (failed.length > 0 ? failed : commands).map(({ command, output }) => `$ ${command}\n${output}`);
  const timedOut = results.some((result) => result.timedOut);
  return {
    outcome: timedOut ? "timeout" : breakdowns.length > 0 ? "crashed" : "completed",
    tests: withUniqueNames(reports.flatMap((report) => testsOf(report, root))),
    errors: reports.flatMap((report) => errorsOf(report, root)),
    output: shorten([...breakdowns, ...printed].join("\n\n"), OUTPUT_LIMIT),
    commands,
  };
}

async function runCommands({ testCommands, junitFiles }: TestCommands, launch: Launch): Promise<TestRun> {
  const since = Date.now() + 1;
  await delay(FILE_CLOCK_MS);
  const running = testCommands.map((command) => runReported(command, launch));
  const results = await Promise.all(running).finally(() => Promise.allSettled(running));
  locateGradleTests(results, launch.root);
  await addJunitReports(results, launch.root, since, junitFiles);
  for (const result of results)
    result.reports.push(...buildReports(result, launch.root), ...typeErrorReports(result, launch.root));
  return combine(results, launch.root, launch.timeoutSeconds);
}

/** Runs the project's own test commands in parallel. With an overlay or a commit, they run in a copy of the project. */
export function projectRunner(
  folder: string,
  commands: TestCommands,
  confiner?: () => Promise<Confine | undefined>,
): Runner {
  return {
    run: ({ select, commit, overlay, signal } = {}) =>
      withScratch(async (scratch) => {
        const project = await realpath(folder);
        await dropProjectBytecode(project);
        const copy = overlay || commit ? await copyProject(project, scratch, { commit, overlay }) : undefined;
        const root = copy?.root ?? project;
        const bytecode = root === project ? pythonCache(project) : join(scratch, "pycache");
        // Kept, so that the next copy need not compile the dependencies again.
        const cargoBuild = root === project ? undefined : join(stateFolder(project), "cargo-build");
        const caches = cargoBuild ? [bytecode, cargoBuild] : [bytecode];
        for (const cache of caches) await mkdir(cache, { recursive: true });
        const confined = (await confiner?.())?.([scratch, ...caches]);
        return runCommands(commands, {
          root,
          scratch,
          bytecode,
          cargoBuild,
          confined,
          env: copy && (await copyEnvironment(project, copy)),
          select,
          timeoutSeconds: commands.timeoutSeconds,
          signal,
        });
      }),
    close: async () => {},
  };
}
