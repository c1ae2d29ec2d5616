// What the test files said when a phase began, and what they say now.
import type { TestCase } from "../runners/result.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import { differences, isUnseen, type Tree } from "../snapshots/tree.ts";
import { dialectOf } from "../source/dialects.ts";
import { inlineTestsOf, mayHoldInlineTests } from "../source/inline-tests.ts";
import { descendants, fingerprint, isExtension, parserFor } from "../source/syntax-tree.ts";
import { readTestFile, testsOnlyIn, type WrittenTest } from "../source/tests.ts";
import { textIn } from "./span-changes.ts";

/** A reported test, or a fault in a file. */
export type Reported = Pick<TestCase, "file"> & { name?: string };

/** Their runners may name a package or a class in place of the file. */
const REPORTED_BY_UNIT = /\.(go|java|rs)$/;

function partsOf(name: string): string[] {
  return name.split(/ > |::|[/[(]/);
}

/** The tests in a file's text that the runner could report under this name. */
export async function declarationsOf({ name }: Reported, path: string, text: string): Promise<WrittenTest[]> {
  const { tests } = await readTestFile(path, text);
  if (name === undefined) return tests;
  const exact = tests.filter((test) => test.name === name);
  if (exact.length > 0) return exact;
  return tests.filter(({ title }) => [name, ...partsOf(name)].includes(title.value || title.text));
}

export class TestTexts {
  readonly store: SnapshotStore;
  readonly start: Tree;
  readonly now: Tree;
  readonly changed: string[];
  private readonly read = new Map<string, Promise<[string, string]>>();

  constructor(store: SnapshotStore, start: Tree, now: Tree) {
    this.store = store;
    this.start = start;
    this.now = now;
    this.changed = differences(start, now).flatMap(({ path }) => (isUnseen(now, path) ? [] : path));
  }

  /** At the start, and now. */
  textsOf(path: string): Promise<[string, string]> {
    const texts =
      this.read.get(path) ?? Promise.all([textIn(this.store, this.start, path), textIn(this.store, this.now, path)]);
    this.read.set(path, texts);
    return texts;
  }

  /** The changed files that may hold this test, or may have held it. */
  async filesOf({ file, name = "" }: Reported): Promise<string[]> {
    const files = this.changed.filter((path) => path === file);
    const isPath = this.start.files.has(file) || this.now.files.has(file);
    if (isPath && !REPORTED_BY_UNIT.test(file)) return files;
    const words = partsOf(name).filter(Boolean);
    for (const path of this.changed.filter((other) => other !== file && REPORTED_BY_UNIT.test(other))) {
      const texts = await this.textsOf(path);
      if (words.some((word) => texts.some((text) => text.includes(word)))) files.push(path);
    }
    return files;
  }

  /** The tests that no longer say what they did, layout aside. A file stands for its helpers, imports or data. */
  async rewritten(
    isTestFile: (path: string) => boolean,
    counts: (path: string) => boolean,
  ): Promise<{ path: string; name: string }[]> {
    const found: { path: string; name: string }[] = [];
    for (const path of this.changed.filter((one) => this.start.files.has(one) && counts(one))) {
      if (!isTestFile(path) && !mayHoldInlineTests(path)) continue;
      const texts = await this.textsOf(path);
      const [before = "", after = ""] = isTestFile(path)
        ? texts
        : await Promise.all(texts.map((text) => inlineTestsOf(path, text)));
      if (before) found.push(...(await rewrittenIn(path, before, after)).map((name) => ({ path, name })));
    }
    return found;
  }
}

async function importedWords(path: string, text: string): Promise<string[]> {
  const dialect = dialectOf(path);
  if (!dialect) return [];
  const imports = descendants((await parserFor(dialect))(text).root).filter(dialect.isImport);
  return imports.flatMap(descendants).flatMap(({ value }) => (/\w/.test(value) ? value : []));
}

async function rewrittenIn(path: string, before: string, after: string): Promise<string[]> {
  const [old, now] = [await readTestFile(path, before), await readTestFile(path, after)];
  const tests = testsOnlyIn(old, now).map(({ name }) => `${path} > ${name}`);
  if (tests.length > 0) return tests;
  // A file with no grammar may gain lines, as a snapshot file does when its test first passes.
  const keepsSupport = dialectOf(path)
    ? old.support.map((node) => fingerprint(node)).join() === now.support.map((node) => fingerprint(node)).join()
    : old.support.every((node) => now.support.some((other) => isExtension(node, other, () => true)));
  const imported = await importedWords(path, after);
  const keepsImports = (await importedWords(path, before)).every((word) => imported.includes(word));
  return keepsSupport && keepsImports ? [] : [path];
}
