// What each command and tool does to the phase.
import { z } from "zod";
import { UserError } from "../../../enforcer/errors.ts";
import type { Plan } from "../../../roles/plan/plan.ts";
import { choosePlan } from "./proposal.ts";
import {
  completeStep,
  currentStep,
  type Executing,
  type PrepareState,
  progressText,
  type Todo,
  todosOf,
} from "./state.ts";
import { PREPARE_TOOLS, PREPARING_TOOLS } from "./tools.ts";

const todoArgumentsSchema = z.object({ action: z.enum(["list", "complete", "cancel"]), stepId: z.string().optional() });

const NO_PLAN = new UserError("No plan is being carried out.", "/prepare starts one.");

export function executing(plan: Plan): Executing {
  return { phase: "executing", plan, completed: [] };
}

/** `texts` are what the model has written since its last proposal. */
export function propose(state: PrepareState, texts: string[]): PrepareState & { proposed: Plan } {
  if (state.phase !== "preparing") throw new UserError("Prepare mode is off.", "The user can type /prepare.");
  return { ...state, proposed: choosePlan(texts, state.proposed) };
}

export function approve(state: PrepareState): Executing {
  const plan = state.phase === "preparing" ? state.proposed : undefined;
  if (!plan) throw new UserError("No plan is waiting for approval.", "Ask for one in prepare mode.");
  return executing(plan);
}

export function checkMayPrepare({ phase }: PrepareState): void {
  if (phase === "executing") throw new UserError("A plan is being carried out.", "/prepare alone cancels it.");
}

export function describeTodos(state: PrepareState): string {
  return state.phase === "executing" ? progressText(state) : NO_PLAN.message;
}

/** The `plan_todo` tool. `ending` is for the user, once the plan is over. */
export function planTodo(
  before: PrepareState,
  args: unknown,
): { state: PrepareState; text: string; steps: Todo[]; ending?: string } {
  const { action, stepId } = todoArgumentsSchema.parse(args);
  if (before.phase !== "executing") throw NO_PLAN;
  const state = action === "complete" ? completeStep(before, stepId) : before;
  const steps = todosOf(state);
  const next = currentStep(state);
  if (next && action !== "cancel") return { state, steps, text: `${progressText(state)}\nNext: ${next.id}` };
  const ending = next ? "The plan is cancelled; files stay as they are." : "The plan is complete.";
  return { state: { phase: "idle" }, steps, ending, text: `${progressText(state)}\n${ending}` };
}

export function toolsIn({ phase }: PrepareState, usual: string[]): string[] {
  if (phase === "preparing") return PREPARING_TOOLS;
  return phase === "executing" ? [...usual, "plan_todo", "questionnaire"] : usual;
}

/** The tools outside this mode. pi restores those of a branch's last request, which may have been made while preparing. */
export function usualTools(state: PrepareState, active: string[], saved: (PrepareState | undefined)[]): string[] {
  const narrowed = state.phase === "preparing" || active.includes("propose_completed_plan");
  const before = narrowed ? saved.findLast((one) => one?.phase === "preparing")?.toolsBefore : undefined;
  const tools = before ? [...before, ...active.filter((name) => !PREPARING_TOOLS.includes(name))] : active;
  return [...new Set(tools)].filter((name) => !(name in PREPARE_TOOLS));
}
