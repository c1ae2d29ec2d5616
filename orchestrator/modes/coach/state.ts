import { ownName } from "../../../enforcer/runners/summary.ts";
import type { Entry } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { VerificationOf } from "../../exercise/judge/verification.ts";
import type { LearnerEvent } from "../../exercise/learner/events.ts";
import { applyToLearner, elapsedBy, initialLearner, type LearnerState } from "../../exercise/learner/state.ts";
import type { CoachEvent, CoachEventOf, Contribution, Ownership, Verdict, Wait } from "./events.ts";

/** One cycle, as the learner went through it. */
export interface Lesson {
  number: number;
  eased: boolean;
  level?: Ownership;
  contribution?: Contribution;
  test?: string;
  confirming?: boolean;
  /** Undefined until the Coach has placed them. */
  todos?: string[];
  objective?: string;
  checkpoints: Verdict[];
  hints: CoachEventOf<"hint">[];
  /** The test that failed first in each failed attempt, or undefined where the code did not even load. */
  failures: (string | undefined)[];
  /** The calls whose expected value was questioned, once for each time. */
  questioned: string[];
  /** Time with the session open. Pauses do not count. */
  activeMs: number;
}

export interface CoachState extends LearnerState {
  mode: "coach";
  lessons: Lesson[];
  lesson: Lesson;
  /** The learner's line that has not been dealt with yet. */
  heard?: string;
  wait?: Wait;
  suite?: string;
  greenCode?: string;
  /** What verification found, until a test has been made of it. */
  challenge?: VerificationOf<"wrong">;
  closing?: CoachEventOf<"closing">["question"];
  explanations: CoachEventOf<"explained">[];
  /** All that the learner has typed, and each version of their code that the session has seen. */
  words: string[];
  code: string[];
  /** What the learner and the Coach have said to each other. */
  conversation: string[];
  /** Whether verification has found the code too slow before. */
  wasSlow: boolean;
  debrief?: CoachEventOf<"debrief"> & { at: string };
}

function newLesson(number: number): Lesson {
  return { number, eased: false, checkpoints: [], hints: [], failures: [], questioned: [], activeMs: 0 };
}

function lessonChange(lesson: Lesson, entry: Entry<CoachEvent>): Partial<Lesson> {
  switch (entry.type) {
    case "eased":
      return { eased: true };
    case "value-questioned":
      return { questioned: [...lesson.questioned, entry.call] };
    case "test-owned":
      return { level: entry.level, contribution: entry.contribution };
    case "red":
      return { test: ownName(entry.test.name), confirming: entry.confirming };
    case "ruled":
      return { test: undefined, todos: undefined, checkpoints: [], failures: [] };
    case "todos":
      return { todos: entry.todos, objective: entry.objective };
    case "checkpoint":
      return { checkpoints: [...lesson.checkpoints, entry.verdict] };
    case "hint":
      return { hints: [...lesson.hints, entry] };
    case "attempt":
      return entry.passed ? {} : { failures: [...lesson.failures, entry.failing] };
    default:
      return {};
  }
}

function sessionChange(state: CoachState, entry: Entry<CoachEvent>): Partial<CoachState> {
  switch (entry.type) {
    case "heard":
      return {
        heard: entry.text,
        words: [...state.words, entry.text],
        conversation: [...state.conversation, `Learner: ${entry.text}`],
      };
    case "said":
      return entry.by === "coach" ? { conversation: [...state.conversation, `Coach: ${entry.text}`] } : {};
    case "handled":
      return { heard: undefined, wait: entry.wait, ended: undefined, rejections: {} };
    case "suite-agreed":
      return { suite: entry.suite };
    case "attempt":
      return { code: [...state.code, entry.code], greenCode: entry.passed ? entry.code : state.greenCode };
    case "feedback":
      return { code: [...state.code, entry.code] };
    case "verification":
      return {
        challenge: entry.result.status === "wrong" ? entry.result : undefined,
        wasSlow: state.wasSlow || entry.result.status === "slow",
      };
    case "red":
    case "oracle":
    case "no-oracle":
    case "refactored":
    case "challenge-passed-on":
      return { challenge: undefined };
    case "committed":
      if (state.lesson.test === undefined) return {};
      return { lessons: [...state.lessons, state.lesson], lesson: newLesson(state.lesson.number + 1) };
    case "closing":
      return { closing: entry.question };
    case "checkpoint":
      return entry.verdict === "right" ? { closing: undefined } : {};
    case "explained":
      return { closing: undefined, explanations: [...state.explanations, entry] };
    case "debrief":
      return { debrief: entry };
    default:
      return {};
  }
}

export function initialCoach(state: State): CoachState {
  const own = {
    lessons: [],
    lesson: newLesson(1),
    explanations: [],
    words: [],
    code: [],
    conversation: [],
    wasSlow: false,
  };
  return { ...initialLearner(state), mode: "coach", ...own };
}

export function applyToCoach(state: CoachState, entry: Entry<CoachEvent>): Partial<CoachState> {
  const elapsed = elapsedBy(state, entry);
  const lesson = { ...state.lesson, ...lessonChange(state.lesson, entry), activeMs: state.lesson.activeMs + elapsed };
  // The learner's fold skips the events that it does not know.
  return {
    ...applyToLearner(state, entry as Entry<LearnerEvent>),
    lesson,
    ...sessionChange({ ...state, lesson }, entry),
  };
}

/** The finished cycles, and then whatever has happened since. */
export function allLessons({ lessons, lesson }: CoachState): Lesson[] {
  return [...lessons, lesson];
}
