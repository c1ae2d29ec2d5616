import { stateFolder } from "../../enforcer/state-folder.ts";
import { allSessions, findUnfinished, type StoredSession } from "../engine/stored-sessions.ts";
import { summarize } from "../engine/summary.ts";
import { liveOwner } from "../engine/workspace-lock.ts";
import { type AnyState, openJournal, type SessionSummary } from "../modes/registry.ts";

export interface SessionStatus {
  state: AnyState;
  summary: SessionSummary;
  running: boolean;
  isInBatch: boolean;
}

/** The workspace's own comes before a batch's. */
export function currentUnfinished(root: string): StoredSession | undefined {
  return findUnfinished(root) ?? allSessions(root).find(({ isFinished }) => !isFinished);
}

/** The session that the user means: the unfinished one, or else the latest. */
export function currentSession(root: string): SessionStatus | undefined {
  const faults: unknown[] = [];
  const stored = currentUnfinished(root) ?? allSessions(root, (error) => faults.push(error)).next().value;
  if (!stored && faults.length > 0) throw faults[0];
  if (!stored) return undefined;
  const { mode, state } = openJournal(stored);
  return {
    state,
    summary: summarize(mode, state),
    running: liveOwner(stateFolder(root)) !== undefined,
    isInBatch: stored.worktree !== undefined,
  };
}
