import { UserError } from "../../../enforcer/errors.ts";
import { buildPlan } from "../../../orchestrator/engine/run.ts";
import { planFromFile, planFromRequest } from "../../../orchestrator/modes/task/request.ts";
import { checkTask } from "../../../orchestrator/modes/task/start.ts";
import type { SessionFlags } from "../flags.ts";
import { withSessionOptions } from "../session-options.ts";
import { showSummary } from "../show-session.ts";
import { workspaceOf } from "../workspace.ts";

export async function task(words: string[], flags: SessionFlags & { plan?: string }): Promise<number> {
  if (flags.plan !== undefined && words.length > 0) {
    throw new UserError("A task is a request or a plan, and both were given.", "Leave one out.");
  }
  const plan = flags.plan === undefined ? planFromRequest(words.join(" ")) : planFromFile(flags.plan);
  // Checked first, so that no model is started for nothing.
  await checkTask(workspaceOf(flags), plan);
  return withSessionOptions(flags, async (options, terminal) =>
    showSummary(terminal, await buildPlan(plan, options), flags),
  );
}
