import { summarizeTask, type TaskSummary } from "../modes/task/state.ts";
import type { State } from "./state.ts";

export const PAUSED = "The session is paused.";

/** A session's outcome, as `--json` prints it. */
export interface Summary extends Partial<TaskSummary> {
  status: "solved" | "stopped";
  verified: boolean;
  /** The verification's counts, or why there was none. */
  verification: string;
  title: string;
  dir: string;
  branch: string;
  cycles: { red: number; confirming: number };
  blockedWrites: number;
  requests: number;
  tokens: number;
  costUsd: number;
  /** The address of the pull request. */
  pullRequest?: string;
  /** What the wrap-up left undone, and how to finish it. */
  notes?: string[];
  /** Why the session stopped, and the name of the limit if it reached one. */
  reason?: string;
  limit?: string;
  /** The kind of the provider's failure, if that stopped it. */
  modelFault?: string;
}

export function describeVerification({ verification, oracle, task }: State): string {
  if (task)
    return `a committed test for ${task.criteria.filter(({ proof }) => proof).length} of ${task.criteria.length} criteria`;
  if (verification?.status !== "passed") return `not verified: ${oracle.gap ?? "verification has not passed"}`;
  const { samples, largestMs } = verification;
  return `verified: equal to the oracle on ${samples} seeded inputs, largest input in ${Math.round(largestMs)} ms`;
}

export function summarize(state: State): Summary {
  const { title, dir, branch } = state.start;
  const confirming = state.cycles.filter((cycle) => cycle.confirming).length;
  return {
    status: state.status === "solved" ? "solved" : "stopped",
    verified: state.status === "solved" && state.verification?.status === "passed",
    verification: describeVerification(state),
    title,
    dir,
    branch,
    cycles: { red: state.cycles.length - confirming, confirming },
    blockedWrites: state.blocked,
    requests: state.usage.requests,
    tokens: state.usage.tokens,
    costUsd: state.usage.cost,
    pullRequest: state.solved?.pullRequest,
    notes: state.solved?.notes,
    reason: state.stop?.reason,
    limit: state.stop?.limit,
    modelFault: state.stop?.modelFault,
    ...(state.task && summarizeTask(state.task)),
  };
}
