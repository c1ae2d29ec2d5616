import type { Role } from "../../../roles/card.ts";
import type { Entry, EventOf } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { ExerciseEvent } from "../../exercise/session/events.ts";
import { applyToExercise, type ExerciseState, initialExercise } from "../../exercise/session/state.ts";

/** What the post-mortem states of the session. */
export interface Facts {
  models: string[];
  rejections: { role: Role; cause: string }[];
  disputes: number;
  counterexamples: number;
  /** Until the completion criteria were met, by who was at work. Pauses do not count. */
  milliseconds: Partial<Record<Role | "between turns", number>>;
}

export interface SolveState extends ExerciseState {
  mode: "solve";
  facts: Facts;
  /** The Reviewer's attempts in this wrap-up. */
  reviews: EventOf<"turn-ended">[];
}

export function initialSolve(state: State): SolveState {
  const facts = { models: [], rejections: [], disputes: 0, counterexamples: 0, milliseconds: {} };
  return { ...initialExercise(state), mode: "solve", facts, reviews: [] };
}

function factsChange({ facts }: SolveState, entry: Entry<ExerciseEvent>): Partial<Facts> {
  switch (entry.type) {
    case "turn-started":
      return { models: [...new Set([...facts.models, entry.model])] };
    case "rejected":
      return entry.role === "reviewer" ? {} : { rejections: [...facts.rejections, entry] };
    case "disputed":
      return { disputes: facts.disputes + 1 };
    case "verification":
      return { counterexamples: facts.counterexamples + Number(entry.result.status === "wrong") };
    default:
      return {};
  }
}

function timeAfter(
  { facts: { milliseconds }, stage, running, lastAt }: SolveState,
  { type, at }: Entry<ExerciseEvent>,
): Facts["milliseconds"] {
  if (type === "resumed" || stage === "wrap-up") return milliseconds;
  const worker = running?.role ?? "between turns";
  return { ...milliseconds, [worker]: (milliseconds[worker] ?? 0) + Date.parse(at) - Date.parse(lastAt) };
}

export function applyToSolve(state: SolveState, entry: Entry<ExerciseEvent>): Partial<SolveState> {
  const isReview = entry.type === "turn-ended" && entry.role === "reviewer";
  return {
    ...applyToExercise(state, entry),
    facts: { ...state.facts, ...factsChange(state, entry), milliseconds: timeAfter(state, entry) },
    reviews: entry.type === "done" ? [] : isReview ? [...state.reviews, entry] : state.reviews,
  };
}
