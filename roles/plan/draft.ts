// Whether a plan can be built as it is written, and a person's say on one that the Planner wrote.
import { UserError } from "../../enforcer/errors.ts";
import { readCriterion } from "./criterion.ts";
import { inDependencyOrder, type Plan, parsePlan } from "./plan.ts";
import { looseLines } from "./sections.ts";

export type Draft = { text: string } & ({ plan: Plan; fault?: undefined } | { plan?: undefined; fault: string });

/** Shows a draft to the user. An edit comes back as the next draft. */
export type ReviewPlan = (draft: Draft, signal: AbortSignal) => Promise<"accept" | "cancel" | { edited: string }>;

/** Why building the plan's criteria might leave a part of it undone. `counts` chooses among the loose lines. */
export function whyIncomplete(plan: Plan, counts: (line: string) => boolean = () => true): string | undefined {
  const bare = plan.steps.filter((step) => step.acceptanceCriteria.length === 0);
  const form = 'List them as bullets under "Acceptance criteria:".';
  if (bare.length === plan.steps.length) return `The plan has no criteria. ${form}`;
  if (bare[0]) return `Step ${bare[0].number} has no criteria. ${form}`;
  const loose = looseLines(plan.rawText).find(counts)?.trim();
  return loose && `"${loose}" is not among a step's criteria. Make it one, or move it under Details.`;
}

export function readDraft(text: string, counts?: (line: string) => boolean): Draft {
  try {
    const plan = parsePlan(text);
    inDependencyOrder(plan);
    const fault = whyIncomplete(plan, counts);
    return fault ? { text, fault } : { text, plan };
  } catch (error) {
    if (error instanceof UserError) return { text, fault: error.message };
    throw error;
  }
}

export function writtenCriteria({ steps }: Plan): string[] {
  return steps.flatMap((step) => step.acceptanceCriteria);
}

/** The criteria of `given` that `plan` lacks. One that has no tag may have gained any. */
export function criteriaLost(given: Plan, plan: Plan): string[] {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s`*]+|\.$/g, "");
  const kept = writtenCriteria(plan).map(readCriterion);
  return writtenCriteria(given).filter((written) => {
    const { kind, text } = readCriterion(written);
    return !kept.some((other) => bare(other.text) === bare(text) && (text === written || other.kind === kind));
  });
}
