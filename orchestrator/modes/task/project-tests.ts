import { join } from "node:path";
import { statOf } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { newErrors, newFailures, testsAdded } from "../../../enforcer/gates/compare.ts";
import { RULES_FILE } from "../../../enforcer/rules/location.ts";
import { phaseLock, type Rules } from "../../../enforcer/rules/rules.ts";
import { projectRunner } from "../../../enforcer/runners/project/run.ts";
import { deserializeRun, serializeRun, type TestCase, type TestRun } from "../../../enforcer/runners/result.ts";
import type { Runner } from "../../../enforcer/runners/runner.ts";
import { dialectOf } from "../../../enforcer/source/dialects.ts";
import { checkedRun, guardedRun, reportRun } from "../../engine/test-run.ts";
import { archive, readArchived } from "./archive.ts";
import type { Bounds, TaskSession } from "./bounds.ts";
import type { TaskState } from "./state.ts";

export interface Measured {
  run: TestRun;
  /** The tree that the run began with. */
  snapshot: string;
}

/** The project's tests: running them, and the earlier runs that the gates compare with. */
export class ProjectTests {
  readonly session: TaskSession;
  readonly rules: Rules;
  readonly bounds: Bounds;
  readonly runner: Runner;
  private latest: Measured | undefined;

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

  get baseline(): TestRun | undefined {
    return this.load(this.state.baseline?.run);
  }

  get redRun(): TestRun | undefined {
    return this.load(this.state.redRun);
  }

  save(run: TestRun): string {
    return archive(this.session.journal, serializeRun(run));
  }

  async run(): Promise<Measured> {
    const { session, rules, bounds } = this;
    await session.workspace.check();
    const snapshot = await session.workspace.store.take();
    const edited = new Set(session.workspace.work().map(({ path }) => path));
    const isTest = phaseLock(rules, "green");
    // The user goes on working while tests run, so only the cycle's own tests and the rules are put back.
    const isLocked = (path: string): boolean => (edited.has(path) && isTest(path)) || path === RULES_FILE;
    const locks = { isLocked, reach: bounds.reachOf(rules.testCommands.join("\n")) };
    const run = await bounds.watching(() => guardedRun(session, locks, () => checkedRun(session, this.runner)));
    this.latest = { run: reportRun(session, run), snapshot };
    return this.latest;
  }

  /** A complete run of the files as they are now. It is repeated only if they have changed. */
  async current(): Promise<Measured> {
    const { latest } = this;
    const isFresh =
      latest?.run.outcome === "completed" && latest.snapshot === (await this.session.workspace.store.take());
    const measured = isFresh ? latest : await this.run();
    if (measured.run.outcome === "completed") return measured;
    throw new UserError(
      `The project's tests do not finish: ${measured.run.output}`,
      `\nFix that, or correct testCommands or timeoutSeconds in ${RULES_FILE}.`,
    );
  }

  /** A run as the roles see it: older failures are not theirs to fix, and would crowd out the one that is. */
  withoutOlderFailures(run: TestRun): TestRun {
    const { baseline } = this;
    const fresh = new Set(newFailures(baseline, run));
    const tests = run.tests.filter((test) => test.status !== "failed" || fresh.has(test));
    return { ...run, tests, errors: newErrors(baseline, run) };
  }

  /** The cycle's new tests. One in a file that no role has changed is the user's; a JUnit class name does not identify a file. */
  added(run: TestRun): TestCase[] {
    const { root, workspace } = this.session;
    const edited = new Set(workspace.work().map(({ path }) => path));
    return testsAdded(this.baseline, run).filter(({ file }) => edited.has(file) || !statOf(join(root, file))?.isFile());
  }

  private load(name: string | undefined): TestRun | undefined {
    return name ? deserializeRun(readArchived(this.session.journal, name).toString()) : undefined;
  }
}
