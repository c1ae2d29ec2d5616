// What git brought into RED belongs to the baseline, as if it had been there when the phase began.
import { newErrors, newFailures, without } from "../gates/compare.ts";
import { isEnforcerPath } from "../rules/rules.ts";
import type { TestRun } from "../runners/result.ts";
import { testId } from "../runners/summary.ts";
import { type Arrival, arrivalsSince, versionsOf } from "./arrivals.ts";
import { stoppedRunning } from "./retired.ts";
import { textIn } from "./span-changes.ts";
import type { Visit } from "./state.ts";
import { declarationsOf, type Reported, type TestTexts } from "./test-texts.ts";

export interface Rebased {
  baseline: TestRun | undefined;
  /** The failures that came with git's changes. */
  foreign: string[];
  /** The files that were changed here. */
  changedFiles: string[];
}

/** The fingerprints that a test has in a file's text. */
async function formsOf(test: Reported, path: string, text: string): Promise<string[]> {
  return (await declarationsOf(test, path, text)).map(({ fingerprint }) => fingerprint);
}

class Origins {
  private readonly texts: TestTexts;
  private readonly visit: Visit;
  private readonly arrivals: Arrival[];
  private readonly read = new Map<string, Promise<string[][]>>();

  constructor(texts: TestTexts, visit: Visit, arrivals: Arrival[]) {
    this.texts = texts;
    this.visit = visit;
    this.arrivals = arrivals;
  }

  hasArrived(path: string): boolean {
    return this.arrivals.some(({ paths }) => paths.includes(path));
  }

  /** Whether somebody has written this test here, in this phase. */
  async isWrittenHere(test: Reported): Promise<boolean> {
    const files = await this.texts.filesOf(test);
    let isDeclared = false;
    for (const path of files) {
      const [start, now] = await this.texts.textsOf(path);
      const forms = await formsOf(test, path, now);
      isDeclared ||= forms.length > 0;
      const known = await formsOf(test, path, start);
      for (const [from = "", to = ""] of await this.arrivedTexts(path))
        known.push(...(await gained(test, path, from, to)));
      const typed = await this.typedForms(test, path);
      if (forms.some((form) => typed.includes(form) || !known.includes(form))) return true;
    }
    if (isDeclared || !files.includes(test.file)) return false;
    // Its name is computed, so its file has to answer for it.
    return !this.hasArrived(test.file) || (test.name !== undefined && this.isWrittenHere({ file: test.file }));
  }

  /** Whether git, and nobody here, took this test away or switched it off. */
  async isTakenByGit(test: Reported): Promise<boolean> {
    for (const path of await this.texts.filesOf(test)) {
      for (const [from = "", to = ""] of await this.arrivedTexts(path)) {
        if ((await gained(test, path, to, from)).length > 0) return true;
        if (path === test.file && to === (await this.texts.textsOf(path))[1]) return true;
      }
    }
    return false;
  }

  private arrivedTexts(path: string): Promise<string[][]> {
    const textsOf = async (arrival: Arrival): Promise<string[]> =>
      (await versionsOf(this.texts.store.root, arrival, path)).map((version) => version?.content.toString() ?? "");
    const texts =
      this.read.get(path) ?? Promise.all(this.arrivals.filter(({ paths }) => paths.includes(path)).map(textsOf));
    this.read.set(path, texts);
    return texts;
  }

  /** What the agent wrote with `write` or `edit` stays its own, wherever git has carried it since. */
  private async typedForms(test: Reported, path: string): Promise<string[]> {
    const { store } = this.texts;
    const forms: string[] = [];
    for (const { before, after } of this.visit.edits?.filter(({ typed }) => typed) ?? []) {
      const [from, to] = [await store.load(before), await store.load(after)];
      forms.push(...(await gained(test, path, await textIn(store, from, path), await textIn(store, to, path))));
    }
    return forms;
  }
}

async function gained(test: Reported, path: string, from: string, to: string): Promise<string[]> {
  const old = await formsOf(test, path, from);
  return (await formsOf(test, path, to)).filter((form) => !old.includes(form));
}

async function those<Item>(items: Item[], holds: (item: Item) => Promise<boolean>): Promise<Item[]> {
  const found: Item[] = [];
  for (const item of items) if (await holds(item)) found.push(item);
  return found;
}

/** Once git has changed files, any test may fail because of it. Only one that was written here is then RED. */
export async function rebase(
  texts: TestTexts,
  visit: Visit,
  baseline: TestRun | undefined,
  run: TestRun,
): Promise<Rebased> {
  const arrivals = await arrivalsSince(texts.store.root, visit.git, texts.changed);
  if (arrivals.length === 0) return { baseline, foreign: [], changedFiles: texts.changed };
  const origins = new Origins(texts, visit, arrivals);
  const isForeign = async (fault: Reported): Promise<boolean> => !(await origins.isWrittenHere(fault));
  const [failures, faults] = [newFailures(baseline, run), newErrors(baseline, run)];
  const [tests, errors] = [await those(failures, isForeign), await those(faults, isForeign)];
  const own = [...without(failures, tests), ...faults.filter((fault) => !errors.includes(fault))];
  const changedFiles = texts.changed.filter(
    (path) => !isEnforcerPath(path) && (!origins.hasArrived(path) || own.some(({ file }) => file === path)),
  );
  const foreign = [...tests.map(testId), ...errors.map(({ file }) => file || "an unhandled error")];
  if (!baseline) return { baseline, foreign, changedFiles };

  const gone = await those(
    stoppedRunning(baseline, run),
    async (test) => errors.some(({ file }) => file === test.file) || origins.isTakenByGit(test),
  );
  const hasOwnWork = changedFiles.length > 0 || visit.edits?.some(({ typed }) => typed);
  const rebased = {
    ...baseline,
    tests: [...without(baseline.tests, [...tests, ...gone]), ...tests],
    errors: [...baseline.errors, ...errors],
    commands: hasOwnWork ? baseline.commands : run.commands,
  };
  return { baseline: rebased, foreign, changedFiles };
}
