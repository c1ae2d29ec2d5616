import type { Start } from "../../engine/journal.ts";
import { runSession, type Watched } from "../../engine/run.ts";
import type { StoredSession } from "../../engine/stored-sessions.ts";
import type { Summary } from "../../engine/summary.ts";
import { asReviewIfSolved } from "../../exercise/learner/start.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import { type ExerciseOptions, wantedExercise } from "../../exercise/session/start.ts";
import type { CoachEvent } from "./events.ts";
import { coachMode } from "./mode.ts";
import type { CoachState } from "./state.ts";

/** Coaches a learner through a problem, or goes on with its unfinished session. */
export function coachProblem(
  problem: Problem,
  options: Watched<CoachState, CoachEvent> & ExerciseOptions & { interview?: boolean },
): Promise<Summary> {
  const { interview } = options;
  const wanted = wantedExercise(options, coachMode.name, problem, () => asReviewIfSolved(options, problem));
  async function start(): Promise<Start> {
    const started = await wanted.start();
    return interview ? { ...started, subject: { ...started.subject, interview } } : started;
  }
  const whyOutdated = (stored: StoredSession): string | undefined =>
    interview && !stored.start.subject.interview ? "it is not an interview" : wanted.whyOutdated?.(stored);
  return runSession(coachMode, { ...wanted, start, whyOutdated }, options);
}
