// Which tests have been deleted or skipped, as against moved, renamed or not reached.
import { testsAdded, without, withStatus } from "../gates/compare.ts";
import type { TestCase, TestRun } from "../runners/result.ts";
import { declarationsOf, type TestTexts } from "./test-texts.ts";

function hasRun({ status }: TestCase): boolean {
  return status === "passed" || status === "failed";
}

/** Tests that ran `before`, and are now skipped or not reported. */
export function stoppedRunning(before: TestRun | undefined, run: TestRun): TestCase[] {
  const notSkipped = run.tests.filter(({ status }) => status !== "skipped");
  return without(before?.tests.filter(hasRun) ?? [], notSkipped);
}

/**
 * A test has moved if one of its name is new. Those left were renamed if as many new ones have the same result.
 * The `cycle`'s own tests stand in for none.
 */
export function retiredTests(before: TestRun | undefined, run: TestRun, cycle: TestCase[] = []): TestCase[] {
  const stopped = stoppedRunning(before, run);
  const missing = without(stopped, run.tests);
  const added = testsAdded(before, run).filter(hasRun);
  const gone = missing.filter(({ name }) => {
    const index = added.findIndex((test) => test.name === name);
    if (index >= 0) added.splice(index, 1);
    return index < 0;
  });
  const count = (tests: TestCase[], { status }: TestCase): number =>
    tests.filter((one) => one.status === status).length;
  const standIns = without(added, cycle);
  const skipsMore = withStatus(run, "skipped").length > withStatus(before, "skipped").length;
  const lost = gone.filter((test) => skipsMore || count(gone, test) > count(standIns, test));
  return [...without(stopped, missing), ...lost];
}

/** A failing run may stop short of tests that are still there, so RED goes by the files. GREEN finds the rest. */
export async function retiredInText(texts: TestTexts, tests: TestCase[], run: TestRun): Promise<TestCase[]> {
  const reported = without(tests, without(tests, run.tests));
  const retired: TestCase[] = [];
  for (const test of tests) {
    const files = await texts.filesOf(test);
    let [was, is] = [files.includes(test.file) && !texts.now.files.has(test.file), false];
    for (const path of files) {
      const [start, now] = await texts.textsOf(path);
      was ||= (await declarationsOf(test, path, start)).length > 0;
      is ||= (await declarationsOf(test, path, now)).length > 0;
    }
    if (reported.includes(test) ? was || files.includes(test.file) : was && !is) retired.push(test);
  }
  return retired;
}
