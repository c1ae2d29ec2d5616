import { z } from "zod";
import { UserError } from "../../../enforcer/errors.ts";
import { newErrors, newFailures } from "../../../enforcer/gates/gates.ts";
import { runTests } from "../../../enforcer/phases/stored-runs.ts";
import { RULES_FILE } from "../../../enforcer/rules/location.ts";
import { phaseLock, type Rules } from "../../../enforcer/rules/rules.ts";
import { type ProjectRun, projectRunSchema } from "../../../enforcer/runners/project/run.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { openEdits } from "../../../enforcer/workspace/shared.ts";
import type { Session } from "../../engine/session.ts";
import { reportRun, watchedRun } from "../../engine/tree.ts";
import { archive, readArchived } from "./archive.ts";
import type { TaskState } from "./state.ts";

const storedSchema = z.object({ version: z.literal(1), run: projectRunSchema });

export interface Measured {
  run: ProjectRun;
  /** The tree that the run began with. */
  snapshot: string;
}

/** The project's tests: running them, and the earlier runs that the gates compare with. */
export class Suite {
  readonly session: Session;
  readonly rules: Rules;
  private latest: Measured | undefined;
  private readonly wholeRuns = new WeakMap<TestRun, ProjectRun>();

  constructor(session: Session, rules: Rules) {
    this.session = session;
    this.rules = rules;
  }

  get state(): TaskState {
    return this.session.journal.state.task as TaskState;
  }

  get baseline(): ProjectRun | undefined {
    return this.load(this.state.baseline?.run);
  }

  get redRun(): ProjectRun | undefined {
    return this.load(this.state.redRun);
  }

  save(run: ProjectRun): string {
    return archive(this.session.journal, JSON.stringify({ version: 1, run }));
  }

  /** The user goes on working while tests run, so only the cycle's own files and the rules are held still. */
  async run(): Promise<Measured> {
    const { session, rules } = this;
    const held = new Set(openEdits(session.journal).map(({ path }) => path));
    const isTest = phaseLock(rules, "green");
    const isHeld = (path: string): boolean => (held.has(path) && isTest(path)) || path === RULES_FILE;
    const snapshot = await session.store.take();
    const run = await watchedRun(session, isHeld, () => runTests(session.root, rules, session.signal));
    this.latest = { run: projectRunSchema.parse(reportRun(session, run)), snapshot };
    return this.latest;
  }

  /** A complete run of the files as they are now. It is repeated only if they have changed. */
  async current(): Promise<Measured> {
    const isFresh =
      this.latest?.run.outcome === "completed" && this.latest.snapshot === (await this.session.store.take());
    const measured = isFresh && this.latest ? this.latest : await this.run();
    if (measured.run.outcome === "completed") return measured;
    throw new UserError(
      `The project's tests do not run to their end: ${measured.run.output}`,
      `\nMend that, or correct testCommands or timeoutSeconds in ${RULES_FILE}.`,
    );
  }

  /** A run as the roles see it: older failures are not theirs to mend, and would crowd out the one that is. */
  withoutOlderFailures(run: ProjectRun): TestRun {
    const { baseline } = this;
    const fresh = new Set(newFailures(baseline, run));
    const tests = run.tests.filter((test) => test.status !== "failed" || fresh.has(test));
    const shown = { ...run, tests, errors: newErrors(baseline, run) };
    this.wholeRuns.set(shown, run);
    return shown;
  }

  whole(shown: TestRun): ProjectRun {
    return this.wholeRuns.get(shown) ?? projectRunSchema.parse(shown);
  }

  private load(name: string | undefined): ProjectRun | undefined {
    if (!name) return undefined;
    return storedSchema.parse(JSON.parse(readArchived(this.session.journal, name).toString())).run;
  }
}
