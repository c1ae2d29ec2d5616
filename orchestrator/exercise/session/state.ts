import type { LanguageName } from "../../../languages/registry.ts";
import type { CoreEvent } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { Summary } from "../../engine/summary.ts";
import type { Verification } from "../judge/verification.ts";
import type { Problem } from "../problem/problem.ts";
import { type ExerciseEvent, type ExerciseEventOf, subjectSchema } from "./events.ts";
import { applyToWrapUp, NO_WRAP_UP, type WrapUpState } from "./wrap-up-state.ts";

export interface OracleState {
  source?: string;
  /** Whether the Verifier has to write or check the oracle. */
  wanted: boolean;
  /** Why there is no oracle. */
  gap?: string;
  doubts: ExerciseEventOf<"oracle-doubted">[];
}

export interface ExerciseState extends State {
  problem: Problem;
  file?: string;
  language: LanguageName;
  oracle: OracleState;
  verification?: Verification;
  wrapUp: WrapUpState;
  /** The wrap-ups begun since the session was last resumed. */
  wrapUps: number;
  /** Each text that the session has given to the oracle, the post-mortem or a fix. Any other is the user's. */
  ownTexts: string[];
}

export function initialExercise(state: State): ExerciseState {
  const subject = subjectSchema.parse(state.start.subject);
  return { ...state, ...subject, oracle: { wanted: true, doubts: [] }, wrapUp: NO_WRAP_UP, wrapUps: 0, ownTexts: [] };
}

function change(state: ExerciseState, event: CoreEvent | ExerciseEvent): Partial<ExerciseState> {
  const { oracle, rejections, ownTexts } = state;
  const settled = { ended: undefined, verification: undefined, rejections: { ...rejections, verifier: [] } };
  switch (event.type) {
    case "oracle":
      return {
        ...settled,
        oracle: { ...oracle, source: event.source, wanted: false },
        ownTexts: [...ownTexts, event.source],
      };
    case "no-oracle":
      return { ...settled, oracle: { ...oracle, source: undefined, wanted: false, gap: event.reason } };
    case "oracle-doubted":
      return { ended: undefined, oracle: { ...oracle, wanted: true, doubts: [...oracle.doubts, event] } };
    case "verification":
      return { verification: event.result };
    case "resumed":
      return { wrapUps: 0 };
    case "wrap-up-started":
      return { wrapUps: state.wrapUps + 1 };
    case "fix-proposed":
      return { ended: undefined, ownTexts: [...ownTexts, ...event.changes.map(({ after }) => after)] };
    case "written-up":
      return { ended: undefined, ownTexts: [...ownTexts, event.text] };
    default:
      return {};
  }
}

export function applyToExercise(state: ExerciseState, event: CoreEvent | ExerciseEvent): Partial<ExerciseState> {
  return { ...change(state, event), wrapUp: applyToWrapUp(state.wrapUp, event) };
}

export function describeVerification({ verification, oracle }: ExerciseState): string {
  if (verification?.status !== "passed") return `not verified: ${oracle.gap ?? "verification has not passed"}`;
  const { samples, largestMs } = verification;
  return `verified: equal to the oracle on ${samples} seeded inputs, largest input in ${Math.round(largestMs)} ms`;
}

export function exerciseVerdict(state: ExerciseState): Pick<Summary, "verified" | "verification"> {
  const verified = state.status === "solved" && state.verification?.status === "passed";
  return { verified, verification: describeVerification(state) };
}
