import { buildPlan } from "../../../orchestrator/engine/run.ts";
import type { Plan } from "../../../roles/plan/plan.ts";
import { type Connection, runOptions, showOutcome } from "./run.ts";

/** Has the pair build a plan in pi's folder, and says whether every criterion has a passing test. */
export async function runPlan(connection: Connection, plan: Plan): Promise<boolean> {
  return showOutcome(connection, await buildPlan(plan, runOptions(connection)));
}
