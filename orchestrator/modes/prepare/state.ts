import { z } from "zod";
import { UserError } from "../../../enforcer/errors.ts";
import { inDependencyOrder, type PlanStep, planSchema } from "../../../roles/plan/plan.ts";

const VERSION = 1;

const stateSchema = z.discriminatedUnion("phase", [
  /** `forPair` is an approved plan of which the pair has no session yet. */
  z.object({ phase: z.literal("idle"), forPair: planSchema.optional() }),
  z.object({
    phase: z.literal("preparing"),
    /** The tools that come back when preparing ends. */
    toolsBefore: z.array(z.string()),
    proposed: planSchema.optional(),
  }),
  z.object({ phase: z.literal("executing"), plan: planSchema, completed: z.array(z.string()) }),
]);
const savedSchema = z.object({ version: z.literal(VERSION), state: stateSchema });

export type PrepareState = z.infer<typeof stateSchema>;
export type Executing = Extract<PrepareState, { phase: "executing" }>;
export type Todo = PlanStep & { completed: boolean };

export function toSaved(state: PrepareState): z.infer<typeof savedSchema> {
  return { version: VERSION, state };
}

/** Gives undefined for a damaged entry, or one of another version. */
export function fromSaved(data: unknown): PrepareState | undefined {
  return savedSchema.safeParse(data).data?.state;
}

export function todosOf({ plan, completed }: Executing): Todo[] {
  return plan.steps.map((step) => ({ ...step, completed: completed.includes(step.id) }));
}

export function currentStep({ plan, completed }: Executing): PlanStep | undefined {
  return inDependencyOrder(plan).find(({ id }) => !completed.includes(id));
}

export function completeStep(state: Executing, stepId: string | undefined): Executing {
  const id = stepId?.trim().replace(/^(?:step)?[ _-]?(\d+)$/i, "step-$1");
  const step = state.plan.steps.find((candidate) => candidate.id === id);
  if (!step) {
    const ids = state.plan.steps.map((known) => known.id).join(", ");
    throw new UserError(stepId ? `The plan has no ${stepId}.` : "No stepId was given.", `Give one of: ${ids}.`);
  }
  const open = step.dependencies.filter((needed) => !state.completed.includes(needed));
  if (open.length > 0) throw new UserError(`${step.id} depends on ${open.join(", ")}.`, "Complete that first.");
  return { ...state, completed: [...new Set([...state.completed, step.id])] };
}

export function progressText(state: Executing): string {
  const lines = todosOf(state).flatMap(({ completed, number, title, files, dependencies }) => [
    `[${completed ? "x" : " "}] ${number}. ${title}`,
    ...(files.length > 0 ? [`    Files: ${files.join(", ")}`] : []),
    ...(dependencies.length > 0 ? [`    Dependencies: ${dependencies.join(", ")}`] : []),
  ]);
  return [`${state.completed.length}/${state.plan.steps.length} steps complete`, ...lines].join("\n");
}
