// What sessions have recorded. It loads no pi, and the heavier readers only when they are called.

import { lazily } from "../enforcer/lazy.ts";
import { findUnfinished, unfinishedSession } from "../orchestrator/engine/stored-sessions.ts";
import type { Sitting } from "../orchestrator/reports/progress/history.ts";
import { isLearnerMode, type LearnerMode } from "../orchestrator/reports/progress/learner-modes.ts";
import type { LearnerProgress, Practice } from "../orchestrator/reports/progress/progress.ts";

export { ownName } from "../enforcer/runners/summary.ts";
export { cycleNumber } from "../orchestrator/engine/state.ts";
export { describeGrowth, describeMutation } from "../orchestrator/exercise/judge/verification.ts";
export type { AnyEntry, AnyState, SessionSummary } from "../orchestrator/modes/registry.ts";
export { currentCriterion } from "../orchestrator/modes/task/state.ts";
export type { LearnerProgress, Review } from "../orchestrator/reports/progress/progress.ts";
export type { CategoryProgress } from "../orchestrator/reports/progress/scores.ts";
export { currentSession, type SessionStatus } from "../orchestrator/reports/status.ts";
export { titleOf } from "../roles/card.ts";
export { readCriterion } from "../roles/plan/criterion.ts";
export { openWorkspace } from "./workspace.ts";
export { isLearnerMode, type LearnerMode };

/** Whether the session that `resume` would go on with has a learner. Throws if there is none. */
export function resumesLearner(root: string): boolean {
  return isLearnerMode(unfinishedSession(root).start.subject.kind);
}

export function hasUnfinished(root: string): boolean {
  return findUnfinished(root) !== undefined;
}

/** From the coach sessions of all workspaces. `problems` holds the latest session on each, by its slug. */
export async function learnerProgress(): Promise<{
  progress: LearnerProgress;
  problems: Map<string, Sitting & Practice>;
}> {
  const { readHistory } = await lazily(() => import("../orchestrator/reports/progress/history.ts"));
  const { practiceOf, progressOf } = await lazily(() => import("../orchestrator/reports/progress/progress.ts"));
  const history = await readHistory();
  const problems = new Map(
    history.sittings.map((sitting) => [sitting.problem.slug, { ...sitting, ...practiceOf(sitting) }]),
  );
  return { progress: progressOf(history, new Date()), problems };
}

/** Writes the page of the latest session, or the latest on the named problem, and returns its title. */
export async function writeSessionReport(
  root: string,
  name: string | undefined,
  path: string,
  force?: boolean,
): Promise<string> {
  const { findSession, writeReport } = await lazily(() => import("../orchestrator/reports/page/report.ts"));
  const journal = findSession(root, name);
  await writeReport(journal, path, force);
  return journal.state.start.title;
}
