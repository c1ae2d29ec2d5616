import { runSession, type Watched } from "../../engine/run.ts";
import type { Summary } from "../../engine/summary.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import type { ExerciseEvent } from "../../exercise/session/events.ts";
import { type ExerciseOptions, wantedExercise } from "../../exercise/session/start.ts";
import { solveMode } from "./mode.ts";
import type { SolveState } from "./state.ts";

/** Has the pair solve a problem, or goes on with its unfinished session. */
export function solveProblem(
  problem: Problem,
  options: Watched<SolveState, ExerciseEvent> & ExerciseOptions,
): Promise<Summary> {
  return runSession(solveMode, wantedExercise(options, solveMode.name, problem), options);
}
