import type { Entry } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { VerificationOf } from "../../exercise/judge/verification.ts";
import type { LearnerEvent } from "../../exercise/learner/events.ts";
import { applyToLearner, elapsedBy, initialLearner, type LearnerState } from "../../exercise/learner/state.ts";
import type { CoachEvent, CoachEventOf, Verdict, Wait } from "./events.ts";
import { checkpointIsOver } from "./ladders.ts";
import { type Lesson, lessonChange, newLesson } from "./lesson.ts";

export type { Lesson } from "./lesson.ts";

export type Answer = CoachEventOf<"checkpoint" | "explained" | "followed-up">;

export interface CoachState extends LearnerState {
  mode: "coach";
  interview: boolean;
  lessons: Lesson[];
  lesson: Lesson;
  /** The learner's line that has not been dealt with yet, and what the Coach made of it. */
  heard?: string;
  understood?: CoachEventOf<"understood">;
  wait?: Wait;
  /** The session was resumed, and the learner has been told nothing since. */
  isBack: boolean;
  suite?: string;
  /** The fingerprints of the tests that the learner has handed in, and of those that the Driver has reviewed. */
  handedIn: string[];
  reviewed: string[];
  /** Whether the solution is handed in too, once those tests have had their cycles. */
  thenFinish?: boolean;
  /** That of a test which was written for the learner, and is not agreed yet. */
  adding?: string;
  /** The cycle in which the learner handed in a whole solution. */
  aheadFrom?: number;
  greenCode?: string;
  /** What verification found, until a test has been made of it. */
  challenge?: VerificationOf<"wrong">;
  closing?: CoachEventOf<"closing">;
  /** The closing questions have begun, and the code has not been sent back since. */
  isClosing: boolean;
  /** Each answer that got a verdict. */
  judged: Answer[];
  /** All that the learner has typed, and each version of their code that the session has seen. */
  words: string[];
  code: string[];
  /** All that the learner has typed and been told. */
  conversation: { by: "Learner" | "Coach" | "Orchestrator"; text: string }[];
  /** Whether verification has found the code too slow before. */
  wasSlow: boolean;
  debrief?: CoachEventOf<"debrief"> & { at: string };
}

/** A turn is used up once its outcome is recorded. */
const TURN_USED: Partial<CoachState> = { ended: undefined, rejections: {} };

function talkChange(state: CoachState, entry: Entry<CoachEvent>): Partial<CoachState> | undefined {
  const { words, conversation, judged } = state;
  switch (entry.type) {
    case "resumed":
      return { isBack: true };
    case "stopped":
      // A line that needs one request too many would stop the session again before any prompt.
      return entry.limit ? { heard: undefined, understood: undefined } : {};
    case "heard":
      return {
        heard: entry.text,
        words: [...words, entry.text],
        conversation: [...conversation, { by: "Learner", text: entry.text }],
      };
    case "understood":
      return { ...TURN_USED, understood: entry };
    case "said":
      return {
        isBack: false,
        conversation: [...conversation, { by: entry.by === "coach" ? "Coach" : "Orchestrator", text: entry.text }],
      };
    case "done-refused":
      return {
        isClosing: false,
        conversation: [...conversation, { by: "Orchestrator", text: entry.unmet.join("\n") }],
      };
    case "handled":
      return { ...TURN_USED, heard: undefined, understood: undefined, wait: entry.wait };
    case "closing":
      return { closing: entry, isClosing: true };
    case "checkpoint":
    case "explained":
    case "followed-up":
      return { closing: undefined, judged: [...judged, entry] };
    default:
      return undefined;
  }
}

function workChange(state: CoachState, entry: Entry<CoachEvent>): Partial<CoachState> | undefined {
  switch (entry.type) {
    case "suite-agreed":
      return { suite: entry.suite, adding: undefined };
    case "adding-test":
      return { adding: entry.fingerprint };
    case "tests-waiting":
      return { handedIn: entry.tests, thenFinish: entry.thenFinish };
    case "tests-reviewed":
      return { reviewed: [...state.reviewed, ...entry.tests] };
    case "ahead":
      return { aheadFrom: state.lesson.number };
    case "attempt":
      return { code: [...state.code, entry.code], greenCode: entry.passed ? entry.code : state.greenCode };
    case "feedback":
    case "test-owned":
      return entry.code === undefined ? {} : { code: [...state.code, entry.code] };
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
    case "debrief":
      return { debrief: entry };
    default:
      return undefined;
  }
}

export function initialCoach(state: State): CoachState {
  return {
    ...initialLearner(state),
    mode: "coach",
    interview: state.start.subject.interview === true,
    lessons: [],
    lesson: newLesson(1),
    isBack: false,
    handedIn: [],
    reviewed: [],
    isClosing: false,
    judged: [],
    words: [],
    code: [],
    conversation: [],
    wasSlow: false,
  };
}

export function applyToCoach(state: CoachState, entry: Entry<CoachEvent>): Partial<CoachState> {
  const activeMs = state.lesson.activeMs + elapsedBy(state, entry);
  const lesson = { ...state.lesson, ...lessonChange(state.lesson, entry), activeMs };
  const own = talkChange(state, entry) ?? workChange({ ...state, lesson }, entry);
  // The learner's fold skips the events that it does not know.
  return { ...applyToLearner(state, entry as Entry<LearnerEvent>), lesson, ...own };
}

/** The finished cycles, and then whatever has happened since. */
export function allLessons({ lessons, lesson }: CoachState): Lesson[] {
  return [...lessons, lesson];
}

export function verdictsOn({ judged }: Pick<CoachState, "judged">, type: Answer["type"]): Verdict[] {
  return judged.filter((answer) => answer.type === type).map(({ verdict }) => verdict);
}

/** An interview's one checkpoint comes before any test or code. */
export function isPlanDue(state: CoachState): boolean {
  return state.interview && !checkpointIsOver({ checkpoints: verdictsOn(state, "checkpoint") });
}
