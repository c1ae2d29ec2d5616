import type { Steps } from "../mode.ts";
import type { Session } from "../session.ts";
import { abandonTurn } from "../turn.ts";
import { disputeStep } from "./dispute.ts";
import { greenStep, refactorStep } from "./green.ts";
import type { Pairing } from "./pairing.ts";
import { redStep } from "./red.ts";
import { researchStep } from "./research.ts";

export function pairSteps(session: Session, pairing: Pairing): Omit<Steps, "prepare" | "commit" | "done" | "wrap-up"> {
  return {
    abandon: () => abandonTurn(session, pairing),
    research: () => researchStep(session, pairing),
    red: () => redStep(session, pairing),
    green: () => greenStep(session, pairing),
    dispute: () => disputeStep(session, pairing),
    refactor: () => refactorStep(session, pairing),
  };
}
