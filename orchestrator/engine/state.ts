import type { Role } from "../../roles/card.ts";
import type { Verification } from "../exercise/judge/verification.ts";
import { applyToTask, initialTaskState, type TaskState } from "../modes/task/state.ts";
import type { Entry, EventOf, SessionEvent } from "./events.ts";

export type Stage = "red" | "green" | "dispute" | "refactor" | "commit" | "done" | "wrap-up";

export interface Cycle extends Pick<EventOf<"red">, "confirming" | "test" | "required" | "evidence"> {
  number: number;
  approach?: string;
  /** The Navigator's objections to this cycle's test, oldest first. */
  disputes: string[];
}

export interface OracleState {
  source?: string;
  /** Whether the Verifier owes a turn. */
  wanted: boolean;
  /** Why there is no oracle. */
  gap?: string;
  doubts: EventOf<"oracle-doubted">[];
}

/** Everything that the loop knows: a pure fold over the journal. */
export interface State {
  start: EventOf<"started">;
  status: "running" | "stopped" | "solved";
  stop?: EventOf<"stopped">;
  solved?: EventOf<"solved">;
  prepared: boolean;
  stage: Stage;
  /** Where the loop goes once the open cycle is committed. */
  afterCommit: "red" | "done";
  cycles: Cycle[];
  /** The cycle whose test is locked and not yet committed. */
  cycle?: Cycle;
  /** The tree before this cycle's first edit, and when it was last green. */
  base?: string;
  green?: string;
  /** A turn that has begun, and one that has ended and awaits its verdict. */
  running?: EventOf<"turn-started">;
  ended?: EventOf<"turn-ended">;
  question?: string;
  findings?: string;
  handoff?: string;
  /** What the next Driver or Navigator must hear, such as a ruling or the unmet criteria. */
  message?: string;
  /** Each role's rejections since it last made progress. */
  rejections: Partial<Record<Role, EventOf<"rejected">[]>>;
  /** Disputes since a cycle was last committed, and the times that DONE was sent back to the Navigator. */
  disputes: number;
  reworks: number;
  oracle: OracleState;
  verification?: Verification;
  /** Only for a task in the user's own repository. */
  task?: TaskState;
  tests?: EventOf<"tests">;
  blocked: number;
  usage: { requests: number; tokens: number; cost: number };
}

export function initialState(start: EventOf<"started">): State {
  const task = start.subject.kind === "task" ? initialTaskState(start.subject.plan) : undefined;
  return {
    start,
    task,
    status: "running",
    prepared: false,
    stage: "red",
    afterCommit: "red",
    cycles: [],
    rejections: {},
    disputes: 0,
    reworks: 0,
    oracle: { wanted: !task, doubts: [] },
    blocked: 0,
    usage: { requests: 0, tokens: 0, cost: 0 },
  };
}

export function cycleNumber(state: State): number {
  return state.cycles.length + 1;
}

/** A verdict that moves the cycle on uses up the turn, and all that was said to its author. */
const PROGRESS = { ended: undefined, rejections: {}, message: undefined, findings: undefined } as const;

function turnChange(state: State, event: SessionEvent): Partial<State> | undefined {
  switch (event.type) {
    case "turn-started":
      return { running: event, base: state.base ?? event.snapshot };
    case "request": {
      const { requests, tokens, cost } = state.usage;
      return { usage: { requests: requests + 1, tokens: tokens + event.tokens, cost: cost + event.cost } };
    }
    case "blocked":
      return { blocked: state.blocked + 1 };
    case "tests":
      return { tests: event };
    case "turn-ended":
      return { running: undefined, ended: event, question: event.question ?? state.question };
    case "turn-abandoned":
      return {
        running: undefined,
        base: state.stage === "red" && state.base === state.running?.snapshot ? undefined : state.base,
      };
    case "rejected":
      return {
        ended: undefined,
        base: event.rolledBack && state.stage === "red" ? undefined : state.base,
        rejections: { ...state.rejections, [event.role]: [...(state.rejections[event.role] ?? []), event] },
      };
    case "fix-proposed":
    case "written-up":
      return { ended: undefined };
    case "handled":
      return { ended: undefined, rejections: {} };
    case "researched":
      return { ended: undefined, question: undefined, findings: `Asked: ${event.question}\n\n${event.findings}` };
    default:
      return undefined;
  }
}

function cycleChange(state: State, event: SessionEvent): Partial<State> | undefined {
  const { cycle } = state;
  switch (event.type) {
    case "red": {
      const { confirming, test, required, evidence, handoff } = event;
      const opened = { number: cycleNumber(state), confirming, test, required, evidence, disputes: [] };
      return { ...PROGRESS, cycle: opened, handoff, stage: confirming ? "commit" : "green", afterCommit: event.next };
    }
    case "green":
      return {
        ...PROGRESS,
        cycle: cycle && { ...cycle, approach: event.approach },
        green: event.snapshot,
        handoff: event.handoff,
        stage: event.next === "refactor" ? "refactor" : "commit",
        afterCommit: event.next === "done" ? "done" : state.afterCommit,
      };
    case "refactored":
      return { ...PROGRESS, stage: "commit" };
    case "disputed":
      return {
        ended: undefined,
        stage: "dispute",
        disputes: state.disputes + 1,
        cycle: cycle && { ...cycle, disputes: [...cycle.disputes, event.reason] },
      };
    case "ruled": {
      const message = `The test "${cycle?.test.name}" ${event.withdrawn ? "was withdrawn" : "stands"}: ${event.reason}`;
      if (!event.withdrawn) return { ended: undefined, stage: "green", message };
      return { ...PROGRESS, stage: "red", cycle: undefined, base: undefined, handoff: undefined, message };
    }
    case "committed":
      return {
        cycles: cycle ? [...state.cycles, cycle] : state.cycles,
        cycle: undefined,
        base: undefined,
        green: undefined,
        disputes: cycle ? 0 : state.disputes,
        stage: state.afterCommit,
      };
    case "done-requested":
      return { stage: "done", base: undefined };
    case "done-refused": {
      const message = `The task is not done yet:\n${event.unmet.map((line) => `- ${line}`).join("\n")}`;
      if (event.owner === "driver") return { ended: undefined, message, stage: "red" };
      return { ended: undefined, message, stage: "refactor", afterCommit: "done", reworks: state.reworks + 1 };
    }
    case "done":
      return { ...PROGRESS, stage: "wrap-up" };
    default:
      return undefined;
  }
}

function oracleChange({ oracle, rejections }: State, event: SessionEvent): Partial<State> | undefined {
  const settled = { ended: undefined, verification: undefined, rejections: { ...rejections, verifier: [] } };
  switch (event.type) {
    case "oracle":
      return { ...settled, oracle: { ...oracle, source: event.source, wanted: false } };
    case "no-oracle":
      return { ...settled, oracle: { ...oracle, source: undefined, wanted: false, gap: event.reason } };
    case "oracle-doubted":
      return { ended: undefined, oracle: { ...oracle, wanted: true, doubts: [...oracle.doubts, event] } };
    case "verification":
      return { verification: event.result };
    default:
      return undefined;
  }
}

function lifecycleChange(state: State, event: SessionEvent): Partial<State> | undefined {
  switch (event.type) {
    case "resumed":
      // After a stop, resuming is the user's word that another round of attempts is wanted. After a crash it is not.
      if (state.status !== "stopped") return {};
      return { status: "running", stop: undefined, rejections: {}, disputes: 0, reworks: 0 };
    case "prepared":
      return { prepared: true };
    case "stopped":
      return { status: "stopped", stop: event };
    case "solved":
      return { status: "solved", solved: event };
    default:
      return undefined;
  }
}

export function apply(state: State, event: SessionEvent): State {
  const change =
    turnChange(state, event) ??
    cycleChange(state, event) ??
    oracleChange(state, event) ??
    lifecycleChange(state, event);
  return { ...state, ...change, task: state.task && applyToTask(state.task, event) };
}

export function fold([first, ...rest]: readonly Entry[]): State {
  if (first?.type !== "started") throw new Error("A journal must open with a started event.");
  return rest.reduce(apply, initialState(first));
}
