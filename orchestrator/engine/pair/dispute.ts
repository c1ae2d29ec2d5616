import { DRIVER_BLOCK, parseHandoff } from "../../../roles/replies/blocks.ts";
import type { EventOf } from "../events.ts";
import { limitReached } from "../limits.ts";
import type { Session, Task } from "../session.ts";
import type { Cycle } from "../state.ts";
import { rollBack } from "../tree.ts";
import { takeTurn } from "../turn.ts";

type Ruling = Omit<EventOf<"ruled">, "type">;

/** Takes back the open cycle: its test, and the code that was written for it. */
export async function withdrawTest(session: Session, task: Task, ruling: Omit<Ruling, "withdrawn">): Promise<void> {
  const scopes = [task.scope("tests"), task.scope("implementation")];
  const inCycle = (path: string): boolean => scopes.some((scope) => scope.allows(path));
  await rollBack(session, session.journal.state.base as string, inCycle, "a withdrawn test");
  session.journal.record({ type: "ruled", withdrawn: true, ...ruling });
}

/** The Driver's own verdict on its test. Its writes stay drafts here, so that a locked test cannot change unseen. */
async function driverReview(session: Session, task: Task, { test, disputes }: Cycle): Promise<Ruling | undefined> {
  const instruction = [
    `The Navigator disputes your test "${test.name}": ${disputes.at(-1)}`,
    "Change no file. Work the expected value out again from the task.",
    "As the next step, give `KEEP — reason` or `WITHDRAW — reason`.",
  ].join("\n");
  const turn = await takeTurn(session, task, { role: "driver", instruction });
  const nextStep = parseHandoff(DRIVER_BLOCK, turn.text).handoff?.nextStep ?? "";
  const [, word, reason] = /^\W*(keep|withdraw)\w*\W*(.*)$/is.exec(nextStep) ?? [];
  if (word)
    return { withdrawn: word.toLowerCase() === "withdraw", by: "driver", reason: reason || "the Driver says so." };

  // A Driver that answers by rewriting the disputed test has given it up.
  const rewritten = turn.drafts[test.file];
  if (rewritten !== undefined && rewritten !== (await session.store.read(await session.store.take(), test.file))) {
    return {
      withdrawn: true,
      by: "driver",
      reason: `the Driver chose to rewrite it, after this objection: ${disputes.at(-1)}`,
    };
  }
  const fault = "Your HANDOFF gives neither KEEP nor WITHDRAW as the next step.";
  session.journal.record({ type: "rejected", role: "driver", fault });
  return undefined;
}

export async function disputeStep(session: Session, task: Task): Promise<void> {
  const { journal, settings } = session;
  if (journal.state.disputes > settings.limits.disputes) throw limitReached(settings.limits, "disputes");
  const ruling = (await task.rule()) ?? (await driverReview(session, task, journal.state.cycle as Cycle));
  if (ruling?.withdrawn) await withdrawTest(session, task, ruling);
  else if (ruling) journal.record({ type: "ruled", ...ruling });
}
