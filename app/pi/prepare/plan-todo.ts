import type { AgentToolResult, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { z } from "zod";
import { UserError } from "../../../enforcer/errors.ts";
import { completeStep, currentStep, progressText, todosOf } from "../../../orchestrator/modes/prepare/state.ts";
import type { Mode } from "./mode.ts";
import { tell, toolResult } from "./output.ts";

const argumentsSchema = z.object({ action: z.enum(["list", "complete", "cancel"]), stepId: z.string().optional() });

export const NO_PLAN = new UserError("No plan is being carried out.", "/prepare starts one.");

export function planTodo(mode: Mode, args: unknown, ctx: ExtensionContext): AgentToolResult<unknown> {
  const { action, stepId } = argumentsSchema.parse(args);
  if (mode.state.phase !== "executing") throw NO_PLAN;
  const state = action === "complete" ? completeStep(mode.state, stepId) : mode.state;
  const details = { steps: todosOf(state) };
  const next = currentStep(state);
  if (action === "cancel" || !next) {
    const ending = next ? "The plan is cancelled; files stay as they are." : "The plan is complete.";
    mode.enter({ phase: "idle" }, ctx);
    tell(ctx, ending);
    return toolResult(`${progressText(state)}\n${ending}`, details);
  }
  if (action === "complete") mode.enter(state, ctx);
  return toolResult(`${progressText(state)}\nNext: ${next.id}`, details);
}
