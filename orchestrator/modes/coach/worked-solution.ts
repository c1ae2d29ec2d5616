import { render } from "../../../templates/render.ts";
import { rejection, unusable } from "../../engine/rejection.ts";
import { checkWorked, type GivingUp } from "../../exercise/learner/give-up.ts";
import { exerciseBriefing } from "../../exercise/session/briefing.ts";
import { optionalTurn } from "../../exercise/wrap-up/optional.ts";
import { coachBriefing, conversationOf } from "./consult.ts";
import type { Coaching } from "./files.ts";

const ATTEMPTS = 3;

/** The Navigator solves it for a learner who has given up. Its file stays a draft, and is shown once the judge has passed it. */
export async function workOut(exercise: Coaching): ReturnType<GivingUp["workOut"]> {
  const { session, layout } = exercise;
  const briefing = { ...coachBriefing(exercise), scope: exerciseBriefing(exercise).scope };
  const instruction = render("coach/worked-solution", {
    path: layout.implementation,
    conversation: conversationOf(exercise),
  }).trim();
  while ((exercise.state.rejections.navigator?.length ?? 0) < ATTEMPTS) {
    const { turn, cause } = await optionalTurn(session, briefing, { role: "navigator", instruction });
    if (!turn) return { whyNone: `There is no worked solution, as the model failed: ${cause}` };
    const code = turn.drafts[layout.implementation];
    const { text, fault = "You wrote no solution." } = code === undefined ? {} : await checkWorked(exercise, code);
    if (text) return { text: [turn.handoff?.approach ?? turn.prose, text].filter(Boolean).join("\n\n") };
    session.journal.record(rejection("navigator", [unusable(fault)]));
  }
  return { whyNone: `There is no worked solution: none of the model's ${ATTEMPTS} attempts passed the checks.` };
}
