import type { Finding } from "../../../enforcer/gates/finding.ts";
import { countTests, describeCounts, describeRun } from "../../../enforcer/runners/summary.ts";
import { DRIVER_BLOCK, renderBlock } from "../../../roles/replies/blocks.ts";
import type { Handoff } from "../../../roles/replies/reply.ts";
import type { EventOf } from "../events.ts";
import { limitReached } from "../limits.ts";
import { rejection, unlessWorkKept } from "../rejection.ts";
import type { Session } from "../session.ts";
import { cycleNumber } from "../state.ts";
import { takeTurn } from "../turn.ts";
import { checkHandoff, stopIfBlocked, workKept } from "./claims.ts";
import type { NewTest, Pairing } from "./pairing.ts";
import { undoEdit } from "./undo.ts";

/** A test's RED. It has no handoff where it enters without a turn. */
export function redEvent(
  { confirming, cycleKind: kind, test, required, run }: NewTest,
  next: "red" | "done",
  handoff = "",
): EventOf<"red"> {
  return { type: "red", confirming, kind, test, required, evidence: describeRun(run), handoff, next };
}

async function lockTest({ journal }: Session, handoff: Handoff, verdict: NewTest): Promise<void> {
  const { confirming, test, run, lock = async (red) => journal.record(red) } = verdict;
  const block = renderBlock(DRIVER_BLOCK, {
    phase: confirming ? "CONFIRMING" : "RED",
    cycle: cycleNumber(journal.state),
    file: test.file,
    newTest: test.name,
    summary: handoff.summary,
    testOutput: `${confirming ? "PASS at once" : "FAIL"}: ${describeCounts(run)}`,
    nextStep: confirming ? "ready for next test" : "make it pass",
  });
  // What is said of a list would have the Navigator build for tests that are still to come.
  await lock(redEvent(verdict, handoff.next === "done" ? "done" : "red", verdict.isOneOfSeveral ? "" : block));
}

export function checkCycleLimit({ journal, settings }: Session): void {
  if (cycleNumber(journal.state) > settings.limits.cycles) throw limitReached(settings.limits, "cycles");
}

/** The Driver writes tests, of which one is locked, or asks for the completion check. */
export async function redStep(session: Session, pairing: Pairing): Promise<void> {
  const { journal } = session;
  const cycle = cycleNumber(journal.state);
  const instruction = `This is cycle ${cycle}. ${unlessWorkKept(journal.state, "driver", pairing.askForTests())}`;
  const turn = await takeTurn(session, pairing, { role: "driver", instruction, onDisk: true });
  const { handoff } = turn;
  const base = journal.state.base as string;
  const undo = (reason: string): Promise<void> => undoEdit(session, "driver", pairing.scope("tests"), base, reason);
  const reject = (findings: Finding[], rolledBack: boolean): void =>
    journal.record({ ...rejection("driver", findings, pairing.wording), rolledBack });

  if (handoff?.next === "blocked") await undo("the Driver is blocked");
  stopIfBlocked(session, "driver", handoff);
  const verdict = await pairing.judgeRed(base, handoff?.claims.test);
  const unfinished = handoff ? [] : checkHandoff(turn, { cycle, files: [] });
  if (verdict.kind === "refused") {
    await undo("not a valid RED test");
    return reject([...(turn.reachedLimit ? unfinished : []), ...verdict.findings], true);
  }
  if (verdict.kind === "no-test") {
    await undo("an edit that added no test");
    // A dispute from the Driver is about the reason for which DONE was refused, so it goes to the same check.
    if (handoff && (verdict.isEnough || handoff.next === "done" || handoff.next === "dispute")) {
      return journal.record({ type: "done-requested", disputes: handoff.next === "dispute" });
    }
    return reject([...unfinished, { code: "no-test", data: {} }], true);
  }
  // A Driver that expects a failure and gets a confirming test is corrected and not rejected: it spoke before the run.
  const untrue = countTests(verdict.run).failed > 0 ? "pass" : undefined;
  const named = verdict.isOneOfSeveral ? { files: [] } : { files: [verdict.test.file], newTest: verdict.test.name };
  const refuted = checkHandoff(turn, { cycle, ...named, untrue });
  if (!handoff || refuted.length > 0) return reject([...refuted, workKept(pairing, handoff)], false);
  checkCycleLimit(session);
  await lockTest(session, handoff, verdict);
}
