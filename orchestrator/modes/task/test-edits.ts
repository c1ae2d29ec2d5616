// What the roles' edits do to the tests, as far as their text shows it.
import { extendsTest, type WrittenEvidence } from "../../../enforcer/gates/written.ts";
import type { Edit, Version } from "../../../enforcer/git/versions.ts";
import { isLockedBySpan } from "../../../enforcer/locks/spans.ts";
import { phaseLock, type Rules } from "../../../enforcer/rules/rules.ts";
import type { TestCase, TestRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { changesDocTest, inlineTestsOf } from "../../../enforcer/source/inline-tests.ts";
import { descendants, type SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import { readTestFile, supportOnlyIn, testsOnlyIn, type WrittenTest } from "../../../enforcer/source/tests.ts";

export type TestEdit = WrittenEvidence["files"][number] & { isNew: boolean; isDeleted: boolean };

export function textOf(version: Version): string {
  return version?.content.toString() ?? "";
}

/** Of a source file, only its inline tests count, so one that has gained nothing but a stub is left out. */
export async function readTestEdits(rules: Rules, edits: Edit[]): Promise<TestEdit[]> {
  const isTest = phaseLock(rules, "green");
  const files: TestEdit[] = [];
  for (const { path, from, to } of edits) {
    if (!isTest(path) && !isLockedBySpan(rules, "green", path)) continue;
    const testsOf = async (version: Version): Promise<string> =>
      isTest(path) ? textOf(version) : inlineTestsOf(path, textOf(version));
    const [was, is] = [await testsOf(from), await testsOf(to)];
    if (was === is && !isTest(path)) continue;
    const [before, after] = [await readTestFile(path, was), await readTestFile(path, is)];
    files.push({ before, after, isNew: !from, isDeleted: !to });
  }
  return files;
}

/**
 * The files whose tests these edits bear on. Undefined for the whole suite, since a fixture or a shared helper may
 * bear on any test. Beside a new test, they can only have gained something, unless `mayAlter`.
 */
export function selectionFor(
  files: TestEdit[],
  baseline: TestRun | undefined,
  mayAlter: boolean,
): string[] | undefined {
  const reported = new Set(baseline?.tests.map(({ file }) => file));
  const holdsTests = ({ before, after }: TestEdit): boolean =>
    before.tests.length + after.tests.length > 0 || reported.has(after.path);
  const own = files.filter(holdsTests);
  const isShared = files.some((file) => !holdsTests(file) && (own.length === 0 || (mayAlter && !file.isNew)));
  return isShared ? undefined : own.filter(({ isDeleted }) => !isDeleted).map(({ after }) => after.path);
}

/** A runner adds the row or the subtest to the name. */
export function isIdOf({ id }: WrittenTest, name: string): boolean {
  return name.startsWith(id) && /^($| > | \(\d|[[(/:])/.test(name.slice(id.length));
}

function isResultOf(test: WrittenTest, result: TestCase): boolean {
  return isIdOf(test, testId(result));
}

/** The tests that were altered or deleted, and those that use a table or a helper which was. */
function touchedIn({ before, after }: TestEdit): WrittenTest[] {
  const nameOf = (node: SyntaxNode): string | undefined =>
    descendants(node).find(({ type }) => type === "identifier")?.value;
  const names = new Set(supportOnlyIn(before, after).map(nameOf));
  const altered = testsOnlyIn(before, after);
  return before.tests.filter(
    (test) => altered.includes(test) || descendants(test.node).some(({ value }) => names.has(value)),
  );
}

/** For a cycle that may only add: the results of the tests whose tables have gained rows. */
export function resultsWithNewRows(files: TestEdit[], baseline: TestRun | undefined): string[] {
  const isWritten = files.some(({ before, after }) => testsOnlyIn(after, before).length > 0);
  const grown = files.flatMap((file) => (isWritten ? testsOnlyIn(file.before, file.after) : touchedIn(file)));
  const isGrown = (result: TestCase): boolean =>
    result.status === "passed" && grown.some((test) => isResultOf(test, result));
  return baseline?.tests.filter(isGrown).map(testId) ?? [];
}

/** For a cycle that may alter tests: the results of those that it has touched. */
export function alteredResults(files: TestEdit[], baseline: TestRun | undefined): string[] {
  return files.flatMap((file) => {
    const results = baseline?.tests.filter((result) => result.file === file.before.path) ?? [];
    const touched = touchedIn(file);
    const isOf = (tests: WrittenTest[], result: TestCase): boolean => tests.some((test) => isResultOf(test, result));
    // A test with a computed name may own any result that no other test does.
    const isComputed =
      file.isDeleted ||
      touched.some((test) => !results.some((result) => isResultOf(test, result))) ||
      (file.before.tests.length === 0 && supportOnlyIn(file.before, file.after).length > 0);
    const isUnowned = (result: TestCase): boolean => result.status === "passed" && !isOf(file.before.tests, result);
    return results.filter((result) => isOf(touched, result) || (isComputed && isUnowned(result))).map(testId);
  });
}

/** The earlier tests that the edits alter, unskip or delete. A fixture or helper that no test's result shows is named by its path. */
export function changedTestsOf(files: TestEdit[], changedResults: TestCase[]): string[] {
  const written = files.flatMap(({ before, after }) =>
    testsOnlyIn(before, after).filter((old) => !after.tests.some((now) => extendsTest(old, now))),
  );
  const results = changedResults.filter((result) => !written.some((test) => isResultOf(test, result)));
  const ids = [...written.map(({ id }) => id), ...results.map(testId)];
  const others = files
    .filter(({ before, after }) => supportOnlyIn(before, after).length > 0)
    .map(({ before }) => before.path)
    .filter((path) => !ids.some((id) => id.startsWith(`${path} > `)));
  return [...new Set([...ids, ...others])];
}

/** A doc-test is part of its item's documentation, so it follows the code, whichever role changes that. */
export function withChangedDocTests(edits: Edit[]): string[] {
  return edits.flatMap(({ path, from, to }) => (changesDocTest(path, textOf(from), textOf(to)) ? path : []));
}

export function docTestId(path: string): string {
  return testId({ file: path, name: "doc-test" });
}
