import type { Entry } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { ExerciseEvent } from "../session/events.ts";
import type { Exercise } from "../session/exercise.ts";
import { applyToExercise, type ExerciseState, initialExercise } from "../session/state.ts";
import type { LearnerEvent } from "./events.ts";

export interface LearnerState extends ExerciseState {
  /** Time with the session open, up to the latest entry. Pauses do not count. */
  activeMs: number;
  /** When the learner gave up. */
  gaveUp?: string;
  workedSolution?: string;
}

export type Learning = Exercise<LearnerState, LearnerEvent>;

export function initialLearner(state: State): LearnerState {
  return { ...initialExercise(state), activeMs: 0 };
}

/** The clock stops for a pause, and for the wrap-up. */
export function elapsedBy({ lastAt, stage }: State, { type, at }: { type: string; at: string }): number {
  return type === "resumed" || stage === "wrap-up" ? 0 : Date.parse(at) - Date.parse(lastAt);
}

export function applyToLearner(state: LearnerState, entry: Entry<LearnerEvent>): Partial<LearnerState> {
  // The exercise's fold skips the events that it does not know.
  const change = {
    ...applyToExercise(state, entry as ExerciseEvent),
    activeMs: state.activeMs + elapsedBy(state, entry),
  };
  if (entry.type === "gave-up") return { ...change, gaveUp: entry.at, verification: undefined, stage: "wrap-up" };
  return entry.type === "worked-solution" ? { ...change, workedSolution: entry.text, ended: undefined } : change;
}

/** The session's clock, in a running session. */
export function timeSoFar({ activeMs, lastAt }: LearnerState): number {
  return activeMs + Date.now() - Date.parse(lastAt);
}
