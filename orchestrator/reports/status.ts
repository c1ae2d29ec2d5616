import { findUnfinished, storedSessions } from "../engine/stored-sessions.ts";
import { summarize } from "../engine/summary.ts";
import { liveOwner } from "../engine/workspace-lock.ts";
import { type AnyState, openJournal, type SessionSummary } from "../modes/registry.ts";

export interface SessionStatus {
  state: AnyState;
  summary: SessionSummary;
  running: boolean;
}

/** The session that the user means: the unfinished one, or else the latest. */
export function currentSession(root: string): SessionStatus | undefined {
  const faults: unknown[] = [];
  const stored = findUnfinished(root) ?? storedSessions(root, (error) => faults.push(error)).next().value;
  if (!stored && faults.length > 0) throw faults[0];
  if (!stored) return undefined;
  const { mode, state } = openJournal(stored);
  return { state, summary: summarize(mode, state), running: liveOwner(root) !== undefined };
}
