import type { Entry } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { LearnerEvent, LearnerEventOf } from "../../exercise/learner/events.ts";
import { applyToLearner, initialLearner, type LearnerState } from "../../exercise/learner/state.ts";

export interface PracticeState extends LearnerState {
  mode: "practice";
  hints: LearnerEventOf<"hint">[];
  /** The times that code was handed in and failed the tests or verification. */
  failures: number;
}

export function initialPractice(state: State): PracticeState {
  return { ...initialLearner(state), mode: "practice", hints: [], failures: 0 };
}

export function applyToPractice(state: PracticeState, entry: Entry<LearnerEvent>): Partial<PracticeState> {
  const change = applyToLearner(state, entry);
  if (entry.type === "hint") return { ...change, hints: [...state.hints, entry] };
  return entry.type === "attempt" && !entry.passed ? { ...change, failures: state.failures + 1 } : change;
}
