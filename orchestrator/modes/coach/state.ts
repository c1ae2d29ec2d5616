import type { Entry, EventOf } from "../../engine/events.ts";
import type { Verification } from "../../exercise/judge/verification.ts";
import type { Contribution, Ownership, Verdict, Wait } from "./events.ts";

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
  hints: EventOf<"hint">[];
  /** The test that failed first in each failed attempt, or undefined where the code did not even load. */
  failures: (string | undefined)[];
  /** The calls whose expected value was questioned, once for each time. */
  questioned: string[];
  /** Time with the session open. Pauses do not count. */
  activeMs: number;
}

/** A coach session's own state: like the loop's, a pure fold over the journal. */
export interface CoachState {
  lessons: Lesson[];
  lesson: Lesson;
  /** The learner's line that has not been dealt with yet. */
  heard?: string;
  wait?: Wait;
  suite?: string;
  greenCode?: string;
  /** What verification found, until a test has been made of it. */
  challenge?: Extract<Verification, { status: "wrong" | "slow" }>;
  closing?: EventOf<"closing">["question"];
  explanations: EventOf<"explained">[];
  /** All that the learner has typed, and each version of their code that the session has seen. */
  words: string[];
  code: string[];
  debrief?: EventOf<"debrief">;
}

function newLesson(number: number): Lesson {
  return { number, eased: false, checkpoints: [], hints: [], failures: [], questioned: [], activeMs: 0 };
}

function lessonChange(lesson: Lesson, entry: Entry): Partial<Lesson> {
  switch (entry.type) {
    case "eased":
      return { eased: true };
    case "value-questioned":
      return { questioned: [...lesson.questioned, entry.call] };
    case "test-owned":
      return { level: entry.level, contribution: entry.contribution };
    case "red":
      return { test: entry.test.name.split(" > ").at(-1), confirming: entry.confirming };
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

function sessionChange(state: CoachState, entry: Entry): Partial<CoachState> {
  switch (entry.type) {
    case "heard":
      return { heard: entry.text, words: [...state.words, entry.text] };
    case "handled":
      return { heard: undefined, wait: entry.wait };
    case "suite-agreed":
      return { suite: entry.suite };
    case "attempt":
      return { code: [...state.code, entry.code], greenCode: entry.passed ? entry.code : state.greenCode };
    case "feedback":
      return { code: [...state.code, entry.code] };
    case "verification":
      return {
        challenge: entry.result.status === "wrong" || entry.result.status === "slow" ? entry.result : undefined,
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

export function coachState(entries: readonly Entry[]): CoachState {
  const state: CoachState = { lessons: [], lesson: newLesson(1), explanations: [], words: [], code: [] };
  for (const [index, entry] of entries.entries()) {
    if (entry.type !== "resumed")
      state.lesson.activeMs += Date.parse(entry.at) - Date.parse(entries[index - 1]?.at ?? entry.at);
    Object.assign(state.lesson, lessonChange(state.lesson, entry));
    Object.assign(state, sessionChange(state, entry));
  }
  return state;
}

/** The finished cycles, and then whatever has happened since. */
export function allLessons({ lessons, lesson }: CoachState): Lesson[] {
  return [...lessons, lesson];
}
