import { describeRun } from "../../../enforcer/runners/summary.ts";
import { stubOf } from "../../../languages/typescript/scaffold.ts";
import { fence } from "../../../templates/fence.ts";
import type { Turn } from "../../engine/turn.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { allowance, consult, splitReply } from "./consult.ts";
import { coachSays, note, respond, stateOf } from "./conversation.ts";
import { CATEGORIES, type Scores } from "./events.ts";
import { readNow } from "./files.ts";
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
export async function giveFeedback(bench: Workbench): Promise<void> {
  const { lesson, greenCode } = stateOf(bench);
  const code = readNow(bench, "implementation");
  const results = describeRun(await bench.runTests());
  const allowed = allowance(bench, hintLevelOf(lesson) >= 2 ? 2 : 1);

  function faultIn({ text }: Turn): string | undefined {
    const { prose, fields } = splitReply(text, LABELS);
    const parts = [prose, ...Object.values(fields)];
    const [invented] = inventedQuotations(parts.join("\n"), allowed.own);
    if (Object.keys(scoresIn(fields)).length < CATEGORIES.length)
      return "Give each of the five categories a whole score from 1 to 5.";
    return invented
      ? `The learner never wrote "${invented}".`
      : parts.map((part) => leakIn(part, allowed)).find(Boolean);
  }
  const values = {
    before: fence(greenCode ?? stubOf(bench.problem), "ts"),
    results,
    categories: CATEGORIES,
    hintLevel: hintLevelOf(lesson),
  };
  const { prose, fields } = splitReply(
    (await consult(bench, { template: "feedback", values, faultIn })).turn.text,
    LABELS,
  );

  const shown = (text = ""): string => (leakIn(text, allowed) ? "" : withoutInventions(text, allowed.own));
  const scores = scoresIn(fields);
  const lines = CATEGORIES.map((category) =>
    `  ${category}, ${describeScore(scores[category])}. ${shown(fields[category]?.replace(SCORE, ""))}`.trimEnd(),
  );
  const target = shown(fields.target);
  const report = [shown(prose), ...lines, target && `Work on this first: ${target}`].filter(Boolean).join("\n");
  const words = Object.keys(scores).length > 0 ? report : undefined;
  respond(
    bench,
    [{ type: "feedback", code, scores }, note(results), coachSays(words, "The Coach gave no scores.")],
    "feedback-pause",
  );
}
