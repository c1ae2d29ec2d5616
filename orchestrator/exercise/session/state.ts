import type { LanguageName } from "../../../languages/registry.ts";
import type { CoreEvent } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { Summary } from "../../engine/summary.ts";
import { describeCall } from "../judge/describe.ts";
import { type Depth, describePassed, type Verification } from "../judge/verification.ts";
import type { Problem } from "../problem/problem.ts";
import {
  type ExerciseEvent,
  type ExerciseEventOf,
  type Fix,
  type Material,
  type Shared,
  subjectSchema,
} from "./events.ts";
import { type FaultsState, faultsChange, NO_FAULTS } from "./faults-state.ts";
import { type ListState, listChange, NO_LIST } from "./list-state.ts";
import { applyToWrapUp, NO_WRAP_UP, type WrapUpState } from "./wrap-up-state.ts";

export interface OracleState {
  source?: string;
  /** As far as it could be told when the oracle was accepted. */
  depth?: Depth;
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
  material?: Material;
  shared?: Shared;
  fix?: Fix;
  oracle: OracleState;
  verification?: Verification;
  list: ListState;
  faults: FaultsState;
  wrapUp: WrapUpState;
  /** The wrap-ups begun since the session was last resumed. */
  wrapUps: number;
  /** Each text that the session has given to the oracle, the post-mortem or a fix. Any other is the user's. */
  ownTexts: string[];
}

export function initialExercise(state: State): ExerciseState {
  const subject = subjectSchema.parse(state.start.subject);
  const { fix } = subject;
  return {
    ...state,
    ...subject,
    stage: fix ? "done" : state.stage,
    oracle: { wanted: true, doubts: [] },
    list: NO_LIST,
    faults: NO_FAULTS,
    wrapUp: NO_WRAP_UP,
    wrapUps: 0,
    ownTexts: fix?.postMortem ? [fix.postMortem] : [],
  };
}

function change(state: ExerciseState, event: CoreEvent | ExerciseEvent): Partial<ExerciseState> {
  const { oracle, rejections, ownTexts } = state;
  const settled = { ended: undefined, verification: undefined, rejections: { ...rejections, verifier: [] } };
  switch (event.type) {
    case "oracle":
      return {
        ...settled,
        oracle: { ...oracle, source: event.source, depth: event.depth, wanted: false },
        ownTexts: [...ownTexts, event.source],
      };
    case "no-oracle":
      return { ...settled, oracle: { ...oracle, source: undefined, wanted: false, gap: event.reason } };
    case "oracle-doubted":
      return { ended: undefined, oracle: { ...oracle, wanted: true, doubts: [...oracle.doubts, event] } };
    case "verification":
      return { verification: event.result };
    case "case-due":
      return { ended: undefined, stage: "red" };
    case "case-started":
      return { base: event.snapshot };
    case "case-dropped":
      return { base: undefined, stage: "done" };
    case "test-dropped":
      // The tests that are dropped ahead of a list's first cycle share its checkpoint.
      return state.ended ? {} : { base: undefined };
    case "committed":
      // A role's DONE does not skip the tests that are waiting.
      return state.list.waiting.length > 0 ? { stage: "red" } : {};
    case "reviewed":
      return { ended: undefined };
    case "cases-committed":
      return { lastCommit: event.commit };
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
  const faults = { ...state.faults, ...faultsChange(state.faults, state, event) };
  const list = { ...state.list, ...listChange(state.list, state, event) };
  return { ...change(state, event), list, faults, wrapUp: applyToWrapUp(state.wrapUp, event) };
}

export function describeVerification({ verification, oracle, problem }: ExerciseState): string {
  if (verification?.status === "passed") return `verified: ${describePassed(verification)}`;
  if (verification?.status !== "unsettled") return `not verified: ${oracle.gap ?? "verification has not passed"}`;
  const call = describeCall(problem, verification.args);
  return `not verified: the solution and a second one differ on an input that no brute force can settle, ${call}`;
}

/** Undefined unless verification has passed. */
export function depthOf({ verification }: ExerciseState): Depth | undefined {
  return verification?.status === "passed" ? verification.depth : undefined;
}

export function exerciseVerdict(state: ExerciseState): Pick<Summary, "verified" | "verification" | "depth"> {
  const depth = state.status === "solved" ? depthOf(state) : undefined;
  return { verified: depth !== undefined, verification: describeVerification(state), depth };
}
