import { ownName } from "../../../enforcer/runners/summary.ts";
import type { Entry } from "../../engine/events.ts";
import {
  CONTRIBUTIONS,
  type CoachEvent,
  type CoachEventOf,
  type Contribution,
  type Ownership,
  type Verdict,
} from "./events.ts";

/** One cycle, as the learner went through it. */
export interface Lesson {
  number: number;
  eased: boolean;
  /** Of what the learner gave. A test that was written for them has none. */
  level?: Ownership;
  contribution?: Contribution;
  /** Its test is one of the statement's examples, and was added for a learner who was ahead. */
  isExample?: boolean;
  test?: string;
  confirming?: boolean;
  /** Undefined until the Coach has placed them. */
  todos?: string[];
  objective?: string;
  checkpoints: Verdict[];
  hints: CoachEventOf<"hint">[];
  /** How many of them came before the closing question that is open. */
  earlierHints: number;
  /** The test that failed first in each failed attempt, or undefined where the code did not even load. */
  failures: (string | undefined)[];
  /** The calls whose expected value was questioned, once for each time. */
  questioned: string[];
  /** Time with the session open. Pauses do not count. */
  activeMs: number;
}

const LEVELS: Partial<Record<Contribution, Ownership>> = Object.fromEntries(
  ([1, 2, 3] as const).map((level) => [CONTRIBUTIONS[level], level]),
);

export function newLesson(number: number): Lesson {
  return {
    number,
    eased: false,
    checkpoints: [],
    hints: [],
    earlierHints: 0,
    failures: [],
    questioned: [],
    activeMs: 0,
  };
}

export function lessonChange(lesson: Lesson, entry: Entry<CoachEvent>): Partial<Lesson> {
  switch (entry.type) {
    case "eased":
      return { eased: true };
    case "value-questioned":
      return { questioned: [...lesson.questioned, entry.call] };
    case "test-owned":
      return { level: LEVELS[entry.contribution], contribution: entry.contribution, isExample: entry.isExample };
    case "red":
      return { test: ownName(entry.test.name), confirming: entry.confirming };
    case "ruled":
      return {
        test: undefined,
        level: undefined,
        contribution: undefined,
        todos: undefined,
      };
    case "todos":
      return { todos: entry.todos, objective: entry.objective };
    case "checkpoint":
      return { checkpoints: [...lesson.checkpoints, entry.verdict] };
    case "hint":
      return { hints: [...lesson.hints, entry] };
    case "closing":
      return { earlierHints: lesson.hints.length };
    case "attempt":
      return entry.passed ? {} : { failures: [...lesson.failures, entry.failing] };
    default:
      return {};
  }
}
