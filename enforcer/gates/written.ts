// Checks on what the test files say, for what their results cannot show.

import { isExtension, type SyntaxNode } from "../source/syntax-tree.ts";
import { type TestFile, testsOnlyIn, type WrittenTest } from "../source/tests.ts";
import { firstLine } from "../text.ts";
import type { Check } from "./finding.ts";
import type { GateFinding } from "./wording.ts";

export interface WrittenEvidence<File extends TestFile = TestFile> {
  files: { before: File; after: File }[];
  /** Whether tables may gain rows, and helpers may gain members and statements. */
  mayExtend: boolean;
}

const GROWS =
  /block$|body$|_list$|^(array|list|tuple|object|dictionary|literal_value|array_initializer|array_expression)$/;
const ARGUMENTS = /^(argument|parameter|expression)_list$/;
const FUNCTION = /function|method|lambda|closure|func_literal/;
const LINE_CHARACTERS = 200;

/** An early exit would make a helper skip its assertions. */
function exits({ type, children }: SyntaxNode): boolean {
  return /^(return|continue|break)$/.test(type) || (!FUNCTION.test(type) && children.some(exits));
}

function isHarmless(added: SyntaxNode, { type }: SyntaxNode): boolean {
  return GROWS.test(type) && !ARGUMENTS.test(type) && !exits(added);
}

export function extendsTest(old: WrittenTest, now: WrittenTest): boolean {
  return isExtension(old.node, now.node, (added) => now.rows.includes(added));
}

function changesIn(before: TestFile, after: TestFile, mayExtend: boolean): GateFinding[] {
  const changed = testsOnlyIn(before, after).find(
    (old) => !(mayExtend && after.tests.some((now) => extendsTest(old, now))),
  );
  if (changed) return [{ code: "test-changed", test: changed.id, data: { name: changed.name } }];
  if (!mayExtend && before.tests.length === 0) return [];
  const mayAdd = mayExtend ? isHarmless : () => false;
  const lost = before.support.find((old) => !after.support.some((now) => isExtension(old, now, mayAdd)));
  const line = firstLine(lost?.text.trim() ?? "").slice(0, LINE_CHARACTERS);
  return lost ? [{ code: "support-changed", data: { path: after.path, line } }] : [];
}

export function earlierTestsKept({ files, mayExtend }: WrittenEvidence): GateFinding[] {
  return files.flatMap(({ before, after }) => {
    const findings = changesIn(before, after, mayExtend);
    // A file that no longer parses seems to have lost its tests.
    const isMisread = findings.length > 0 && after.errorLine !== undefined && before.errorLine === undefined;
    return isMisread
      ? [{ code: "syntax-error", data: { path: after.path, detail: `line ${after.errorLine}` } }]
      : findings;
  });
}

/** New tests, and tests whose table has new rows. */
export function newTests<Test extends WrittenTest>({ files }: Pick<WrittenEvidence<TestFile<Test>>, "files">): Test[] {
  return files.flatMap(({ before, after }) => testsOnlyIn(after, before));
}

function atMostOneTest(evidence: WrittenEvidence): GateFinding[] {
  const count = newTests(evidence).length;
  return count > 1 ? [{ code: "several-tests", data: { count } }] : [];
}

/** In Python, a second test of one name would silently replace the first. */
export function newName({ files }: WrittenEvidence): GateFinding[] {
  return files.flatMap(({ before, after }) =>
    testsOnlyIn(after, before).flatMap(({ id, title }): GateFinding[] => {
      const count = ({ tests }: TestFile): number => tests.filter((test) => test.id === id).length;
      const isRepeated = count(after) > Math.max(1, count(before));
      return isRepeated ? [{ code: "name-repeated", test: id, data: { name: title.value || title.text } }] : [];
    }),
  );
}

export const WRITTEN: Check<WrittenEvidence, GateFinding>[] = [earlierTestsKept, atMostOneTest, newName];
