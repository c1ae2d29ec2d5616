// The step before the branch is made: the Planner writes criteria, and the user may change them.
import { criteriaLost, type Draft, readDraft } from "../../../roles/plan/draft.ts";
import type { Plan } from "../../../roles/plan/plan.ts";
import { isListItem } from "../../../roles/plan/plan-text.ts";
import { HANDOFF_FORMS } from "../../../roles/replies/reply.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import type { Briefing } from "../../engine/briefing.ts";
import { Stop } from "../../engine/limits.ts";
import { stopIfBlocked } from "../../engine/pair/claims.ts";
import { rejection, unusable } from "../../engine/rejection.ts";
import { takeTurn } from "../../engine/turn.ts";
import type { TaskSession } from "./bounds.ts";

const CANCELLED =
  'You did not accept the plan, and nothing was changed. Resuming shows it again; with --say "…" the Planner revises it first.';

/** A sentence around a plan is a remark. A list outside the criteria would be work that nobody builds. */
function draftOf(text: string): Draft {
  return readDraft(text, isListItem);
}

function whyUnusable(given: Plan, { plan, fault }: Draft): string | undefined {
  const lost = plan ? criteriaLost(given, plan) : [];
  return lost.length > 0 ? `The plan must keep the user's criteria word for word:\n- ${lost.join("\n- ")}` : fault;
}

async function askPlanner(session: TaskSession, briefing: Briefing): Promise<void> {
  const { journal } = session;
  const { plan: given, planning } = journal.state;
  const draft = planning?.draft;
  const instruction = render("task/planner", {
    // The briefing trims a long request, and the Planner must see every part of it.
    request: !briefing.task.includes(given.rawText) && given.rawText,
    draft: draft !== undefined && fence(draft, "markdown"),
  }).trimEnd();
  const turn = await takeTurn(session, briefing, { role: "planner", instruction, form: HANDOFF_FORMS.planner });
  stopIfBlocked(session, "planner", turn.handoff);
  const reply = draftOf(turn.prose);
  // In a revision, the user may have asked for one of their criteria to go.
  const fault = draft !== undefined ? reply.fault : whyUnusable(given, reply);
  if (!fault) return journal.record({ type: "plan-drafted", text: turn.prose });
  const limit = turn.reachedLimit ? `The turn reached the limit "requestsPerTurn" (${turn.reachedLimit}). ` : "";
  journal.record(
    rejection("planner", [unusable(limit + fault), { code: "sent", data: { text: turn.prose, language: "markdown" } }]),
  );
}

/** Each draft is recorded, so that neither the Planner's work nor the user's edit is lost, however the session stops. */
export async function planStep(session: TaskSession, briefing: Briefing): Promise<void> {
  const { journal, reviewPlan, signal } = session;
  const { draft: text, isOutdated } = journal.state.planning ?? {};
  if (text === undefined || isOutdated) return askPlanner(session, briefing);
  const draft = draftOf(text);
  const choice = reviewPlan ? await reviewPlan(draft, signal) : "accept";
  if (choice === "cancel") throw new Stop(CANCELLED);
  if (choice !== "accept") return journal.record({ type: "plan-drafted", text: choice.edited });
  // With nobody to ask, the Planner repairs an edit that cannot be read.
  if (!draft.plan) return askPlanner(session, briefing);
  journal.record({ type: "planned", plan: draft.plan });
}
