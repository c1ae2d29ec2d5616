import { plural } from "../../../enforcer/text.ts";
import { DECISIONS, type Decision } from "./events.ts";
import { checkpointResult, hintLevelOf } from "./ladders.ts";
import { allLessons, type CoachState, type Lesson } from "./state.ts";

export interface Trigger {
  name: string;
  evidence: string;
  /** `unclear`: nothing is unresolved, but no later cycle showed the learner managing alone. */
  recovery: "recovered" | "unclear" | "unresolved";
}

/** Best first, in step with DECISIONS. */
export const RECOMMENDATIONS = ["Recommend", "Lean Recommend", "Neutral", "Lean No", "Do Not Recommend"] as const;
export type Recommendation = (typeof RECOMMENDATIONS)[number];

function placeOf({ number, test }: Lesson): string {
  return test === undefined ? "at the end" : `in cycle ${number}`;
}

/** A trigger that counts from its second occurrence. It is recovered when a later cycle shows the learner managing alone. */
function repeated(
  name: string,
  what: string,
  lessons: Lesson[],
  count: (lesson: Lesson) => number,
  managed: (lesson: Lesson) => boolean,
): Trigger[] {
  const total = lessons.reduce((sum, lesson) => sum + count(lesson), 0);
  if (total < 2) return [];
  const places = lessons.filter((lesson) => count(lesson) > 0).map(placeOf);
  const later = lessons.slice(lessons.findLastIndex((lesson) => count(lesson) > 0) + 1).find(managed);
  const evidence = `${total} ${what}, ${places.join(" and ")}${later ? `; managed alone ${placeOf(later)}` : ""}`;
  return [{ name, evidence, recovery: later ? "recovered" : "unclear" }];
}

function invariantTrigger(lessons: Lesson[]): Trigger[] {
  const results = lessons.map(checkpointResult);
  const found = repeated(
    "Repeated inability to state invariants",
    "checkpoints that did not end right",
    lessons,
    (lesson) => Number(checkpointResult(lesson) === "FAIL"),
    ({ checkpoints }) => checkpoints[0] === "right",
  );
  const isOpen = results.lastIndexOf("FAIL") > results.lastIndexOf("PASS");
  return found.map((trigger) => (isOpen ? { ...trigger, recovery: "unresolved" } : trigger));
}

function explanationTrigger({ judged }: CoachState): Trigger[] {
  const outcomes = judged.flatMap(({ type, verdict, passed }) =>
    type !== "explained" ? [] : passed ? "unanswered" : verdict,
  );
  const isMiss = (outcome?: string): boolean => outcome === "wrong" || outcome === "unanswered";
  if (!outcomes.some(isMiss)) return [];
  const last = outcomes.at(-1);
  return [
    {
      name: "Inability to explain final complexity or correctness",
      evidence: `closing answers: ${outcomes.join(", then ")}`,
      recovery: last === "right" ? "recovered" : isMiss(last) ? "unresolved" : "unclear",
    },
  ];
}

/** A correctness bug keeps a session from ending, unless the learner gives up. */
function unsolvedTrigger({ gaveUp, lessons }: CoachState): Trigger[] {
  const evidence = `gave up after ${plural(lessons.length, "complete cycle")}`;
  return gaveUp ? [{ name: "No finished solution", evidence, recovery: "unresolved" }] : [];
}

/** The no-hire triggers that can be counted. */
export function triggersOf(state: CoachState): Trigger[] {
  const lessons = allLessons(state);
  const codedAlone = (lesson: Lesson): boolean =>
    lesson !== state.lesson && lesson.confirming === false && hintLevelOf(lesson) <= 1;
  const hints =
    (matches: (hint: Lesson["hints"][number]) => boolean) =>
    (lesson: Lesson): number =>
      lesson.hints.filter(matches).length;
  return [
    ...invariantTrigger(lessons),
    ...repeated(
      "Repeated Level 3 dependency",
      "Level 3 hints",
      lessons,
      hints(({ level }) => level === 3),
      codedAlone,
    ),
    ...repeated(
      "Repeated debugging without a strategy",
      "times that one test failed three times in a row",
      lessons,
      hints(({ cause }) => cause === "repeated-failure"),
      codedAlone,
    ),
    ...explanationTrigger(state),
    ...unsolvedTrigger(state),
  ];
}

export interface Assessment {
  decision?: Decision;
  recommendation?: Recommendation;
  moveForward?: boolean;
}

function noBetterThan<Grade>(scale: readonly Grade[], grade: Grade | undefined, cap: number): Grade | undefined {
  return scale[Math.max(grade === undefined ? -1 : scale.indexOf(grade), cap)];
}

/** The method's two guardrails: the best decision that they allow, and why. */
export function guardrailOf(triggers: Trigger[]): { cap: Decision; reason: string } | undefined {
  const named = (some: Trigger[]): string => some.map(({ name }) => name.toLowerCase()).join("; ");
  const unresolved = triggers.filter(({ recovery }) => recovery === "unresolved");
  if (unresolved.length > 0)
    return {
      cap: "No Hire",
      reason: `The outcome is No Hire, because this was still open at the end: ${named(unresolved)}.`,
    };
  const unclear = triggers.filter(({ recovery }) => recovery === "unclear");
  if (unclear.length < 2) return undefined;
  return {
    cap: "Lean No Hire",
    reason: `The outcome is Lean No Hire at best, because no later cycle made up for these: ${named(unclear)}.`,
  };
}

/** Applied after the model has spoken. They only ever lower its verdict, and the three parts then agree. */
export function applyGuardrails(given: Assessment, triggers: Trigger[]): Assessment {
  const cap = guardrailOf(triggers)?.cap;
  const decision = noBetterThan(DECISIONS, given.decision, cap ? DECISIONS.indexOf(cap) : -1);
  const isNo = decision?.includes("No Hire");
  const floor = decision && isNo ? DECISIONS.indexOf(decision) : -1;
  return {
    decision,
    recommendation: noBetterThan(RECOMMENDATIONS, given.recommendation, floor),
    moveForward: decision && !isNo && (given.moveForward ?? true),
  };
}
