// What the debrief takes from the journal. No model has a say in any of it.
import { duration, plural } from "../../../enforcer/text.ts";
import { plainText } from "../../engine/markdown-text.ts";
import { describeGrowth } from "../../exercise/judge/verification.ts";
import { describeVerification } from "../../exercise/session/state.ts";
import type { Verdict } from "./events.ts";
import { checkpointResult, hintLevelOf } from "./ladders.ts";
import { type Answer, allLessons, type CoachState, type Lesson } from "./state.ts";
import { oneLine } from "./todos.ts";
import { triggersOf } from "./triggers.ts";

const VERDICTS: Record<Verdict, string> = {
  right: "right",
  partly: "partly right",
  wrong: "not right",
  unjudged: "not judged",
};

function inLine(text: string): string {
  return plainText(oneLine(text));
}

function inCell(text: string): string {
  return inLine(text).replace(/(?<!\\)\|/g, "\\|");
}

function checkpointCell(lesson: Lesson): string {
  const tries = lesson.checkpoints.indexOf("right") + 1;
  if (tries > 1) return `PASS at try ${tries}`;
  return checkpointResult(lesson);
}

function progressionRow(lesson: Lesson, state: CoachState): object {
  const isLast = lesson === state.lesson;
  const notes = [
    isLast && state.gaveUp && "gave up",
    lesson.contribution === "none" && (lesson.isExample ? "example added by tdd-pair" : "test from verification"),
    lesson.confirming && "passed at once",
    lesson.eased && "eased by one level",
    lesson.failures.length > 0 && `failed attempts: ${lesson.failures.length}`,
    lesson.hints.some(({ cause }) => cause === "mini-lesson") && "mini-lesson",
  ];
  return {
    number: isLast && !state.gaveUp ? "End" : lesson.number,
    test: inCell(lesson.test ?? (state.gaveUp ? "no test yet" : "final checks and questions")),
    level: lesson.level ? `L${lesson.level}` : "none",
    hint: hintLevelOf(lesson),
    checkpoint: checkpointCell(lesson),
    time: duration(lesson.activeMs),
    notes: notes.filter(Boolean).join("; ") || "none",
  };
}

function describeCheckpoints(lessons: Lesson[]): string {
  const judged = lessons.filter((lesson) => checkpointResult(lesson) !== "SKIP");
  if (judged.length === 0) return "none got a verdict";
  const passed = judged.filter((lesson) => checkpointResult(lesson) === "PASS");
  const atOnce = passed.filter(({ checkpoints }) => checkpoints[0] === "right");
  return `${passed.length} of ${judged.length} ended right${passed.length > 0 ? `, ${atOnce.length} at the first try` : ""}`;
}

function describeTests({ lessons, lesson }: CoachState): string {
  const tested = [...lessons, lesson].filter(({ test }) => test !== undefined);
  const count = (level: number | undefined): number => tested.filter((one) => one.level === level).length;
  const parts = [
    count(3) > 0 && `wrote ${count(3)} whole (L3)`,
    count(2) > 0 && `gave the assertion for ${count(2)} (L2)`,
    count(1) > 0 && `gave the case for ${count(1)} (L1)`,
  ].filter(Boolean);
  return `Of ${plural(tested.length, "test")} with a cycle, the learner ${parts.join(", ") || "gave none"}.`;
}

function answersTo({ judged }: CoachState, type: Answer["type"]): object[] {
  return judged
    .filter((one) => one.type === type)
    .map(({ question = "", answer, verdict, passed }) => ({
      question: inLine(question),
      answer: inLine(answer),
      verdict: passed ? "left unanswered" : VERDICTS[verdict],
    }));
}

export function factsOf(state: CoachState, interviewMinutes: number): object {
  const lessons = allLessons(state);
  const { growth } = state.wrapUp;
  return {
    title: plainText(state.problem.title),
    time: duration(state.activeMs),
    allowed: state.interview && `${interviewMinutes} min`,
    outcome: state.gaveUp
      ? "The learner gave up, so the problem is not solved."
      : `The solution is ${plainText(describeVerification(state))}.`,
    gaveUp: state.gaveUp !== undefined,
    tests: describeTests(state),
    rows: lessons.map((lesson) => progressionRow(lesson, state)),
    // A test that is questioned may wait while others have their cycles, so it belongs to no row.
    questioned: [...new Set(lessons.flatMap(({ questioned }) => questioned))].map(inLine).join("; "),
    checkpoints: describeCheckpoints(lessons),
    checkpointAnswers: answersTo(state, "checkpoint"),
    claims: answersTo(state, "explained"),
    followUps: answersTo(state, "followed-up"),
    growth: growth ? plainText(describeGrowth(growth)) : "not measured",
    triggers: triggersOf(state),
  };
}
