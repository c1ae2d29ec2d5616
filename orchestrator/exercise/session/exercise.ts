import { isDeepStrictEqual } from "node:util";
import { isConfined } from "../../../enforcer/confinement/setting.ts";
import { readIfThere } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { isGreen, testId } from "../../../enforcer/runners/summary.ts";
import { OwnedWorkspace } from "../../../enforcer/workspace/owned.ts";
import type { ExerciseTest, Language, Suite, TestTarget } from "../../../languages/language.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import type { AnyEvent } from "../../engine/events.ts";
import { type Run, type Session, workspaceOptions } from "../../engine/session.ts";
import { checkedRun, guardedRun, reportRun } from "../../engine/test-run.ts";
import type { Judge } from "../judge/judge.ts";
import { scaffoldOf } from "../judge/scaffold.ts";
import { shapeOf } from "../judge/shape.ts";
import { type Files, layoutOf } from "../problem/layout.ts";
import type { Problem } from "../problem/problem.ts";
import { correctionNotice } from "./corrected.ts";
import type { ExerciseEvent } from "./events.ts";
import { ownedPaths, sessionFiles } from "./files.ts";
import { type Processes, startProcesses } from "./processes.ts";
import type { ExerciseOptions } from "./start.ts";
import type { ExerciseState } from "./state.ts";

const MOST_SUITES_KEPT = 16;

/** Who writes the solution. A learner may save at any moment, and nothing of theirs is ever undone. */
export type Solver = "role" | "learner";

type OwningSession<ModeState extends ExerciseState, Own extends AnyEvent> = Session<ModeState, Own> & {
  workspace: OwnedWorkspace;
};

/** A problem's files in a session's workspace, with the processes that run them. */
export class Exercise<ModeState extends ExerciseState = ExerciseState, Own extends AnyEvent = ExerciseEvent> {
  readonly session: OwningSession<ModeState, Own>;
  readonly solver: Solver;
  readonly problem: Problem;
  readonly language: Language;
  readonly oracleLanguage: Language;
  readonly layout: Files;
  readonly scaffold: { implementation: string; test: string };
  readonly judge: Judge;
  /** The inputs that tests were seen to use, by the test's fingerprint. */
  readonly observed = new Map<string, unknown[][]>();
  private readonly processes: Processes;
  /** A cycle reads the same few texts many times. */
  private readonly suites = new Map<string, Suite>();
  private listOnStub: { suite: string; run: TestRun } | undefined;
  private lastGreen: { files: string[]; run: TestRun } | undefined;

  private constructor(session: OwningSession<ModeState, Own>, solver: Solver, processes: Processes) {
    this.session = session;
    this.solver = solver;
    this.problem = processes.problem;
    this.language = processes.language;
    this.oracleLanguage = processes.oracleLanguage;
    this.judge = processes.judge;
    this.processes = processes;
    this.layout = sessionFiles(session.journal.state);
    this.scaffold = scaffoldOf(this.problem, this.language);
  }

  static async open<ModeState extends ExerciseState, Own extends AnyEvent>(
    run: Run<ModeState, Own> & Pick<ExerciseOptions, "ahead">,
    solver: Solver,
  ): Promise<Exercise<ModeState, Own>> {
    const { problem, language: name } = run.journal.state;
    const language = await loadLanguage(name);
    const { dir } = sessionFiles(run.journal.state);
    const workspace = new OwnedWorkspace(await workspaceOptions(run, { within: dir, alwaysInclude: [`${dir}/*`] }), {
      paths: ownedPaths(run.journal.state),
      areRoles: solver === "role",
      lastCommit: () => run.journal.state.lastCommit,
    });
    const notice = await correctionNotice(run.journal.state, run.root);
    if (notice) run.journal.record({ type: "notice", text: notice });
    workspace.noteOwn(Object.values(scaffoldOf(problem, language)));
    // An unfinished session may hold another reading of the problem.
    const ahead = run.ahead?.language.name === name && isDeepStrictEqual(run.ahead.problem, problem) && run.ahead;
    return new Exercise({ ...run, workspace }, solver, ahead || (await startProcesses(run, problem, name)));
  }

  get state(): ModeState {
    return this.session.journal.state;
  }

  read(file: "implementation" | "test"): string {
    const text = readIfThere(this.session.root, this.layout[file]);
    if (text === undefined) throw new UserError(`${this.layout[file]} is missing.`, "Put it back, then resume.");
    return text;
  }

  suite(source = this.read("test")): Suite {
    const suite = this.suites.get(source) ?? this.readSuite(source);
    if (this.suites.size >= MOST_SUITES_KEPT) this.suites.clear();
    this.suites.set(source, suite);
    const tests = suite.tests.map((test) => ({ ...test, inputs: this.observed.get(test.fingerprint) ?? test.inputs }));
    return { ...suite, tests };
  }

  /** A call shows only a part of the input where a probe holds the rest, so there only a run can tell what is tested. */
  private readSuite(source: string): Suite {
    const suite = this.language.readTests(this.layout.test, source, this.problem.signature.name);
    if (!["guess", "bad-version"].includes(shapeOf(this.problem).style)) return suite;
    return { ...suite, tests: suite.tests.map((test) => ({ ...test, inputs: [], claims: [], isLiteral: false })) };
  }

  /** One test's text. Some languages have tests only inside a class, so it is read in the scaffold. */
  readTest(test: string): ExerciseTest | undefined {
    return this.suite(test).tests[0] ?? this.suite(this.language.addTest(this.scaffold.test, test)).tests[0];
  }

  /** False for a learner's test file that holds none, which a runner would report as an error. */
  hasTests(): boolean {
    const { tests, assertions, syntaxError } = this.suite();
    return tests.length > 0 || assertions > 0 || syntaxError !== undefined;
  }

  /** The open cycle's test in a suite. */
  openTest({ tests }: Suite = this.suite()): ExerciseTest | undefined {
    const test = this.state.cycle?.test;
    return test && tests.find(({ id }) => id === (test.id ?? testId(test)));
  }

  /** With `suite`, that text is run in place of the test file. A pair's files that were just green are not run again. */
  async runTests(suite?: string): Promise<TestRun> {
    await this.session.workspace.check();
    const filesNow = (): string[] => [suite ?? this.read("test"), this.read("implementation")];
    const files = filesNow();
    if (this.lastGreen && isDeepStrictEqual(this.lastGreen.files, files))
      return reportRun(this.session, this.lastGreen.run);
    const run = await this.run(suite);
    const isKept = this.solver === "role" && isGreen(run) && isDeepStrictEqual(files, filesNow());
    this.lastGreen = isKept ? { files, run } : undefined;
    return reportRun(this.session, run);
  }

  /** The tests against the stub, with the real implementation left as it is. */
  async runOnStub(suite: string): Promise<TestRun> {
    if (this.listOnStub?.suite === suite) return this.listOnStub.run;
    const run = await this.run(suite, { [this.layout.implementation]: this.scaffold.implementation });
    if (suite === this.state.list.draft) this.listOnStub = { suite, run };
    return run;
  }

  /** The two files, or these texts in their place. */
  target(test = this.read("test"), implementation = this.read("implementation")): TestTarget {
    return {
      implementation: { path: this.layout.implementation, source: implementation },
      test: { path: this.layout.test, source: test },
      run: (overlay) => this.run(undefined, overlay),
    };
  }

  async close(): Promise<void> {
    await this.processes.close();
  }

  private async run(suite: string | undefined, others: Record<string, string> = {}): Promise<TestRun> {
    const { session, processes } = this;
    const overlay = suite === undefined ? others : { ...others, [this.layout.test]: suite };
    const run = (): Promise<TestRun> => checkedRun(session, processes.runner, { overlay });
    if (this.solver === "learner" || isConfined(session.settings.confinement)) return run();
    const { readme, test, implementation, oracle } = this.layout;
    const locked = [readme, test, implementation, oracle, layoutOf(this.problem).oracle];
    return guardedRun(session, { isLocked: (path) => locked.includes(path) }, run);
  }
}
