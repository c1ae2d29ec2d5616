import { inDependencyOrder, type Plan, type PlanStep } from "../../../roles/plan/plan.ts";
import type { EventOf, SessionEvent } from "../../engine/events.ts";

export interface Criterion {
  step: PlanStep;
  text: string;
  proof?: Omit<EventOf<"covered">, "type"> & { commit: string };
}

/** What a task in the user's repository adds to a session's state. */
export interface TaskState {
  /** In the order in which they are built. */
  criteria: Criterion[];
  survey?: EventOf<"surveyed">;
  baseline?: EventOf<"baseline">;
  redRun?: string;
  covered?: EventOf<"covered">;
}

/** A step that lists no criteria has its description as the only one. */
export function initialTaskState(plan: Plan): TaskState {
  const criteria = inDependencyOrder(plan).flatMap((step) => {
    const texts = step.acceptanceCriteria.length > 0 ? step.acceptanceCriteria : [step.what ?? step.title];
    return texts.map((text) => ({ step, text }));
  });
  return { criteria };
}

export function currentCriterion({ criteria, baseline }: TaskState): Criterion | undefined {
  return baseline?.criterion === undefined ? undefined : criteria[baseline.criterion];
}

function afterCommit(task: TaskState, commit: string): TaskState {
  const current = currentCriterion(task);
  const proof = task.covered && { ...task.covered, commit };
  return { survey: task.survey, criteria: task.criteria.map((each) => (each === current ? { ...each, proof } : each)) };
}

export function applyToTask(task: TaskState, event: SessionEvent): TaskState {
  switch (event.type) {
    case "surveyed":
      return { ...task, survey: event };
    case "baseline": {
      // A criterion comes up again when its test has stopped passing.
      const criteria = task.criteria.map((each, index) =>
        index === event.criterion ? { ...each, proof: undefined } : each,
      );
      return { ...task, criteria, baseline: event };
    }
    case "red-run":
      return { ...task, redRun: event.run };
    case "covered":
      return { ...task, covered: event };
    case "committed":
      return afterCommit(task, event.commit);
    default:
      return task;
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

export function summarizeTask({ criteria, survey }: TaskState): TaskSummary {
  return {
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
