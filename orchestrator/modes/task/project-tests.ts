import { join } from "node:path";
import { statOf } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import {
  newErrors,
  newFailures,
  notPassing,
  testsAdded,
  without,
  withStatus,
} from "../../../enforcer/gates/compare.ts";
import { RULES_FILE } from "../../../enforcer/rules/location.ts";
import { phaseLock, type Rules } from "../../../enforcer/rules/rules.ts";
import { projectRunner } from "../../../enforcer/runners/project/run.ts";
import { deserializeRun, serializeRun, type TestCase, type TestRun } from "../../../enforcer/runners/result.ts";
import type { Runner } from "../../../enforcer/runners/runner.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { dialectOf } from "../../../enforcer/source/dialects.ts";
import { checkedRun, guardedRun, reportRun } from "../../engine/test-run.ts";
import { archive, readArchived } from "./archive.ts";
import type { Bounds, TaskSession } from "./bounds.ts";
import { generatedIn } from "./project.ts";
import type { TaskState } from "./state.ts";

export interface Measured {
  run: TestRun;
  /** The tree that the run began with. */
  snapshot: string;
  /** The files whose tests were asked for. Without it, the whole suite ran. */
  select?: string[];
  /** The failures that a second run has confirmed. */
  confirmed?: string[];
}

/** The project's tests: running them no more than needed, and the earlier runs that the gates compare with. */
export class ProjectTests {
  readonly session: TaskSession;
  readonly rules: Rules;
  readonly bounds: Bounds;
  readonly runner: Runner;
  /** The complete runs of the latest tree that had one. */
  private known: Measured[] = [];
  /** The archived runs that have been read since one was saved. A gate asks for each several times. */
  private readonly loaded = new Map<string, TestRun | undefined>();

  constructor(session: TaskSession, rules: Rules, bounds: Bounds) {
    this.bounds = bounds;
    this.session = session;
    this.rules = rules;
    this.runner = projectRunner(session.root, rules, async () => {
      // A run may write snapshots and other data among the tests, but not their code.
      const isTest = phaseLock(rules, "green");
      const isLocked = (path: string): boolean => isTest(path) && dialectOf(path) !== undefined;
      return (await bounds.confine(await session.workspace.store.look(), isLocked, false))?.confine;
    });
  }

  get state(): TaskState {
    return this.session.journal.state;
  }

  /** The run that the cycle began with, without the results of tests that have been altered since. */
  baseline(outdated = this.state.redRun?.outdated ?? []): TestRun | undefined {
    const run = this.load(this.state.baseline?.run);
    const ids = new Set(outdated);
    return run && { ...run, tests: run.tests.filter((test) => !ids.has(testId(test))) };
  }

  get redRun(): TestRun | undefined {
    return this.load(this.state.redRun?.run);
  }

  save(run: TestRun): string {
    this.loaded.clear();
    return archive(this.session.journal, serializeRun(run));
  }

  /** For when something has changed that no snapshot shows, such as the installed packages. */
  forget(): void {
    this.known = [];
  }

  /** The tests in these files, or all, on the files as they are now. An unchanged tree reuses its result. */
  async run(select?: string[]): Promise<Measured> {
    await this.session.workspace.check();
    const snapshot = await this.treeNow();
    this.known = this.known.filter((earlier) => earlier.snapshot === snapshot);
    const covers = (earlier: Measured): boolean =>
      !earlier.select || (select?.every((path) => earlier.select?.includes(path)) ?? false);
    const atStart = this.state.baseline?.snapshot === snapshot ? this.baseline([]) : undefined;
    const reused = this.known.find(covers) ?? (atStart && { run: atStart, snapshot });
    if (reused) return reused;
    const run = await this.execute(select);
    // Selecting finds nothing where one entry file imports the other test files.
    if (select && run.outcome === "completed" && run.tests.length + run.errors.length === 0) return this.run();
    reportRun(this.session, this.withoutOlderFailures(run));
    const measured = { run, snapshot, select };
    if (measured.run.outcome === "completed") this.known.push(measured);
    return measured;
  }

  /** A complete run of the whole suite. */
  async current(): Promise<Measured> {
    const measured = await this.run();
    if (measured.run.outcome === "completed") return measured;
    throw new UserError(
      `The project's tests do not finish: ${measured.run.output}`,
      `\nFix that, or correct testCommands or timeoutSeconds in ${RULES_FILE}.`,
    );
  }

  /**
   * A run for a gate. A test that fails although it passed in `earlier` is run again, and counts as flaky if it then
   * passes. The cycle's own tests run beside it, in case they are what disturbs it.
   */
  async withSecondChance(select: string[] | undefined, earlier: TestRun | undefined): Promise<Measured> {
    const measured = await this.run(select);
    const { run, confirmed = [] } = measured;
    const passed = new Set(withStatus(earlier, "passed").map(testId));
    const suspects = withStatus(run, "failed").filter(
      (test) => passed.has(testId(test)) && !confirmed.includes(testId(test)),
    );
    if (suspects.length === 0 || run.outcome !== "completed") return measured;

    const files = new Set([...suspects.map(({ file }) => file), ...(select ?? this.state.redRun?.select ?? [])]);
    const again = await this.execute([...files]);
    const flaky = without(suspects, notPassing(suspects, again));
    if (flaky.length > 0) this.session.journal.record({ type: "flaky", tests: flaky.map(testId) });
    const tests = run.tests.map(
      (test): TestCase => (flaky.includes(test) ? { file: test.file, name: test.name, status: "passed" } : test),
    );
    measured.confirmed = [...confirmed, ...suspects.map(testId)];
    measured.run = { ...run, tests };
    reportRun(this.session, this.withoutOlderFailures(measured.run));
    return measured;
  }

  /** A run as the roles see it: older failures are not theirs to fix, and would crowd out the one that is. */
  withoutOlderFailures(run: TestRun, baseline = this.baseline()): TestRun {
    const fresh = new Set(newFailures(baseline, run));
    const tests = run.tests.filter((test) => test.status !== "failed" || fresh.has(test));
    return { ...run, tests, errors: newErrors(baseline, run) };
  }

  /**
   * The cycle's own tests. One in a file that no role has changed is the user's, unless the cycle's tests come from
   * data. A JUnit class name does not identify a file.
   */
  added(run: TestRun, baseline: TestRun | undefined, select: string[] | undefined): TestCase[] {
    const isOwn = ({ file }: TestCase): boolean =>
      !select || select.includes(file) || !statOf(join(this.session.root, file))?.isFile();
    return testsAdded(baseline, run).filter(isOwn);
  }

  /** A snapshot of the files. A test run may build, so an earlier one stands if only build output differs from it. */
  private async treeNow(): Promise<string> {
    const { root, workspace } = this.session;
    const now = await workspace.store.take();
    const earlier = this.known[0]?.snapshot ?? this.state.baseline?.snapshot;
    if (!earlier || earlier === now) return now;
    // An old snapshot may have been cleaned up.
    const changes = await workspace.store.changes(earlier, now).catch(() => undefined);
    const edited = workspace.work().map(({ path }) => path);
    if (!changes || changes.some(({ path }) => edited.includes(path))) return now;
    const isGenerated = await generatedIn(root, await workspace.store.load(now), this.rules);
    return changes.every(({ path }) => isGenerated(path)) ? earlier : now;
  }

  private execute(select: string[] | undefined): Promise<TestRun> {
    const { session, rules, bounds } = this;
    const locks = { isLocked: bounds.lockedWhileRunning(), reach: bounds.reachOf(rules.testCommands.join("\n")) };
    return bounds.watching(() => guardedRun(session, locks, () => checkedRun(session, this.runner, { select })));
  }

  private load(name: string | undefined): TestRun | undefined {
    if (!name) return undefined;
    const { journal, root } = this.session;
    if (!this.loaded.has(name)) this.loaded.set(name, deserializeRun(readArchived(journal, name).toString(), root));
    return this.loaded.get(name);
  }
}
