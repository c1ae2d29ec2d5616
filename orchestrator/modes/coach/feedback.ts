import { describeRun } from "../../../enforcer/runners/summary.ts";
import { fence } from "../../../templates/fence.ts";
import type { Turn } from "../../engine/turn.ts";
import { allowance, consult } from "./consult.ts";
import { coachSays, note, respond } from "./conversation.ts";
import { CATEGORIES, type Scores } from "./events.ts";
import type { Coaching } from "./files.ts";
import { hintLevelOf } from "./ladders.ts";
import { inventedQuotations, leakIn, withoutInventions } from "./leaks.ts";

export const RESUME_PROMPT = "Say 'continue' when you're ready to resume.";
export const SCORE_LABELS = Object.fromEntries(CATEGORIES.map((category) => [category, category]));
const LABELS = { ...SCORE_LABELS, target: "Improvement target" };
const SCORE = /^\W*([1-5])(?![\d.]\d|\d)(?:\s*\/\s*5)?\**[\s.:,—–-]*/;

/** Whole scores from 1 to 5. Anything else is left unscored. */
export function scoresIn(fields: Record<string, string>): Scores {
  const scored = CATEGORIES.flatMap((category) => {
    const digit = SCORE.exec(fields[category] ?? "")?.[1];
    return digit ? [[category, Number(digit)]] : [];
  });
  return Object.fromEntries(scored);
}

export function describeScore(score: number | undefined): string {
  return score === undefined ? "not scored" : `${score}/5`;
}

/** Scores the learner's code as it stands, and pauses the cycle. */
export async function giveFeedback(exercise: Coaching): Promise<void> {
  const { lesson, greenCode } = exercise.state;
  const code = exercise.read("implementation");
  const results = describeRun(await exercise.runTests());
  const allowed = allowance(exercise, hintLevelOf(lesson) >= 2 ? 2 : 1);

  function faultIn({ prose, fields }: Turn): string | undefined {
    const parts = [prose, ...Object.values(fields)];
    const [invented] = inventedQuotations(parts.join("\n"), allowed.own);
    if (Object.keys(scoresIn(fields)).length < CATEGORIES.length)
      return "Give each of the five categories a whole score from 1 to 5.";
    return invented
      ? `The learner never wrote "${invented}".`
      : parts.map((part) => leakIn(part, allowed)).find(Boolean);
  }
  const values = {
    before: fence(greenCode ?? exercise.scaffold.implementation, exercise.language.fence),
    results,
    categories: CATEGORIES,
    hintLevel: hintLevelOf(lesson),
  };
  const { prose, fields } = (await consult(exercise, { template: "feedback", values, fields: LABELS, faultIn })).turn;

  const shown = (text = ""): string => (leakIn(text, allowed) ? "" : withoutInventions(text, allowed.own));
  const scores = scoresIn(fields);
  const lines = CATEGORIES.map((category) =>
    `  ${category}, ${describeScore(scores[category])}. ${shown(fields[category]?.replace(SCORE, ""))}`.trimEnd(),
  );
  const target = shown(fields.target);
  const report = [shown(prose), ...lines, target && `Work on this first: ${target}`].filter(Boolean).join("\n");
  const words = Object.keys(scores).length > 0 ? report : undefined;
  respond(
    exercise,
    [{ type: "feedback", code, scores }, note(results), coachSays(words, "The Coach gave no scores.")],
    "feedback-pause",
  );
}
