import { messageOf } from "../../../enforcer/errors.ts";
import type { Briefing } from "../../engine/briefing.ts";
import type { Session } from "../../engine/session.ts";
import { abandonTurn, type Turn, type TurnRequest, takeTurn } from "../../engine/turn.ts";

const MAX_CAUSE_LENGTH = 300;

/** Runs something that a solved problem can do without. Its failure comes back as a cause; an interruption is thrown. */
export async function attempt<Value>(
  { signal }: Session,
  action: () => Promise<Value>,
): Promise<{ value: Value; cause?: undefined } | { value?: undefined; cause: string }> {
  try {
    return { value: await action() };
  } catch (error) {
    signal.throwIfAborted();
    return { cause: messageOf(error).replace(/\s+/g, " ").trim().slice(0, MAX_CAUSE_LENGTH) };
  }
}

/** A turn whose writes stay drafts, and whose failure (the provider's, or a spent budget) does not stop the session. */
export async function optionalTurn(
  session: Session,
  briefing: Briefing,
  request: TurnRequest,
): Promise<{ turn?: Turn; cause?: string }> {
  // An outline asks for a test or for code, and would drop this instruction.
  const inFull = { ...briefing, outline: undefined };
  const { value, cause } = await attempt(session, () => takeTurn(session, inFull, request));
  await abandonTurn(session, briefing);
  return { turn: value, cause };
}
