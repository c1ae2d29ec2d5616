import { readIfThere } from "../../../enforcer/disk.ts";
import { HANDOFF_FORMS } from "../../../roles/replies/reply.ts";
import { limitReached } from "../limits.ts";
import { rejection } from "../rejection.ts";
import type { Session } from "../session.ts";
import type { Cycle } from "../state.ts";
import { takeTurn } from "../turn.ts";
import type { Pairing, Ruling } from "./pairing.ts";
import { undoEdit } from "./undo.ts";

/** Takes back the open cycle: its test, and the code that was written for it. */
export async function withdrawTest(
  session: Session,
  pairing: Pairing,
  ruling: Omit<Ruling, "withdrawn">,
): Promise<void> {
  const { journal, workspace } = session;
  const [base, reason] = [journal.state.base as string, "a withdrawn test"];
  const kept = pairing.testsToKeep?.();
  if (kept) await undoEdit(session, "navigator", pairing.scope("implementation"), kept, reason);
  else {
    await undoEdit(session, "driver", pairing.scope("tests"), base, reason);
    await workspace.rollBack(base, pairing.scope("implementation").allows, reason);
  }
  journal.record({ type: "ruled", withdrawn: true, ...ruling });
}

/** The Driver's own verdict on its test. Its writes stay drafts here, so that a locked test cannot change unseen. */
async function driverReview(
  session: Session,
  pairing: Pairing,
  { kind, test, disputes }: Cycle,
): Promise<Ruling | undefined> {
  const instruction = kind
    ? `The Navigator objects to the tests as they are: ${disputes.at(-1)}\nKeep them so, or withdraw this cycle in order to change them.`
    : `The Navigator disputes your test "${test.name}": ${disputes.at(-1)}\nWork the expected value out again from the task, and keep the test or withdraw it. To rewrite it is to withdraw it.`;
  const { handoff, drafts } = await takeTurn(session, pairing, {
    role: "driver",
    instruction,
    form: HANDOFF_FORMS.ruling,
  });
  if (handoff?.next === "keep" || handoff?.next === "withdraw") {
    return { withdrawn: handoff.next === "withdraw", by: "driver", reason: handoff.reason ?? "the Driver says so." };
  }

  // A Driver that answers by rewriting a test has given up the disputed one.
  if (Object.entries(drafts).some(([path, text]) => text !== readIfThere(session.root, path))) {
    const reason = `the Driver chose to rewrite it, after this objection: ${disputes.at(-1)}`;
    return { withdrawn: true, by: "driver", reason };
  }
  session.journal.record(rejection("driver", [{ code: "no-ruling", data: {} }]));
  return undefined;
}

export async function disputeStep(session: Session, pairing: Pairing): Promise<void> {
  const { journal, settings } = session;
  if (journal.state.disputes > settings.limits.disputes) throw limitReached(settings.limits, "disputes");
  const ruling = (await pairing.rule?.()) ?? (await driverReview(session, pairing, journal.state.cycle as Cycle));
  if (ruling?.withdrawn) await withdrawTest(session, pairing, ruling);
  else if (ruling) journal.record({ type: "ruled", ...ruling });
}
