import { UserError } from "../../../enforcer/errors.ts";
import { inDependencyOrder, type Plan, parsePlan } from "../../../roles/plan/plan.ts";
import { namesSteps } from "../../../roles/plan/plan-text.ts";

const LONGEST_REMARK = 200;

/** The plan among the texts that a model wrote since its last proposal, so that a closing remark cannot replace it. */
export function choosePlan(texts: string[], previous: Plan | undefined): Plan {
  const longest = texts.toSorted((a, b) => b.length - a.length)[0] ?? "";
  const text =
    texts.findLast(namesSteps) ?? (previous && longest.length <= LONGEST_REMARK ? previous.rawText : longest);
  if (!text.trim()) throw new UserError("No plan was written.", "Write the plan as text, then propose it.");
  const plan = parsePlan(text);
  inDependencyOrder(plan);
  return plan;
}
