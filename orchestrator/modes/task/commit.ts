import { unknownRunners } from "../../../enforcer/gates/commands.ts";
import { notPassing, without, withStatus } from "../../../enforcer/gates/compare.ts";
import { word } from "../../../enforcer/gates/finding.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import type { TestCase } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { Stop } from "../../engine/limits.ts";
import { commitCycle } from "../../engine/pair/commit.ts";
import { withdrawTest } from "../../engine/pair/dispute.ts";
import type { Pairing } from "../../engine/pair/pairing.ts";
import { rejection } from "../../engine/rejection.ts";
import type { Cycle } from "../../engine/state.ts";
import { commitMessage } from "./commit-message.ts";
import type { ConventionFinding, Conventions } from "./conventions.ts";
import { awaitsChange } from "./criteria.ts";
import { judgeTests } from "./green-gate.ts";
import { cycleRules } from "./kinds.ts";
import type { ProjectTests } from "./project-tests.ts";
import { currentCriterion } from "./state.ts";
import { docTestId, withChangedDocTests } from "./test-edits.ts";
import type { TaskFinding } from "./wording.ts";

/** The Navigator gets another turn. It cannot fix a fault in the tests, so the cycle is then withdrawn. */
async function sendBack(
  { session, state }: ProjectTests,
  pairing: Pairing,
  { findings, files, isInTests }: { findings: TaskFinding[]; files: string[]; isInTests: boolean },
): Promise<void> {
  const rejected = rejection("navigator", findings, pairing.wording);
  if (isInTests)
    await withdrawTest(session, pairing, { by: "runner", reason: word(findings, "role", pairing.wording) });
  session.journal.record({ type: "commit-refused", files }, ...(isInTests ? [] : [rejected]));
  if (state.reworks < session.settings.limits.retries) return;
  const cause = `The limit "retries" is reached: the commit was refused ${state.reworks + 1} times in a row.`;
  throw new Stop(`${cause} Last: ${rejected.cause}`, "retries");
}

/** A finding that names no file is the Navigator's. */
function liesInTests({ session, rules, state }: ProjectTests, { data: { files } }: ConventionFinding): boolean {
  const isTest = phaseLock(rules, "green");
  const navigators = session.workspace.work(state.redRun?.snapshot).map(({ path }) => path);
  const drivers = session.workspace
    .work()
    .flatMap(({ path }) => (isTest(path) || !navigators.includes(path) ? path : []));
  return files.length > 0 && files.every((path) => drivers.includes(path));
}

/** Of a table or a file that was touched, the cycle's own tests are those that it made pass, if it made any. */
function madeToPass(tests: ProjectTests, original: TestCase[], added: TestCase[]): string[] {
  const { redRun } = tests;
  const fixed = withStatus(redRun && tests.withoutOlderFailures(redRun), "failed");
  const passing = added.filter(({ status }) => status === "passed");
  const made = [...fixed, ...without(passing, original)];
  return [...new Set((made.length > 0 ? made : passing).map(testId))];
}

/** The checkers and the whole suite run once here, and that run is the next cycle's baseline. */
export async function commitStep(
  projectTests: ProjectTests,
  pairing: Pairing,
  conventions: Conventions,
): Promise<void> {
  const { session, state } = projectTests;
  const cycle = state.cycle as Cycle;
  if (cycle.kind && session.workspace.work().length === 0) return session.journal.record({ type: "criterion-met" });
  const faults = await conventions.check();
  if (faults.length > 0) {
    // A type error in a test may be the source's fault, so the Navigator tries first.
    const isInTests =
      cycle.confirming || (state.reworks > 0 && faults.every((fault) => liesInTests(projectTests, fault)));
    return sendBack(projectTests, pairing, { findings: faults, files: [], isInTests });
  }
  const { run, added, findings } = await judgeTests(projectTests, undefined);
  if (findings.length > 0) {
    const files = [...withStatus(run, "failed"), ...run.errors].flatMap(({ file }) => file || []);
    return sendBack(projectTests, pairing, { findings, files, isInTests: cycle.confirming });
  }

  const original = withStatus(projectTests.baseline([]), "passed");
  const { isDriven } = cycleRules(state);
  const named = isDriven ? madeToPass(projectTests, original, added) : [];
  const byExitCode = named.length === 0 && isDriven && unknownRunners(run).length > 0;
  const tests = byExitCode ? [testId(cycle.test)] : named;
  const criterion = currentCriterion(state);
  const docTests = withChangedDocTests(session.workspace.work()).map(docTestId);
  const changedTests = [...(state.redRun?.changedTests ?? []), ...docTests];
  const committed = await commitCycle(session, await commitMessage(projectTests, tests, changedTests));
  const isPartial =
    criterion && isDriven && (!state.isLastTest || (cycle.confirming && awaitsChange(criterion, state)));
  const retired = notPassing(original, run).map(testId);
  session.journal.record(
    { type: "covered", tests, confirming: cycle.confirming, byExitCode, isPartial, retired, changedTests },
    committed,
  );
}
