import type { Session, Setting } from "../session.ts";
import { takeTurn } from "../turn.ts";

const MAX_FINDINGS_CHARACTERS = 4000;

export async function researchStep(session: Session, setting: Setting): Promise<void> {
  const question = session.journal.state.question ?? "";
  const { text } = await takeTurn(session, setting, { role: "researcher", instruction: `Answer this: ${question}` });
  const findings = text.trim().slice(0, MAX_FINDINGS_CHARACTERS) || "The Researcher found nothing.";
  session.journal.record({ type: "researched", question, findings });
}
