import { UserError } from "../../../enforcer/errors.ts";
import { namesOf, outputOf, unknownRunners, weakerGateNote } from "../../../enforcer/gates/commands.ts";
import { withStatus } from "../../../enforcer/gates/compare.ts";
import { commitOwnEdits } from "../../../enforcer/git/commit.ts";
import { enterBranch } from "../../../enforcer/git/repository.ts";
import type { Rules } from "../../../enforcer/rules/rules.ts";
import type { ProjectRun } from "../../../enforcer/runners/project/run.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { openEdits } from "../../../enforcer/workspace/shared.ts";
import type { Plan } from "../../../roles/plan/plan.ts";
import { redStep } from "../../engine/pair/red.ts";
import type { Session, Task } from "../../engine/session.ts";
import type { Cycle } from "../../engine/state.ts";
import { clearArchive } from "./archive.ts";
import { briefFor } from "./brief.ts";
import { failuresOf, greenFault, judgeRed, ownTests } from "./gates.ts";
import { scopeOf } from "./project.ts";
import { Suite } from "./project-tests.ts";
import { headline } from "./request.ts";
import { projectHands } from "./shell.ts";
import { type Criterion, currentCriterion } from "./state.ts";

/** The baseline run comes first, so that tests which cannot run leave no branch behind. */
async function prepare(suite: Suite): Promise<void> {
  const { root, journal } = suite.session;
  const { run } = await suite.current();
  const failing = unknownRunners(run).filter(({ exitCode }) => exitCode !== 0);
  if (failing.length > 0) {
    throw new UserError(
      `${namesOf(failing)} fails already and gives no per-test results, so a new failure could not be told from it.`,
      `Mend it, or have it write a JUnit XML report.\n\n${outputOf(failing)}`,
    );
  }
  await enterBranch(root, journal.state.start.branch);
  const survey = { olderFailures: failuresOf(run), weakerGate: weakerGateNote(run) };
  journal.record({ type: "prepared" }, { type: "surveyed", ...survey });
}

function firstUnmet(criteria: Criterion[], run: ProjectRun): number | undefined {
  const passed = new Set(withStatus(run, "passed").map(testId));
  const exitsCleanly = unknownRunners(run).every(({ exitCode }) => exitCode === 0);
  const index = criteria.findIndex(
    ({ proof }) => !proof || !(proof.byExitCode ? exitsCleanly : proof.tests.every((id) => passed.has(id))),
  );
  return index < 0 ? undefined : index;
}

/** Between cycles, takes in what the user has changed, and finds the first criterion without a passing test. */
async function chooseCriterion(suite: Suite): Promise<Criterion | undefined> {
  const { journal, store } = suite.session;
  const { baseline, criteria } = suite.state;
  const isUnderWay = journal.state.ended !== undefined || openEdits(journal).length > 0;
  if (!baseline || (!isUnderWay && baseline.snapshot !== (await store.take()))) {
    const { run, snapshot } = await suite.current();
    journal.record({ type: "baseline", run: suite.save(run), snapshot, criterion: firstUnmet(criteria, run) });
  }
  return currentCriterion(suite.state);
}

async function checkDone(suite: Suite): Promise<void> {
  const { journal } = suite.session;
  const unmet = await chooseCriterion(suite);
  if (!unmet) return journal.record({ type: "done" });
  const fault = `Step ${unmet.step.number} has no passing test for: ${headline(unmet.text, 300)}`;
  // A Driver that keeps answering DONE must reach the limit on retries.
  const rejected = journal.state.ended ? [{ type: "rejected", role: "driver", fault } as const] : [];
  journal.record(...rejected, { type: "done-refused", unmet: [fault], owner: "driver" });
}

async function commitCycle(suite: Suite): Promise<void> {
  const { journal } = suite.session;
  const { confirming, test, number } = journal.state.cycle as Cycle;
  const { step, text } = currentCriterion(suite.state) as Criterion;
  const { run } = await suite.current();
  const named = ownTests(suite, run).map(testId);
  const tests = named.length > 0 ? named : [testId(test)];
  const byExitCode = named.length === 0 && unknownRunners(run).length > 0;
  const subject = `${confirming ? "test" : "feat"}: ${headline(text, 66)}`;
  const body = `Step ${step.number}, cycle ${number} (${confirming ? "Confirming" : "Green"})`;
  const message = [subject, "", body, `Criterion: ${text}`, ...tests.map((id) => `Test: ${id}`)].join("\n");
  const commit = await commitOwnEdits(suite.session, message);
  journal.record({ type: "covered", tests, confirming, byExitCode }, { type: "committed", commit, subject });
}

/** A plan, built in the user's own repository: one cycle for each acceptance criterion. */
export function planTask(session: Session, plan: Plan, rules: Rules): Task {
  const { journal } = session;
  const suite = new Suite(session, rules);
  const task: Task = {
    steps: {
      red: async () => ((await chooseCriterion(suite)) ? redStep(session, task) : journal.record({ type: "done" })),
      commit: () => commitCycle(suite),
    },
    brief: (role) => briefFor(suite, plan, role),
    scope: (writes) => scopeOf(rules, writes),
    mayRead: () => true,
    hands: projectHands(session, rules),
    runTests: async () => suite.withoutOlderFailures((await suite.run()).run),
    prepare: () => prepare(suite),
    judgeRed: () => judgeRed(suite),
    greenFault: (run) => greenFault(suite, suite.whole(run)),
    // A plan has no examples and no oracle, so every dispute goes to the Driver.
    rule: async () => undefined,
    ownPaths: async () => openEdits(journal).map(({ path }) => path),
    checkDone: () => checkDone(suite),
    async wrapUp() {
      const notes = session.finish.pullRequest
        ? ["A task opens no pull request. Push its branch when you have read it."]
        : undefined;
      journal.record({ type: "solved", notes });
      clearArchive(journal);
    },
    close: async () => {},
  };
  return task;
}
