import { unknownRunners } from "../../../enforcer/gates/commands.ts";
import { notPassing, withStatus } from "../../../enforcer/gates/compare.ts";
import { word } from "../../../enforcer/gates/finding.ts";
import { ownName, testId } from "../../../enforcer/runners/summary.ts";
import { Stop } from "../../engine/limits.ts";
import { commitCycle } from "../../engine/pair/commit.ts";
import { withdrawTest } from "../../engine/pair/dispute.ts";
import type { Pairing } from "../../engine/pair/pairing.ts";
import { rejection } from "../../engine/rejection.ts";
import type { Cycle } from "../../engine/state.ts";
import { awaitsChange } from "./criteria.ts";
import { type GreenVerdict, judgeTests } from "./green-gate.ts";
import { cycleRules } from "./kinds.ts";
import type { ProjectTests } from "./project-tests.ts";
import { headline } from "./request.ts";
import { currentCriterion, type TaskState } from "./state.ts";

function bodyOf(state: TaskState, tests: string[]): string {
  const { confirming, number } = state.cycle as Cycle;
  const criterion = currentCriterion(state);
  const place = `${criterion ? `Step ${criterion.step.number}` : "Review"}, cycle ${number} (${confirming ? "Confirming" : "Green"})`;
  const changed = state.redRun?.changedTests ?? [];
  return [
    place,
    ...(criterion ? [`Criterion: ${criterion.text}`] : []),
    ...tests.filter((id) => !changed.includes(id)).map((id) => `Test: ${id}`),
    ...changed.map((id) => `Changed test: ${id}`),
  ].join("\n");
}

/** A confirming cycle has no code, so a fault in it is the test's. */
async function sendBack(
  { session, state }: ProjectTests,
  pairing: Pairing,
  { run, findings }: GreenVerdict,
): Promise<void> {
  const rejected = rejection("navigator", findings, pairing.wording);
  const files = [...withStatus(run, "failed"), ...run.errors].flatMap(({ file }) => file || []);
  session.journal.record({ type: "commit-refused", files }, ...(state.cycle?.confirming ? [] : [rejected]));
  if (state.cycle?.confirming) {
    await withdrawTest(session, pairing, { by: "runner", reason: word(findings, "role", pairing.wording) });
  }
  if (state.reworks < session.settings.limits.retries) return;
  const cause = `The limit "retries" is reached: the commit was refused ${state.reworks + 1} times in a row.`;
  throw new Stop(`${cause} Last: ${rejected.cause}`, "retries");
}

/** The whole suite runs once here, and that run is the next cycle's baseline. */
export async function commitStep(projectTests: ProjectTests, pairing: Pairing): Promise<void> {
  const verdict = await judgeTests(projectTests, undefined);
  if (verdict.findings.length > 0) return sendBack(projectTests, pairing, verdict);

  const { session, state } = projectTests;
  const cycle = state.cycle as Cycle;
  const { run, added } = verdict;
  const fixed = withStatus(projectTests.withoutOlderFailures(projectTests.redRun ?? run), "failed");
  const named = [...new Set([...fixed, ...added.filter(({ status }) => status === "passed")].map(testId))];
  const byExitCode = named.length === 0 && !cycle.kind && unknownRunners(run).length > 0;
  const tests = byExitCode ? [testId(cycle.test)] : named;
  const criterion = currentCriterion(state);
  const committed = await commitCycle(session, {
    subject: `${cycle.confirming ? "test" : "feat"}: ${headline(criterion?.text ?? ownName(cycle.test.name), 66)}`,
    body: bodyOf(state, tests),
    shown: session.workspace.work().map(({ path }) => path),
  });
  const isPartial =
    criterion && cycleRules(state).isDriven && (!state.isLastTest || awaitsChange(criterion, [...state.cycles, cycle]));
  const retired = notPassing(withStatus(projectTests.baseline([]), "passed"), run).map(testId);
  session.journal.record(
    { type: "covered", tests, confirming: cycle.confirming, byExitCode, isPartial, retired },
    committed,
  );
}
