import { inDependencyOrder, type Plan, type PlanStep, planSchema } from "../../../roles/plan/plan.ts";
import type { CoreEvent } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { Summary } from "../../engine/summary.ts";
import type { TaskEvent, TaskEventOf } from "./events.ts";

export interface Criterion {
  step: PlanStep;
  text: string;
  proof?: Omit<TaskEventOf<"covered">, "type"> & { commit: string };
}

export interface TaskState extends State {
  mode: "task";
  plan: Plan;
  /** In the order in which they are built. */
  criteria: Criterion[];
  survey?: TaskEventOf<"surveyed">;
  baseline?: TaskEventOf<"baseline">;
  redRun?: string;
  covered?: TaskEventOf<"covered">;
  /** The roles' edits since the last commit, and the checkpoints between them. */
  edits: Omit<TaskEventOf<"edited">, "type">[];
}

/** A step that lists no criteria has its description as the only one. */
export function initialTask(state: State): TaskState {
  const plan = planSchema.parse(state.start.subject.plan);
  const criteria = inDependencyOrder(plan).flatMap((step) => {
    const texts = step.acceptanceCriteria.length > 0 ? step.acceptanceCriteria : [step.what ?? step.title];
    return texts.map((text) => ({ step, text }));
  });
  return { ...state, mode: "task", plan, criteria, edits: [] };
}

export function currentCriterion({ criteria, baseline }: TaskState): Criterion | undefined {
  return baseline?.criterion === undefined ? undefined : criteria[baseline.criterion];
}

function afterCommit(task: TaskState, commit: string): Partial<TaskState> {
  const current = currentCriterion(task);
  const proof = task.covered && { ...task.covered, commit };
  const criteria = task.criteria.map((each) => (each === current ? { ...each, proof } : each));
  return { criteria, baseline: undefined, redRun: undefined, covered: undefined, edits: [] };
}

export function applyToTask(task: TaskState, event: CoreEvent | TaskEvent): Partial<TaskState> {
  switch (event.type) {
    case "surveyed":
      return { survey: event };
    case "baseline": {
      // A criterion comes up again when its test has stopped passing.
      const criteria = task.criteria.map((each, index) =>
        index === event.criterion ? { ...each, proof: undefined } : each,
      );
      return { criteria, baseline: event };
    }
    case "red-run":
      return { redRun: event.run };
    case "edited":
      return { edits: [...task.edits, event] };
    // In format 1, these events were the only record of their checkpoints.
    case "turn-started":
    case "green":
      return event.snapshot ? { edits: [...task.edits, { files: [], snapshot: event.snapshot }] } : {};
    case "covered":
      return { covered: event };
    case "committed":
      return afterCommit(task, event.commit);
    default:
      return {};
  }
}

export interface TaskSummary {
  criteria: {
    step: number;
    criterion: string;
    /** Empty until the criterion's test is committed. */
    tests: string[];
    commit?: string;
    /** Whether the test passed at once, and so was never seen to fail. */
    confirming?: boolean;
  }[];
  olderFailures: string[];
  weakerGate?: string;
}

export function taskVerdict({ criteria, survey }: TaskState): Pick<Summary, "verified" | "verification"> & TaskSummary {
  return {
    verified: false,
    verification: `a committed test for ${criteria.filter(({ proof }) => proof).length} of ${criteria.length} criteria`,
    criteria: criteria.map(({ step, text, proof }) => ({
      step: step.number,
      criterion: text,
      tests: proof?.tests ?? [],
      commit: proof?.commit,
      confirming: proof?.confirming,
    })),
    olderFailures: survey?.olderFailures ?? [],
    weakerGate: survey?.weakerGate,
  };
}
