import { duration } from "../../../enforcer/text.ts";
import { render } from "../../../templates/render.ts";
import { plainText } from "../../engine/markdown-text.ts";
import type { Turn } from "../../engine/turn.ts";
import { describeVerification } from "../../exercise/session/state.ts";
import { attempt } from "../../exercise/wrap-up/optional.ts";
import type { WriteUp } from "../../exercise/wrap-up/wrap-up.ts";
import { consult, learnersOwn } from "./consult.ts";
import { note } from "./conversation.ts";
import { CATEGORIES, DECISIONS } from "./events.ts";
import { describeScore, SCORE_LABELS, scoresIn } from "./feedback.ts";
import type { Coaching } from "./files.ts";
import { checkpointResult, hintLevelOf } from "./ladders.ts";
import { inventedQuotations, withoutInventions } from "./leaks.ts";
import { allLessons, type Lesson } from "./state.ts";
import { oneLine } from "./todos.ts";
import { applyGuardrails, RECOMMENDATIONS, triggersOf } from "./triggers.ts";

const PARTS = ["strengths", "improvement", "evidence"];
const LABELS: Record<string, string> = {
  ...SCORE_LABELS,
  ...Object.fromEntries(
    CATEGORIES.flatMap((category) => PARTS.map((part) => [`${category} ${part}`, `${category} ${part}`])),
  ),
  overview: "Overview",
  pattern: "Pattern",
  insight: "Key insight",
  related: "Related problems",
  recommendation: "Recommendation",
  decision: "Hiring decision",
  moveForward: "Move forward",
  confidence: "Confidence",
  summary: "Summary",
  strengths: "Strengths to build on",
  growth: "Areas for growth",
  nextSteps: "Next steps",
};
/** These name other problems and techniques, so what they put in quotes is not the learner's. */
const ADVICE = ["related", "nextSteps", "pattern"];
const LEARNERS_VOICE = /\bI (learned|learnt|struggled|solved|implemented|wrote|got stuck)\b/;

/** The longest grade with which a value starts, so that "Lean No Hire" is not read as "Lean No". */
function gradeIn<Grade extends string>(scale: readonly Grade[], value = ""): Grade | undefined {
  const words = value
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .trim();
  return scale
    .filter((grade) => `${words} `.startsWith(`${grade.toLowerCase()} `))
    .sort((one, other) => other.length - one.length)[0];
}

function progressionRow(lesson: Lesson): object {
  const notes = [
    lesson.confirming && "passed at once",
    lesson.contribution === "none" && "from verification",
    lesson.eased && "eased by one level",
    lesson.failures.length > 0 && `failed attempts: ${lesson.failures.length}`,
    lesson.questioned.length > 0 && "expected value questioned",
    lesson.hints.some(({ cause }) => cause === "mini-lesson") && "mini-lesson",
  ];
  return {
    number: lesson.number,
    test: plainText(oneLine(lesson.test ?? "")).replace(/(?<!\\)\|/g, "\\|"),
    level: lesson.level,
    hint: hintLevelOf(lesson),
    checkpoint: checkpointResult(lesson),
    time: duration(lesson.activeMs),
    notes: notes.filter(Boolean).join("; ") || "none",
  };
}

function factsOf(exercise: Coaching): object {
  const state = exercise.state;
  const results = allLessons(state)
    .map(checkpointResult)
    .filter((result) => result !== "SKIP");
  return {
    title: plainText(exercise.problem.title),
    time: duration(allLessons(state).reduce((sum, { activeMs }) => sum + activeMs, 0)),
    verification: plainText(describeVerification(exercise.state)),
    rows: state.lessons.map(progressionRow),
    checkpoints: `${results.filter((result) => result === "PASS").length} of ${results.length} right at the first try`,
    triggers: triggersOf(state),
  };
}

/** The model's fields, or none if it cannot be reached: the debrief's facts do not depend on it. */
async function judgement(exercise: Coaching, own: string[]): Promise<Record<string, string>> {
  function faultIn({ fields }: Turn): string | undefined {
    const missing = Object.keys(LABELS)
      .filter((name) => !fields[name])
      .map((name) => LABELS[name]);
    const observed = Object.entries(fields)
      .flatMap(([name, value]) => (ADVICE.includes(name) ? [] : [value]))
      .join("\n");
    const [invented] = inventedQuotations(observed, own);
    if (missing.length > 0) return `These fields are missing: ${missing.join(", ")}.`;
    if (Object.keys(scoresIn(fields)).length < CATEGORIES.length) return "Scores are whole numbers from 1 to 5.";
    if (!gradeIn(DECISIONS, fields.decision)) return `The hiring decision is one of: ${DECISIONS.join(", ")}.`;
    if (invented) return `The learner never wrote "${invented}". Quote only their code and words.`;
    return LEARNERS_VOICE.test(observed) ? "Write as the interviewer, never as the learner." : undefined;
  }
  const values = {
    ...factsOf(exercise),
    words: exercise.state.words.filter((line) => line.includes(" ")),
    categories: CATEGORIES,
    decisions: DECISIONS.join(" / "),
    recommendations: RECOMMENDATIONS.join(" / "),
  };
  const { value } = await attempt(exercise.session, () =>
    consult(exercise, { template: "debrief", values, fields: LABELS, faultIn }),
  );
  return value?.turn.fields ?? {};
}

/** The interview debrief. The model supplies wording and scores; counts, times and guardrails come from the journal. */
export async function writeDebrief(exercise: Coaching): Promise<WriteUp> {
  const own = learnersOwn(exercise);
  const fields = await judgement(exercise, own);
  const say = (name: string): string => {
    const text = oneLine(ADVICE.includes(name) ? (fields[name] ?? "") : withoutInventions(fields[name] ?? "", own));
    const escaped = text
      .split(/(`[^`]+`)/)
      .map((part, index) => (index % 2 === 1 ? part : part.replace(/[<#]/g, "\\$&")));
    return text === "" || LEARNERS_VOICE.test(text) ? "Not given." : escaped.join("");
  };
  const scores = scoresIn(fields);
  const forward = gradeIn(["Yes", "No"], fields.moveForward);
  const given = {
    decision: gradeIn(DECISIONS, fields.decision),
    recommendation: gradeIn(RECOMMENDATIONS, fields.recommendation),
    moveForward: forward && forward === "Yes",
  };
  const { decision, recommendation, moveForward, guardrail } = applyGuardrails(given, triggersOf(exercise.state));
  const gap = given.decision
    ? undefined
    : "The model gave no usable assessment, so the debrief holds the session's facts only.";
  const text = render("debrief", {
    ...factsOf(exercise),
    said: Object.fromEntries(Object.keys(LABELS).map((name) => [name, say(name)])),
    categories: CATEGORIES.map((name) => ({
      name,
      score: describeScore(scores[name]),
      ...Object.fromEntries(PARTS.map((part) => [part, say(`${name} ${part}`)])),
    })),
    decision: decision ?? "Not given",
    recommendation: recommendation ?? "Not given",
    moveForward: moveForward === undefined ? "Not given" : moveForward ? "Yes" : "No",
    confidence: gradeIn(["High", "Medium", "Low"], fields.confidence) ?? "Not given",
    guardrail,
    gap: gap ?? false,
  });
  const pattern = oneLine(fields.pattern ?? "").slice(0, 200) || undefined;
  const announcement = note(
    `Hiring decision: ${decision ?? "not given"}. The debrief is ${exercise.layout.postMortem}`,
  );
  const debrief = { type: "debrief", scores, pattern, decision } as const;
  return { text, gap, record: (written) => exercise.session.journal.record(debrief, announcement, written) };
}
