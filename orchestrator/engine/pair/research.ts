import type { Briefing } from "../briefing.ts";
import type { Session } from "../session.ts";
import { takeTurn } from "../turn.ts";

const MAX_FINDINGS_CHARACTERS = 4000;

export async function researchStep(session: Session, briefing: Briefing): Promise<void> {
  const question = session.journal.state.question ?? "";
  const { prose } = await takeTurn(session, briefing, { role: "researcher", instruction: `Answer this: ${question}` });
  const findings = prose.slice(0, MAX_FINDINGS_CHARACTERS) || "The Researcher found nothing.";
  session.journal.record({ type: "researched", question, findings });
}
