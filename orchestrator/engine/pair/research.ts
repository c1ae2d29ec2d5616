import type { Briefing } from "../briefing.ts";
import type { Session } from "../session.ts";
import { takeTurn } from "../turn.ts";

const MAX_FINDINGS_CHARACTERS = 4000;

export async function researchStep(session: Session, briefing: Briefing): Promise<void> {
  const question = session.journal.state.question ?? "";
  const { prose, reachedLimit } = await takeTurn(session, briefing, {
    role: "researcher",
    instruction: `Answer this: ${question}`,
  });
  const nothing = reachedLimit
    ? `reached the limit "requestsPerTurn" (${reachedLimit}) with no answer`
    : "found nothing";
  const findings = prose.slice(0, MAX_FINDINGS_CHARACTERS) || `The Researcher ${nothing}.`;
  session.journal.record({ type: "researched", question, findings });
}
