import type { Finding } from "../../enforcer/gates/finding.ts";
import type { Role } from "../../roles/card.ts";
import type { CoreEvent, EventOf } from "./events.ts";

export type Stage = "red" | "green" | "dispute" | "refactor" | "commit" | "done" | "wrap-up";

export interface Cycle extends Pick<EventOf<"red">, "confirming" | "kind" | "test" | "required" | "evidence"> {
  number: number;
  approach?: string;
  /** The Navigator's objections to this cycle's test, oldest first. */
  disputes: string[];
}

/** Everything that the loop knows: a pure fold over the journal. */
export interface State {
  start: EventOf<"started"> & { at: string };
  /** The time of the latest entry. */
  lastAt: string;
  status: "running" | "stopped" | "solved";
  stop?: EventOf<"stopped">;
  solved?: EventOf<"solved">;
  abandoned?: EventOf<"abandoned">;
  closed?: EventOf<"closed">;
  prepared: boolean;
  stage: Stage;
  /** Where the loop goes once the open cycle is committed. */
  afterCommit: "red" | "done";
  cycles: Cycle[];
  /** The cycle whose test is locked and not yet committed. */
  cycle?: Cycle;
  lastCommit?: string;
  /** The tree before this cycle's first edit, and when it was last green. */
  base?: string;
  green?: string;
  /** A turn that has begun, and one that has ended and awaits its verdict. */
  running?: EventOf<"turn-started">;
  ended?: EventOf<"turn-ended">;
  question?: string;
  /** A blocked role's question for the user, until it is answered or the work goes on. */
  openQuestion?: string;
  answers: EventOf<"answered">[];
  findings?: string;
  handoff?: string;
  /** What the next Driver or Navigator must be told, such as a ruling or the unmet criteria. */
  message?: string;
  /** Why a test was withdrawn, until the Driver has had a turn. */
  withdrawal?: string;
  /** Why DONE was refused, while that is the message, and whether the Driver disputes it. */
  unmet: Finding[];
  disputesUnmet?: boolean;
  /** Each role's rejections since it last made progress. */
  rejections: Partial<Record<Role, EventOf<"rejected">[]>>;
  /** What a role has read in attempts that ran out of requests, and the edit that was undone since its last turn. */
  lookups: Partial<Record<Role, EventOf<"turn-ended">["lookups"]>>;
  undone: Partial<Record<Role, string>>;
  /** Disputes since a cycle was last committed, and the times that DONE was sent back to the Navigator. */
  disputes: number;
  reworks: number;
  tests?: EventOf<"tests">;
  blocked: number;
  usage: { requests: number; tokens: number; cost: number };
}

export function initialState(start: State["start"]): State {
  return {
    start,
    lastAt: start.at,
    status: "running",
    prepared: false,
    stage: "red",
    afterCommit: "red",
    cycles: [],
    answers: [],
    rejections: {},
    lookups: {},
    undone: {},
    disputes: 0,
    reworks: 0,
    unmet: [],
    blocked: 0,
    usage: { requests: 0, tokens: 0, cost: 0 },
  };
}

export function messageFor({ message, withdrawal }: State, role: Role): string | undefined {
  return [role === "driver" && withdrawal, message].filter(Boolean).join("\n\n") || undefined;
}

export function cycleNumber(state: State): number {
  return state.cycles.length + 1;
}

/** A verdict that advances the cycle clears the turn, and the messages for its role. */
const PROGRESS: Partial<State> = {
  ended: undefined,
  rejections: {},
  lookups: {},
  message: undefined,
  unmet: [],
};

const MOST_LOOKUPS = 24;

function lookupsAfter({ lookups }: State, { role, lookups: read = [] }: EventOf<"turn-ended">): State["lookups"] {
  const earlier = (lookups[role] ?? []).filter(({ call }) => !read.some((again) => again.call === call));
  return { ...lookups, [role]: [...earlier, ...read].slice(-MOST_LOOKUPS) };
}

function turnChange(state: State, event: CoreEvent): Partial<State> | undefined {
  switch (event.type) {
    case "turn-started":
      return { running: event, openQuestion: undefined, base: state.base ?? event.snapshot };
    case "request": {
      const { requests, tokens, cost } = state.usage;
      return { usage: { requests: requests + 1, tokens: tokens + event.tokens, cost: cost + event.cost } };
    }
    case "blocked":
      return { blocked: state.blocked + 1 };
    case "tests":
      return { tests: event };
    case "turn-ended":
      return {
        running: undefined,
        ended: event,
        question: event.question ?? state.question,
        lookups: lookupsAfter(state, event),
        undone: { ...state.undone, [event.role]: undefined },
        withdrawal: event.role === "driver" ? undefined : state.withdrawal,
      };
    case "edit-undone":
      return { undone: { ...state.undone, [event.role]: event.patch } };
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
    case "needs-user":
      return { ended: undefined, openQuestion: event.reason, base: state.stage === "red" ? undefined : state.base };
    case "answered":
      return { openQuestion: undefined, answers: [...state.answers, event] };
    case "researched":
      return {
        ended: undefined,
        question: undefined,
        findings: `Asked: ${event.question}\n\n${event.findings}`,
        lookups: { ...state.lookups, researcher: [] },
      };
    default:
      return undefined;
  }
}

function cycleChange(state: State, event: CoreEvent): Partial<State> | undefined {
  const { cycle } = state;
  switch (event.type) {
    case "red": {
      const { confirming, kind, test, required, evidence, handoff } = event;
      const opened = { number: cycleNumber(state), confirming, kind, test, required, evidence, disputes: [] };
      const stage = confirming ? "commit" : "green";
      // A test that enters without a turn leaves the Researcher's findings unread.
      const findings = state.ended ? undefined : state.findings;
      return { ...PROGRESS, findings, cycle: opened, handoff, stage, afterCommit: event.next };
    }
    case "green":
      return {
        ...PROGRESS,
        findings: undefined,
        cycle: cycle && { ...cycle, approach: event.approach },
        green: event.snapshot,
        handoff: event.handoff,
        stage: event.next === "refactor" ? "refactor" : "commit",
        afterCommit: event.next === "done" ? "done" : state.afterCommit,
      };
    case "refactored":
      return { ...PROGRESS, findings: undefined, stage: "commit" };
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
      return { ...PROGRESS, stage: "red", cycle: undefined, base: undefined, handoff: undefined, withdrawal: message };
    }
    case "committed":
      return {
        lastCommit: event.commit,
        cycles: cycle ? [...state.cycles, cycle] : state.cycles,
        cycle: undefined,
        base: undefined,
        green: undefined,
        disputes: cycle ? 0 : state.disputes,
        stage: state.afterCommit,
      };
    case "done-requested":
      return { stage: "done", base: undefined, disputesUnmet: event.disputes };
    case "done-refused": {
      const message = `The task is not done yet:\n${event.unmet.map((line) => `- ${line}`).join("\n")}`;
      const refused = { ended: undefined, handoff: undefined, message, unmet: event.findings };
      if (event.owner === "driver") return { ...refused, stage: "red" };
      return { ...refused, stage: "refactor", afterCommit: "done", reworks: state.reworks + 1 };
    }
    case "done":
      return { ...PROGRESS, stage: "wrap-up" };
    default:
      return undefined;
  }
}

function lifecycleChange(state: State, event: CoreEvent): Partial<State> | undefined {
  switch (event.type) {
    case "resumed":
      // A user who resumes after a stop wants another round of attempts. After a crash the count goes on.
      if (state.status !== "stopped") return {};
      return { status: "running", stop: undefined, rejections: {}, disputes: 0, reworks: 0 };
    case "prepared":
      return { prepared: true };
    case "stopped":
      return { status: "stopped", stop: event };
    case "abandoned":
      return { status: "stopped", stop: { type: "stopped", reason: "You abandoned the session." }, abandoned: event };
    case "closed":
      return { status: "stopped", stop: { type: "stopped", reason: event.reason }, closed: event };
    case "solved":
      return { status: "solved", solved: event };
    default:
      return undefined;
  }
}

export function coreChange(state: State, event: CoreEvent): Partial<State> | undefined {
  return turnChange(state, event) ?? cycleChange(state, event) ?? lifecycleChange(state, event);
}
