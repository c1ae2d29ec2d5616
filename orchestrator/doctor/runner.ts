// Runs tests as a session would.

import { fileURLToPath } from "node:url";
import { ProjectConfinement } from "../../enforcer/confinement/project.ts";
import { isConfined } from "../../enforcer/confinement/setting.ts";
import { failedCommands, outputOf, textsOf, unknownRunners } from "../../enforcer/gates/commands.ts";
import { withStatus } from "../../enforcer/gates/compare.ts";
import { quoted } from "../../enforcer/gates/wording.ts";
import { isRepository } from "../../enforcer/git/repository.ts";
import { withScratch } from "../../enforcer/process/scratch.ts";
import { RULES_FILE, TDD_FOLDER, TIMEOUT_SETTING } from "../../enforcer/rules/location.ts";
import { phaseLock, type Rules } from "../../enforcer/rules/rules.ts";
import { projectRunner } from "../../enforcer/runners/project/run.ts";
import type { TestRun } from "../../enforcer/runners/result.ts";
import { describeCounts, describeFaults, testId } from "../../enforcer/runners/summary.ts";
import { SnapshotStore } from "../../enforcer/snapshots/store.ts";
import { duration, listed, shorten } from "../../enforcer/text.ts";
import type { LanguageName } from "../../languages/registry.ts";
import { SETTINGS_FILE, type Settings } from "../engine/settings.ts";
import { scaffoldOf } from "../exercise/judge/scaffold.ts";
import { shapeOf } from "../exercise/judge/shape.ts";
import { filesOf } from "../exercise/problem/layout.ts";
import { loadProblem } from "../exercise/problem/load.ts";
import { startProcesses } from "../exercise/session/processes.ts";
import { prepareLanguage } from "../exercise/session/toolchain.ts";
import { fault, ok, type Result, warning } from "./result.ts";

const EXAMPLE = fileURLToPath(new URL("../../examples/badge-initials.md", import.meta.url));
const OUTPUT_SHOWN = 800;

function judgeRun(run: TestRun, rules: Rules, milliseconds: number): Result[] {
  const commands = quoted(rules.testCommands);
  const fix = `Fix that, or correct testCommands in ${RULES_FILE}.`;
  if (run.outcome !== "completed") return [fault(`${shorten(run.output, OUTPUT_SHOWN)}\n${fix}`)];
  const unknown = unknownRunners(run);
  const broken = unknown.filter(({ exitCode }) => exitCode !== 0);
  if (broken.length > 0) {
    const output = shorten(outputOf(broken), OUTPUT_SHOWN);
    return [fault(`${quoted(textsOf(broken))} fails and gives no per-test results.\n${output}\n${fix}`)];
  }
  if (run.tests.length === 0 && run.errors.length > 0) {
    return [fault(`No test could be loaded.\n${shorten(describeFaults([], run.errors), OUTPUT_SHOWN)}\n${fix}`)];
  }
  const failures = [
    ...withStatus(run, "failed").map(testId),
    ...run.errors.map(({ file }) => file || "an unhandled error"),
    ...textsOf(failedCommands(run)),
  ];
  const [isSource, isTest] = [phaseLock(rules, "red"), phaseLock(rules, "green")];
  // A Rust file may hold both.
  const misfiled = [...new Set(run.tests.map(({ file }) => file))].filter(
    (file) => isSource(file) && !isTest(file) && !file.endsWith(".rs"),
  );
  const warnings = [
    failures.length > 0 && `These fail already, and will not count as RED: ${listed(failures)}. Fix them if you can.`,
    unknown.length > 0 &&
      `${quoted(textsOf(unknown))} gives only an exit code, so the gates are weaker. Have it write a JUnit XML report.`,
    unknown.length === 0 &&
      run.tests.length === 0 &&
      `No test was found. If there are some, correct testCommands in ${RULES_FILE}.`,
    misfiled.length > 0 &&
      `These hold tests and are locked as source: ${listed(misfiled)}. Add them to the tests in ${RULES_FILE}.`,
    milliseconds > rules.timeoutSeconds * 500 && `The run took more than half of its time. ${TIMEOUT_SETTING}`,
  ];
  const counts = run.tests.length > 0 ? ` ${describeCounts(run)}` : "";
  return [
    ok(`${commands} ran in ${duration(milliseconds)}.${counts}`),
    ...warnings.flatMap((text) => (text ? warning(text) : [])),
  ];
}

export async function checkProjectRunner(
  root: string,
  rules: Rules,
  settings: Settings,
  signal: AbortSignal,
): Promise<Result[]> {
  const canConfine = isConfined(settings.confinement) && (await isRepository(root));
  const confinement = canConfine ? new ProjectConfinement(root, settings.confinement) : undefined;
  try {
    const confine = await confinement?.confiner(await (await SnapshotStore.open(root)).look(), [
      TDD_FOLDER,
      SETTINGS_FILE,
    ]);
    const start = Date.now();
    const run = await projectRunner(root, rules, async () => confine).run({ signal });
    return judgeRun(run, rules, Date.now() - start);
  } finally {
    confinement?.close();
  }
}

/** Takes a bundled problem as far as its first RED, in a temporary folder. */
export function checkProblemRunner(
  settings: Settings,
  name: LanguageName,
  { signal, onProgress }: { signal: AbortSignal; onProgress(text: string): void },
): Promise<Result[]> {
  return withScratch(async (root) => {
    const problem = await loadProblem(EXAMPLE, { cwd: root, signal });
    await prepareLanguage(name, problem, { signal, onProgress });
    const { language, runner, close } = await startProcesses({ root, settings }, problem, name);
    try {
      const [files, scaffold] = [filesOf(problem, language), scaffoldOf(problem, language)];
      const cases = problem.examples.map(({ args }) => ({ args: args.map((value) => ({ value })) }));
      const test =
        language.writeTest({ name: "examples", shape: shapeOf(problem), cases, code: scaffold.implementation }) ?? "";
      const overlay = {
        [files.test]: language.addTest(scaffold.test, test),
        [files.implementation]: scaffold.implementation,
      };
      const run = await runner.run({ overlay, signal });
      return run.outcome === "completed" && run.tests.length > 0
        ? [ok(`A sample problem's test ran with ${language.terms.framework}.`)]
        : [
            fault(
              `A sample problem's test did not run.\n${shorten(run.output, OUTPUT_SHOWN)}\nInstall tdd-pair again.`,
            ),
          ];
    } finally {
      await close();
    }
  });
}
