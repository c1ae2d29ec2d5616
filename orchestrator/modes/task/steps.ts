import { UserError } from "../../../enforcer/errors.ts";
import { failedCommands, outputOf, textsOf, unknownRunners } from "../../../enforcer/gates/commands.ts";
import { withStatus } from "../../../enforcer/gates/compare.ts";
import { word } from "../../../enforcer/gates/finding.ts";
import { exitCodeOnly } from "../../../enforcer/gates/remarks.ts";
import { GATE_WORDING, quoted } from "../../../enforcer/gates/wording.ts";
import { enterBranch } from "../../../enforcer/git/repository.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { SharedWorkspace } from "../../../enforcer/workspace/shared.ts";
import type { Work } from "../../engine/mode.ts";
import type { Pairing } from "../../engine/pair/pairing.ts";
import { checkCycleLimit, redEvent, redStep } from "../../engine/pair/red.ts";
import { pairSteps } from "../../engine/pair/steps.ts";
import { type Run, workspaceOptions } from "../../engine/session.ts";
import { Bounds } from "./bounds.ts";
import { tryCheckout } from "./checkout.ts";
import { commitStep } from "./commit.ts";
import { Conventions } from "./conventions.ts";
import { chooseCriterion, closeCriterion } from "./criteria.ts";
import { journalEditLog } from "./edit-log.ts";
import type { TaskEvent } from "./events.ts";
import { pairingOf } from "./pairing.ts";
import { planStep } from "./planning.ts";
import { taskRules, watchedGlobs } from "./project.ts";
import { ProjectTests } from "./project-tests.ts";
import { withoutEdits } from "./red-gate.ts";
import { reviewStep } from "./review.ts";
import { scopeOf } from "./scopes.ts";
import type { Criterion, TaskState } from "./state.ts";
import { wrapUp } from "./wrap-up.ts";

/** The baseline run comes first, so that tests which cannot run leave no branch behind. */
async function prepare(tests: ProjectTests, conventions: Conventions): Promise<void> {
  const { root, journal, signal } = tests.session;
  const { run } = await tests.current();
  const failing = unknownRunners(run).filter(({ exitCode }) => exitCode !== 0);
  if (failing.length > 0) {
    throw new UserError(
      `${quoted(textsOf(failing))} fails already and gives no per-test results, so a new failure could not be told from it.`,
      `Fix it, or have it write a JUnit XML report.\n\n${outputOf(failing)}`,
    );
  }
  await conventions.survey();
  await enterBranch(root, journal.state.start.branch, signal);
  const olderFailures = [
    ...withStatus(run, "failed").map(testId),
    ...run.errors.map(({ file }) => file || "an unhandled error"),
    ...textsOf(failedCommands(run)),
  ];
  const weakerGate = word(exitCodeOnly({ run }), "log", GATE_WORDING) || undefined;
  journal.record({ type: "prepared" }, { type: "surveyed", olderFailures, weakerGate });
}

/** A chore has work for the Driver only among the tests. */
function needsDriver({ rules }: ProjectTests, { kind, step }: Criterion): boolean {
  return kind !== "chore" || step.files.some(scopeOf(rules, "tests").allows);
}

/** Opens a cycle for the first criterion that is not met. After the last come the review and the fresh checkout. */
async function nextCycle(tests: ProjectTests, pairing: Pairing): Promise<void> {
  const { session } = tests;
  const criterion = await chooseCriterion(tests);
  if (criterion && needsDriver(tests, criterion)) return redStep(session, pairing);
  if (criterion) {
    checkCycleLimit(session);
    const cycle = withoutEdits(tests);
    return cycle.lock(redEvent(cycle, "red"));
  }
  if (tests.state.review === undefined) return reviewStep(tests, pairing);
  await tryCheckout(tests);
  session.journal.record({ type: "done" });
}

/** A plan, built in the user's own repository: one or more cycles for each acceptance criterion. */
export async function openTask(run: Run<TaskState, TaskEvent>): Promise<Work> {
  const { journal } = run;
  const rules = taskRules(run);
  const workspace = new SharedWorkspace(
    await workspaceOptions(run, { alwaysInclude: watchedGlobs(rules) }),
    journalEditLog(journal),
  );
  const session = { ...run, workspace };
  const bounds = new Bounds(session, rules);
  await bounds.settle();
  const tests = new ProjectTests(session, rules, bounds);
  const conventions = new Conventions(session, rules, bounds);
  const pairing = pairingOf(tests, conventions);
  return {
    workspace,
    steps: {
      ...pairSteps(session, pairing),
      prepare: () => (journal.state.planning ? planStep(session, pairing) : prepare(tests, conventions)),
      red: () => nextCycle(tests, pairing),
      commit: () => commitStep(tests, pairing, conventions),
      done: () => closeCriterion(tests),
      "wrap-up": () => wrapUp(session),
    },
    isReady: () => journal.state.prepared,
    close: () => tests.runner.close().finally(() => bounds.close()),
  };
}
