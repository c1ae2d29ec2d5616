import type { Finding } from "../../../enforcer/gates/finding.ts";
import { countTests, describeCounts, describeRun } from "../../../enforcer/runners/summary.ts";
import { DRIVER_BLOCK, renderBlock } from "../../../roles/replies/blocks.ts";
import { type Handoff, nextStepOf } from "../../../roles/replies/reply.ts";
import { limitReached } from "../limits.ts";
import { rejection } from "../rejection.ts";
import type { Session } from "../session.ts";
import { cycleNumber } from "../state.ts";
import { takeTurn } from "../turn.ts";
import { checkHandoff, stopIfBlocked } from "./claims.ts";
import type { NewTest, Pairing } from "./pairing.ts";

function lockTest({ journal }: Session, handoff: Handoff, { confirming, test, required, run }: NewTest): void {
  const block = renderBlock(DRIVER_BLOCK, {
    phase: confirming ? "CONFIRMING" : "RED",
    cycle: cycleNumber(journal.state),
    file: test.file,
    newTest: test.name,
    summary: handoff.summary,
    testOutput: `${confirming ? "PASS at once" : "FAIL"}: ${describeCounts(run)}`,
    ownership: "N/A",
    nextStep: nextStepOf(handoff, confirming ? "ready for next test" : "make it pass"),
  });
  const next = handoff.next === "done" ? "done" : "red";
  journal.record({ type: "red", confirming, test, required, evidence: describeRun(run), handoff: block, next });
}

/** The Driver adds one test, or asks for the completion check. */
export async function redStep(session: Session, pairing: Pairing): Promise<void> {
  const { journal, settings, workspace } = session;
  const cycle = cycleNumber(journal.state);
  const instruction = `This is cycle ${cycle}. Add exactly one new test.`;
  const turn = await takeTurn(session, pairing, { role: "driver", instruction, onDisk: true });
  const { handoff } = turn;
  const base = journal.state.base as string;
  const undoEdit = (reason: string): Promise<void> => workspace.rollBack(base, pairing.scope("tests").allows, reason);
  const reject = (findings: Finding[], rolledBack: boolean): void =>
    journal.record({ ...rejection("driver", findings, pairing.wording), rolledBack });

  if (handoff?.next === "blocked") await undoEdit("the Driver is blocked");
  stopIfBlocked(session, "driver", handoff);
  const verdict = await pairing.judgeRed(base, handoff?.claims.test);
  if (verdict.kind === "refused") {
    await undoEdit("not a valid RED test");
    return reject([...verdict.findings, { code: "edit-undone", data: {} }], true);
  }
  if (verdict.kind === "no-test") {
    await undoEdit("an edit that added no test");
    // A dispute from the Driver is about the reason for which DONE was refused, so it goes to the same check.
    if (handoff?.next === "done" || handoff?.next === "dispute") {
      return journal.record({ type: "done-requested", disputes: handoff.next === "dispute" });
    }
    return reject([...(handoff ? [] : checkHandoff(turn, { cycle, files: [] })), { code: "no-test", data: {} }], true);
  }
  // A Driver that expects a failure and gets a confirming test is corrected and not rejected: it spoke before the run.
  const untrue = countTests(verdict.run).failed > 0 ? "pass" : undefined;
  const refuted = checkHandoff(turn, { cycle, files: [verdict.test.file], newTest: verdict.test.name, untrue });
  if (!handoff || refuted.length > 0) return reject([...refuted, { code: "work-kept", data: {} }], false);
  if (cycle > settings.limits.cycles) throw limitReached(settings.limits, "cycles");
  lockTest(session, handoff, verdict);
}
