import { fence } from "../../../templates/fence.ts";
import type { Turn } from "../../engine/turn.ts";
import { note } from "../../exercise/learner/events.ts";
import { allowance, consult, levelReached } from "./consult.ts";
import { CATEGORIES, type Scores } from "./events.ts";
import type { Coaching } from "./files.ts";
import { hintLevelOf } from "./ladders.ts";
import { inventedQuotations, withoutInventions } from "./leaks.ts";
import { coachSays, respond } from "./respond.ts";
import { whyWithheld } from "./screening.ts";
import { currentResults } from "./standing.ts";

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

function reportOf({ prose, fields }: Pick<Turn, "prose" | "fields">, scores: Scores, own: string[]): string {
  const shown = (text = ""): string => withoutInventions(text, own);
  const lines = CATEGORIES.map((category) =>
    `- **${category}, ${describeScore(scores[category])}.** ${shown(fields[category]?.replace(SCORE, ""))}`.trimEnd(),
  );
  const target = shown(fields.target);
  return [shown(prose), lines.join("\n"), target && `Work on this first: ${target}`].filter(Boolean).join("\n\n");
}

/** Scores the learner's code as it stands. */
export async function giveFeedback(exercise: Coaching): Promise<void> {
  const { lesson, greenCode, interview } = exercise.state;
  if (interview) return respond(exercise, [note("In an interview, the feedback comes at the end.")]);
  const code = exercise.read("implementation");
  const results = (await currentResults(exercise))?.text ?? "There is no test yet.";
  const allowed = allowance(exercise, levelReached(exercise));
  let isShown = false;

  async function faultIn(turn: Turn): Promise<string | undefined> {
    const scores = scoresIn(turn.fields);
    const leak = await whyWithheld(exercise, reportOf(turn, scores, allowed.own), allowed);
    isShown = !leak;
    if (leak) return leak;
    if (Object.keys(scores).length < CATEGORIES.length)
      return "Give each of the five categories a whole score from 1 to 5.";
    const [invented] = inventedQuotations([turn.prose, ...Object.values(turn.fields)].join("\n"), allowed.own);
    return invented && `The learner never wrote "${invented}".`;
  }
  const values = {
    before: fence(greenCode ?? exercise.scaffold.implementation, exercise.language.fence),
    results,
    categories: CATEGORIES,
    hintLevel: hintLevelOf(lesson),
  };
  const { turn } = await consult(exercise, { template: "feedback", values, fields: LABELS, faultIn });
  const scores = scoresIn(turn.fields);
  const report = reportOf(isShown ? turn : { prose: "", fields: {} }, scores, allowed.own);
  respond(exercise, [
    { type: "feedback", code, scores },
    note(results),
    ...coachSays(Object.keys(scores).length > 0 ? report : undefined, "The Coach gave no scores."),
    ...(isShown ? [] : [note("Its comments gave too much away, so they are withheld.")]),
  ]);
}
