import { readIfThere } from "../../../enforcer/disk.ts";
import type { Runner } from "../../../enforcer/runners/runner.ts";
import type { Language } from "../../../languages/language.ts";
import { type LanguageName, loadLanguage, ORACLE_LANGUAGE } from "../../../languages/registry.ts";
import type { RunOptions } from "../../engine/session.ts";
import { Judge } from "../judge/judge.ts";
import { namedAsIn, scaffoldOf } from "../judge/scaffold.ts";
import { filesOf, isOracle } from "../problem/layout.ts";
import type { Problem } from "../problem/problem.ts";

type Place = Pick<RunOptions, "root" | "settings">;

/** The test runner and the judge of one problem. They may be closed more than once. */
export interface Processes {
  /** With its solution named as the language names it. */
  problem: Problem;
  language: Language;
  oracleLanguage: Language;
  runner: Runner;
  judge: Judge;
  close(): Promise<unknown>;
}

export async function startProcesses(
  { root, settings }: Place,
  stated: Problem,
  name: LanguageName,
): Promise<Processes> {
  const [language, oracleLanguage] = await Promise.all([loadLanguage(name), loadLanguage(ORACLE_LANGUAGE)]);
  const files = filesOf(stated, language);
  const problem = namedAsIn(stated, language, readIfThere(root, files.implementation));
  const { testSeconds, largestInputSeconds } = settings.limits;
  // A test may hold the largest input, on which a slower language is allowed longer.
  const extraSeconds = Math.max(0, language.slowness - 1) * largestInputSeconds;
  const runner = language.runner({
    root,
    testFile: files.test,
    timeoutMs: (testSeconds + extraSeconds) * 1000,
    isHidden: isOracle,
    confinement: settings.confinement,
  });
  const judge = new Judge(problem, language, oracleLanguage, { setting: settings.confinement, hidden: [root] });
  return {
    problem,
    language,
    oracleLanguage,
    runner,
    judge,
    close: () => Promise.all([runner.close(), judge.close()]),
  };
}

/** For a session that has yet to load pi, which keeps one core busy for as long as these take to start on another. */
export async function startAhead(place: Place, problem: Problem, name: LanguageName): Promise<Processes> {
  const processes = await startProcesses(place, problem, name);
  const { language, runner } = processes;
  const [files, scaffold] = [filesOf(problem, language), scaffoldOf(problem, language)];
  // A runner's first run is its slowest. If it fails, the first real one reports that.
  const overlay = { [files.test]: scaffold.test, [files.implementation]: scaffold.implementation };
  runner.run({ overlay }).catch(() => {});
  return processes;
}
