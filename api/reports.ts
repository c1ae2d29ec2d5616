// What sessions have recorded. It loads no pi, and the heavier readers only when they are called.

import { lazily } from "../enforcer/lazy.ts";
import { findUnfinished, unfinishedSession } from "../orchestrator/engine/stored-sessions.ts";
import { languageSet } from "../orchestrator/exercise/session/language.ts";
import type { PageOptions } from "../orchestrator/reports/page/document.ts";
import type { Sitting } from "../orchestrator/reports/progress/history.ts";
import { isLearnerMode } from "../orchestrator/reports/progress/learner-modes.ts";
import type { Next } from "../orchestrator/reports/progress/next.ts";
import type { LearnerProgress } from "../orchestrator/reports/progress/progress.ts";
import type { Assignment, Wishes } from "../orchestrator/reports/progress/review.ts";
import { openWorkspace } from "./workspace.ts";

export { ownName } from "../enforcer/runners/summary.ts";
export { languageNamed } from "../languages/names.ts";
export { cycleNumber } from "../orchestrator/engine/state.ts";
export { describeGrowth, describeMutation } from "../orchestrator/exercise/judge/verification.ts";
export { timeSoFar } from "../orchestrator/exercise/learner/state.ts";
export { sessionFiles as filesIn } from "../orchestrator/exercise/session/files.ts";
export type { AnyEntry, AnyState, SessionSummary } from "../orchestrator/modes/registry.ts";
export { currentCriterion } from "../orchestrator/modes/task/state.ts";
export {
  isLearnerMode,
  isLearnerSession,
  type LearnerMode,
  type LearnerSession,
  wishedMode,
} from "../orchestrator/reports/progress/learner-modes.ts";
export type { LearnerProgress, Review, Unfinished } from "../orchestrator/reports/progress/progress.ts";
export { type CategoryProgress, SCORES_FOR_A_TREND } from "../orchestrator/reports/progress/scores.ts";
export { currentSession, type SessionStatus } from "../orchestrator/reports/status.ts";
export { type Prefix, solvedInPlainWords, UNANSWERED } from "../orchestrator/reports/wording.ts";
export { titleOf } from "../roles/card.ts";
export { readCriterion } from "../roles/plan/criterion.ts";
export { openWorkspace } from "./workspace.ts";
export type { Assignment, Next };

/** Whether the session that `resume` would go on with has a learner. Throws if there is none. */
export function resumesLearner(root: string): boolean {
  return isLearnerMode(unfinishedSession(root).start.subject.kind);
}

export function hasUnfinished(root: string): boolean {
  return findUnfinished(root) !== undefined;
}

/** From the coach and practice sessions of all workspaces. */
export async function learnerProgress(): Promise<{ progress: LearnerProgress; sittings: Sitting[] }> {
  const { readHistory } = await lazily(() => import("../orchestrator/reports/progress/history.ts"));
  const { progressOf } = await lazily(() => import("../orchestrator/reports/progress/progress.ts"));
  const history = await readHistory();
  return { progress: progressOf(history, new Date()), sittings: history.sittings };
}

/** The review of the named problem, or else the most overdue one, if any is due. */
export async function findReview(
  name: string | undefined,
  wishes: Wishes,
): Promise<{ progress: LearnerProgress; assignment?: Assignment }> {
  const { reviewOf } = await lazily(() => import("../orchestrator/reports/progress/review.ts"));
  const { progress, sittings } = await learnerProgress();
  const slug = name ?? progress.due[0]?.slug;
  return { progress, assignment: slug === undefined ? undefined : reviewOf(sittings, slug, wishes) };
}

export async function findNext(
  { settings, ...wishes }: Wishes & { settings?: string },
  cwd?: string,
): Promise<{ progress: LearnerProgress; next: Next }> {
  const { nextFor } = await lazily(() => import("../orchestrator/reports/progress/next.ts"));
  const { trackProblems } = await lazily(() => import("../orchestrator/exercise/problem/track.ts"));
  const { loadSettings } = await lazily(() => import("../orchestrator/engine/settings.ts"));
  const root = await openWorkspace(wishes.dir ?? cwd);
  const { progress, sittings } = await learnerProgress();
  const place = { root, resumesLearner: hasUnfinished(root) && resumesLearner(root) };
  return {
    progress,
    next: nextFor(
      { ...place, preferred: languageSet(loadSettings(root, settings)), sittings, progress, track: trackProblems() },
      wishes,
    ),
  };
}

/** Writes the page of the latest session, or the latest on the named problem, and returns its title. */
export async function writeSessionReport(
  root: string,
  name: string | undefined,
  path: string,
  options?: PageOptions,
): Promise<string> {
  const { findSession, writeReport } = await lazily(() => import("../orchestrator/reports/page/report.ts"));
  const journal = findSession(root, name);
  await writeReport(journal, path, options);
  return journal.state.start.title;
}

/** Writes the page of the learner's progress, and returns what it shows. */
export async function writeProgressReport(path: string, options?: PageOptions): Promise<LearnerProgress> {
  const { readHistory } = await lazily(() => import("../orchestrator/reports/progress/history.ts"));
  const { progressOf } = await lazily(() => import("../orchestrator/reports/progress/progress.ts"));
  const { writeProgressPage } = await lazily(() => import("../orchestrator/reports/page/progress-page.ts"));
  const history = await readHistory();
  const progress = progressOf(history, new Date());
  writeProgressPage(progress, history, path, options);
  return progress;
}
