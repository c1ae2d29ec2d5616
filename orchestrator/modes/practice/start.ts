import { runSession, type Watched } from "../../engine/run.ts";
import type { Summary } from "../../engine/summary.ts";
import type { LearnerEvent } from "../../exercise/learner/events.ts";
import { asReviewIfSolved } from "../../exercise/learner/start.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import { type ExerciseOptions, wantedExercise } from "../../exercise/session/start.ts";
import { practiceMode } from "./mode.ts";
import type { PracticeState } from "./state.ts";

/** Starts a learner on a problem with no model, or goes on with its unfinished session. */
export function practiceProblem(
  problem: Problem,
  options: Watched<PracticeState, LearnerEvent> & ExerciseOptions,
): Promise<Summary> {
  return runSession(
    practiceMode,
    wantedExercise(options, practiceMode.name, problem, () => asReviewIfSolved(options, problem)),
    options,
  );
}
