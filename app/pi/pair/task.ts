import type { Plan } from "../../../orchestrator/prepare/plan.ts";
import { buildPlan } from "../../../orchestrator/run.ts";
import { type Connection, runOptions, showOutcome } from "./run.ts";

/** Has the pair build a plan in pi's folder, and says whether every criterion has a passing test. */
export async function runPlan(connection: Connection, plan: Plan): Promise<boolean> {
  return showOutcome(connection, await buildPlan(plan, runOptions(connection)));
}
