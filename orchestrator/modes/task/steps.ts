import { UserError } from "../../../enforcer/errors.ts";
import { failedCommands, outputOf, textsOf, unknownRunners } from "../../../enforcer/gates/commands.ts";
import { withStatus } from "../../../enforcer/gates/compare.ts";
import { word } from "../../../enforcer/gates/finding.ts";
import { exitCodeOnly } from "../../../enforcer/gates/remarks.ts";
import { GATE_WORDING, quoted } from "../../../enforcer/gates/wording.ts";
import { enterBranch } from "../../../enforcer/git/repository.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { SharedWorkspace } from "../../../enforcer/workspace/shared.ts";
import type { Work } from "../../engine/mode.ts";
import { commitCycle } from "../../engine/pair/commit.ts";
import { pairSteps } from "../../engine/pair/steps.ts";
import { backToDriver } from "../../engine/rejection.ts";
import { type Run, wantsPullRequest, workspaceOptions } from "../../engine/session.ts";
import type { Cycle } from "../../engine/state.ts";
import { clearArchive } from "./archive.ts";
import { Bounds, type TaskSession } from "./bounds.ts";
import { briefFor, taskOf } from "./brief.ts";
import { TASK_WORDING, type TaskFinding } from "./checks.ts";
import { journalEditLog } from "./edit-log.ts";
import type { TaskEvent } from "./events.ts";
import { judgeRed, judgeTaskGreen } from "./gates.ts";
import { projectRules, scopeOf, watchedGlobs } from "./project.ts";
import { ProjectTests } from "./project-tests.ts";
import { headline } from "./request.ts";
import { TaskShell } from "./shell.ts";
import { type Criterion, currentCriterion, type TaskState } from "./state.ts";

/** The baseline run comes first, so that tests which cannot run leave no branch behind. */
async function prepare(tests: ProjectTests): Promise<void> {
  const { root, journal, signal } = tests.session;
  const { run } = await tests.current();
  const failing = unknownRunners(run).filter(({ exitCode }) => exitCode !== 0);
  if (failing.length > 0) {
    throw new UserError(
      `${quoted(textsOf(failing))} fails already and gives no per-test results, so a new failure could not be told from it.`,
      `Fix it, or have it write a JUnit XML report.\n\n${outputOf(failing)}`,
    );
  }
  await enterBranch(root, journal.state.start.branch, signal);
  const olderFailures = [
    ...withStatus(run, "failed").map(testId),
    ...run.errors.map(({ file }) => file || "an unhandled error"),
    ...textsOf(failedCommands(run)),
  ];
  const weakerGate = word(exitCodeOnly({ run }), "log", GATE_WORDING) || undefined;
  journal.record({ type: "prepared" }, { type: "surveyed", olderFailures, weakerGate });
}

function firstUnmet(criteria: Criterion[], run: TestRun): number | undefined {
  const passed = new Set(withStatus(run, "passed").map(testId));
  const exitsCleanly = unknownRunners(run).every(({ exitCode }) => exitCode === 0);
  const index = criteria.findIndex(
    ({ proof }) => !proof || !(proof.byExitCode ? exitsCleanly : proof.tests.every((id) => passed.has(id))),
  );
  return index < 0 ? undefined : index;
}

/** Between cycles, takes in what the user has changed, and finds the first criterion without a passing test. */
async function chooseCriterion(tests: ProjectTests): Promise<Criterion | undefined> {
  const { journal, workspace } = tests.session;
  const { baseline, criteria, ended } = tests.state;
  const isUnderWay = ended !== undefined || workspace.work().length > 0;
  if (!baseline || (!isUnderWay && baseline.snapshot !== (await workspace.store.take()))) {
    const { run, snapshot } = await tests.current();
    journal.record({ type: "baseline", run: tests.save(run), snapshot, criterion: firstUnmet(criteria, run) });
  }
  return currentCriterion(tests.state);
}

async function doneStep(tests: ProjectTests): Promise<void> {
  const { journal } = tests.session;
  const unmet = await chooseCriterion(tests);
  if (!unmet) return journal.record({ type: "done" });
  const finding: TaskFinding = {
    code: "criterion-unmet",
    data: { step: unmet.step.number, criterion: headline(unmet.text, 300) },
  };
  journal.record(...backToDriver(journal.state, [finding], "role", TASK_WORDING));
}

async function commitCriterion(projectTests: ProjectTests): Promise<void> {
  const { session, state } = projectTests;
  const { confirming, test, number } = state.cycle as Cycle;
  const { step, text } = currentCriterion(state) as Criterion;
  const { run } = await projectTests.current();
  const named = projectTests.added(run).map(testId);
  const tests = named.length > 0 ? named : [testId(test)];
  const byExitCode = named.length === 0 && unknownRunners(run).length > 0;
  const place = `Step ${step.number}, cycle ${number} (${confirming ? "Confirming" : "Green"})`;
  const committed = await commitCycle(session, {
    subject: `${confirming ? "test" : "feat"}: ${headline(text, 66)}`,
    body: [place, `Criterion: ${text}`, ...tests.map((id) => `Test: ${id}`)].join("\n"),
    shown: session.workspace.work().map(({ path }) => path),
  });
  session.journal.record({ type: "covered", tests, confirming, byExitCode }, committed);
}

async function finish(session: TaskSession): Promise<void> {
  const notes = wantsPullRequest(session)
    ? ["A task opens no pull request. Push its branch when you have read it."]
    : undefined;
  session.journal.record({ type: "solved", notes });
  clearArchive(session.journal);
}

/** A plan, built in the user's own repository: one cycle for each acceptance criterion. */
export async function openTask(run: Run<TaskState, TaskEvent>): Promise<Work> {
  const { journal } = run;
  const rules = projectRules(run.root);
  const workspace = new SharedWorkspace(
    await workspaceOptions(run, { alwaysInclude: watchedGlobs(rules) }),
    journalEditLog(journal),
  );
  const session = { ...run, workspace };
  const bounds = new Bounds(session);
  await bounds.settle();
  const tests = new ProjectTests(session, rules, bounds);
  const shell = new TaskShell(session, rules, bounds);
  // A plan has no examples and no oracle, so there is no `rule`: every dispute goes to the Driver.
  const pair = pairSteps(session, {
    wording: TASK_WORDING,
    task: taskOf(tests),
    askForTests: () =>
      "Add one test for this cycle's criterion, in the style of the project's tests. It may import a module that is yet to be written.",
    askToFinish: () => "It is the criterion's only test, so the code must meet the criterion for other inputs too.",
    brief: (role) => briefFor(tests, role),
    scope: (writes) => scopeOf(rules, writes),
    mayRead: () => true,
    shell: (card, call, mayWrite) => shell.run(card, call, mayWrite),
    runTests: async () => tests.withoutOlderFailures((await tests.run()).run),
    judgeRed: (_base, claimed) => judgeRed(tests, claimed),
    judgeGreen: () => judgeTaskGreen(tests),
  });
  return {
    workspace,
    steps: {
      ...pair,
      prepare: () => prepare(tests),
      red: async () => ((await chooseCriterion(tests)) ? pair.red() : journal.record({ type: "done" })),
      commit: () => commitCriterion(tests),
      done: () => doneStep(tests),
      "wrap-up": () => finish(session),
    },
    isReady: () => journal.state.prepared,
    close: () => tests.runner.close().finally(() => bounds.close()),
  };
}
