import type { Entry } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { LearnerEvent, LearnerEventOf } from "../../exercise/learner/events.ts";
import { applyToLearner, initialLearner, type LearnerState } from "../../exercise/learner/state.ts";
import type { Exercise } from "../../exercise/session/exercise.ts";

export interface PracticeState extends LearnerState {
  mode: "practice";
  hints: LearnerEventOf<"hint">[];
  /** The times that code was handed in and failed the tests or verification. */
  failures: number;
  /** The clock when the code last passed every check. */
  solvedMs?: number;
}

export type Practising = Exercise<PracticeState, LearnerEvent>;

export function initialPractice(state: State): PracticeState {
  return { ...initialLearner(state), mode: "practice", hints: [], failures: 0 };
}

export function applyToPractice(state: PracticeState, entry: Entry<LearnerEvent>): Partial<PracticeState> {
  const change = applyToLearner(state, entry);
  // The clock starts when there is something to work on.
  if (entry.type === "prepared") return { ...change, activeMs: 0 };
  if (entry.type === "hint") return { ...change, hints: [...state.hints, entry] };
  if (entry.type !== "attempt") return change;
  if (entry.passed) return { ...change, solvedMs: change.activeMs };
  // The wrap-up sends back code that has changed, and what was verified before then holds no more.
  const verification = state.verification?.status === "passed" ? undefined : state.verification;
  return { ...change, failures: state.failures + 1, stage: "red", verification };
}
