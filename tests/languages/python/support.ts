import { onTestFinished } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { Judge } from "../../../orchestrator/exercise/judge/judge.ts";
import { folder } from "../../support/folders.ts";

export const python = await loadLanguage("python");

export const [CODE, TESTS] = ["a b/the_gap.py", "a b/test_the_gap.py"];

/** It takes no oracle, and so starts no process for one. */
export function judgeOf(problem) {
  const judge = new Judge(problem, python, python);
  onTestFinished(() => judge.close());
  return judge;
}

/** A runner, with a way to run any solution and tests in it. */
export function openRunner(files = {}, options = {}) {
  const runner = python.runner({
    root: folder(files),
    testFile: TESTS,
    timeoutMs: 60_000,
    isHidden: () => false,
    confinement: DEFAULT_CONFINEMENT,
    ...options,
  });
  onTestFinished(() => runner.close());
  const suite = (tests: string) => `from the_gap import *\n${tests}\n`;
  return {
    run: (code: string, tests: string) => runner.run({ overlay: { [CODE]: code, [TESTS]: suite(tests) } }),
    runWritten: (code: string, test: string) =>
      runner.run({ overlay: { [CODE]: code, [TESTS]: python.addTest(suite(""), test) } }),
    target: (code: string, tests: string) => ({
      implementation: { path: CODE, source: code },
      test: { path: TESTS, source: suite(tests) },
      run: (overlay) => runner.run({ overlay }),
    }),
  };
}
