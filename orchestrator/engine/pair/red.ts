import { describeRun } from "../../../enforcer/runners/summary.ts";
import {
  DRIVER_BLOCK,
  type DriverHandoff,
  parseHandoff,
  renderHandoff,
  requestOf,
} from "../../../roles/replies/blocks.ts";
import { limitReached } from "../limits.ts";
import type { RedVerdict, Session, Task } from "../session.ts";
import { cycleNumber } from "../state.ts";
import { rollBack } from "../tree.ts";
import { takeTurn } from "../turn.ts";
import { refuteDriver } from "./claims.ts";

type NewTest = Extract<RedVerdict, { kind: "test" }>;

const KEPT = "Your test is kept: add no other, and send only a correct HANDOFF block.";

function reject(session: Session, fault: string, rolledBack = false): void {
  session.journal.record({ type: "rejected", role: "driver", fault, rolledBack });
}

function lockTest(session: Session, handoff: DriverHandoff, { confirming, test, required, run }: NewTest): void {
  const evidence = describeRun(run);
  const done = requestOf(handoff).kind === "done";
  const completed: DriverHandoff = {
    ...handoff,
    phase: confirming ? "CONFIRMING" : "RED",
    cycle: cycleNumber(session.journal.state),
    testFile: test.file,
    newTest: test.name,
    testOutput: `${confirming ? "PASS at once" : "FAIL"}: ${evidence.split("\n")[0]}`,
    ownership: "N/A",
    contribution: "none",
    nextStep: confirming && !done ? "ready for next test" : handoff.nextStep,
  };
  const rendered = renderHandoff(DRIVER_BLOCK, completed);
  const next = done ? "done" : "red";
  session.journal.record({ type: "red", confirming, test, required, evidence, handoff: rendered, next });
}

/** The Driver adds one test, or asks for the completion check. */
export async function redStep(session: Session, task: Task): Promise<void> {
  const { journal, settings } = session;
  const cycle = cycleNumber(journal.state);
  const instruction = `This is cycle ${cycle}. Add exactly one new test.`;
  const turn = await takeTurn(session, task, { role: "driver", instruction, onDisk: true });
  const base = journal.state.base as string;
  const undoEdit = (reason: string): Promise<void> => rollBack(session, base, task.scope("tests").allows, reason);

  const verdict = await task.judgeRed(base);
  if (verdict.kind === "fault") {
    await undoEdit("not a valid RED test");
    const fault = `${verdict.fault}\n\nYour edit was undone.`;
    return journal.record({
      type: "rejected",
      role: "driver",
      fault,
      rolledBack: true,
      questioned: verdict.questioned,
    });
  }
  const { handoff, fault } = parseHandoff(DRIVER_BLOCK, turn.text);
  if (verdict.kind === "no-test") {
    await undoEdit("an edit that added no test");
    // A dispute from the Driver is about the reason for which DONE was refused, so it goes to the same check.
    if (handoff && ["done", "dispute"].includes(requestOf(handoff).kind))
      return journal.record({ type: "done-requested" });
    return reject(session, `You added no test. ${fault ?? "Add one, or give DONE as the next step."}`, true);
  }
  if (!handoff) return reject(session, `${fault} ${KEPT}`);
  const seen = { cycle, files: [verdict.test.file], run: verdict.run, newTest: verdict.test.name };
  const refutation = refuteDriver(handoff, seen);
  if (refutation) return reject(session, `${refutation} ${KEPT}`);
  if (cycle > settings.limits.cycles) throw limitReached(settings.limits, "cycles");
  lockTest(session, handoff, verdict);
}
