import { duration, plural } from "../../../enforcer/text.ts";
import { render } from "../../../templates/render.ts";
import { plainText } from "../../engine/markdown-text.ts";
import { describeGrowth } from "../../exercise/judge/verification.ts";
import { remarkOnPrints } from "../../exercise/learner/examples.ts";
import { exampleResults } from "../../exercise/session/oracle.ts";
import { depthOf, describeVerification } from "../../exercise/session/state.ts";
import type { WriteUp } from "../../exercise/wrap-up/wrap-up.ts";
import type { Practising } from "./state.ts";

/** What an unverified solution has passed. */
async function describeChecked(exercise: Practising): Promise<string> {
  const examples = await exampleResults(exercise);
  const right = examples.filter(({ verdict }) => verdict === "right").length;
  const which =
    right === examples.length
      ? `the statement's ${plural(right, "example")}`
      : `${right} of the statement's ${plural(examples.length, "example")} (the rest cannot be judged)`;
  const rest = "Your code may still be wrong or too slow on other inputs.";
  if (exercise.state.oracle.source) return `It passes ${which}. ${rest}`;
  return `Only ${which}${exercise.hasTests() ? " and your test file" : ""} could be checked. ${rest}`;
}

/** Facts from the journal alone. */
export async function writePostMortem(exercise: Practising): Promise<WriteUp> {
  const { state, problem } = exercise;
  const { gaveUp, solvedMs, activeMs, failures, hints, material, wrapUp } = state;
  const checked = !gaveUp && !depthOf(state) && (await describeChecked(exercise));
  const text = render("practice/post-mortem", {
    title: plainText(problem.title),
    isSolved: !gaveUp,
    date: state.lastAt.slice(0, 10),
    time: duration(gaveUp ? activeMs : (solvedMs ?? activeMs)),
    attempts: failures + (gaveUp ? 0 : 1),
    failures,
    hints: material?.hints?.length ? `${hints.length} of ${material.hints.length}` : "none come with this problem",
    verification: plainText(describeVerification(state)),
    checked,
    growth: wrapUp.growth && !gaveUp ? plainText(describeGrowth(wrapUp.growth)) : false,
  });
  const prints = await remarkOnPrints(exercise);
  return { text, gap: [checked, prints].filter(Boolean).join(" ") || undefined };
}
