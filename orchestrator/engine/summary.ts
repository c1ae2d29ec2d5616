import type { Mode } from "./mode.ts";
import type { State } from "./state.ts";

/** A session's outcome, as `--json` prints it. */
export interface Summary {
  status: "solved" | "stopped";
  verified: boolean;
  /** The verification's counts, or why there was none. */
  verification: string;
  /** Where it is verified: on small inputs only, or over the constraints' whole range. */
  depth?: "small" | "full";
  title: string;
  dir: string;
  branch: string;
  /** `other` are those that began with no failing or confirming test, such as a task's chores. */
  cycles: { red: number; confirming: number; other?: number };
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
  /** What a blocked role asks the user. */
  question?: string;
  /** The kind of the provider's failure, if that stopped it. */
  modelFault?: string;
  /** The person has left for now. */
  paused?: boolean;
  /** It cannot be resumed. */
  abandoned?: boolean;
  /** It has ended unsolved, as when a learner gives up. */
  closed?: boolean;
}

export function countCycles({ cycles }: State): Summary["cycles"] {
  const confirming = cycles.filter((cycle) => cycle.confirming).length;
  const other = cycles.filter((cycle) => cycle.kind).length;
  return { red: cycles.length - confirming - other, confirming, ...(other > 0 && { other }) };
}

export function summarize<ModeState extends State>(mode: Pick<Mode<ModeState>, "verdict">, state: ModeState): Summary {
  const { title, dir, branch } = state.start;

  return {
    status: state.status === "solved" ? "solved" : "stopped",
    ...mode.verdict(state),
    title,
    dir,
    branch,
    cycles: countCycles(state),
    blockedWrites: state.blocked,
    requests: state.usage.requests,
    tokens: state.usage.tokens,
    costUsd: state.usage.cost,
    pullRequest: state.solved?.pullRequest,
    notes: state.solved?.notes,
    reason: state.stop?.reason,
    limit: state.stop?.limit,
    question: state.abandoned ? undefined : state.openQuestion,
    modelFault: state.stop?.modelFault,
    paused: state.stop?.paused,
    abandoned: state.abandoned && true,
    closed: state.closed && true,
  };
}
