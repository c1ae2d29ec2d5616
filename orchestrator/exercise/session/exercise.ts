import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { WarmVitest } from "../../../enforcer/runners/warm-vitest/runner.ts";
import { stubOf } from "../../../languages/typescript/scaffold.ts";
import { readSuite, type Suite } from "../../../languages/typescript/test-file.ts";
import type { Session } from "../../engine/session.ts";
import { reportRun, watchedRun } from "../../engine/tree.ts";
import { Judge } from "../judge/judge.ts";
import { type Layout, layoutOf } from "../problem/layout.ts";
import type { Problem } from "../problem/problem.ts";

/** A problem's files in a session's workspace, with the processes that run them. */
export class Workbench {
  readonly session: Session;
  readonly problem: Problem;
  readonly layout: Layout;
  readonly judge: Judge;
  private readonly vitest: WarmVitest;

  constructor(session: Session, problem: Problem) {
    this.session = session;
    this.problem = problem;
    this.layout = layoutOf(problem);
    this.vitest = new WarmVitest(session.root);
    this.judge = new Judge(problem);
  }

  read(file: "implementation" | "test"): Promise<string> {
    return readFile(join(this.session.root, this.layout[file]), "utf8");
  }

  async suite(source?: string): Promise<Suite> {
    return readSuite(source ?? (await this.read("test")), this.problem.signature.name);
  }

  /** The ids of the tests that must not be lost. A learner may rename or drop one, after being asked. */
  requiredTests(): string[] {
    const { start, cycles } = this.session.journal.state;
    return start.subject.kind === "coach" ? [] : (cycles.at(-1)?.required ?? []);
  }

  /** With `suite`, that text is run in place of the test file, which is left as it is. */
  async runTests(suite?: string): Promise<TestRun> {
    return reportRun(this.session, await this.run(suite));
  }

  /** The tests against the stub, with the real implementation left as it is. */
  runOnStub(suite?: string): Promise<TestRun> {
    return this.run(suite, { [this.layout.implementation]: stubOf(this.problem) });
  }

  async close(): Promise<void> {
    await Promise.all([this.vitest.close(), this.judge.close()]);
  }

  private run(suite: string | undefined, others: Record<string, string> = {}): Promise<TestRun> {
    const { settings, signal, journal } = this.session;
    const overrides = suite === undefined ? others : { ...others, [this.layout.test]: suite };
    const runTests = (): Promise<TestRun> =>
      this.vitest.run(this.layout.test, { timeoutMs: settings.limits.testSeconds * 1000, signal, overrides });
    // A learner may save at any moment, and nothing of theirs is ever undone.
    return journal.state.start.subject.kind === "coach" ? runTests() : watchedRun(this.session, () => true, runTests);
  }
}
