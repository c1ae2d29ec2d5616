import type { z } from "zod";
import type { Edit } from "../../enforcer/git/versions.ts";
import type { Workspace } from "../../enforcer/workspace/workspace.ts";
import type { AnyEvent, Entry, EventOf } from "./events.ts";
import type { Recorder } from "./journal.ts";
import type { Run } from "./session.ts";
import { coreChange, initialState, type Stage, type State } from "./state.ts";
import type { Summary } from "./summary.ts";

export type Step = Stage | "abandon" | "prepare" | "research";
export type Steps = Record<Step, () => Promise<void>>;

/** What a mode gives the loop for one run of a session. */
export interface Work {
  workspace: Workspace;
  steps: Steps;
  /** False while the `prepare` step has more to do. */
  isReady(): boolean;
  close(): Promise<void>;
}

/** One kind of work. All but `open` is pure and light, since `status` and the reports read journals too. */
export interface Mode<ModeState extends State = State, Own extends AnyEvent = AnyEvent> {
  /** The `kind` of its sessions' subject. */
  name: string;
  events: z.ZodType<Own>;
  /** Throws if the subject is not this mode's. */
  initial(state: State): ModeState;
  /** What an entry changes, beyond what the engine makes of it. `state` is the state before. */
  apply(state: ModeState, entry: Entry<Own>): Partial<ModeState>;
  verdict(state: ModeState): Pick<Summary, "verified" | "verification" | "depth">;
  /** An interactive session has no time limit, and an interruption pauses it. */
  isInteractive: boolean;
  /** No model is opened for it. */
  hasNoRoles?: boolean;
  open(run: Run<ModeState, Own>): Promise<Work>;
  /** What the session has written and not committed, for when it is abandoned. */
  uncommitted(root: string, journal: Recorder<ModeState, Own>): Promise<Edit[]>;
}

/** The state after one more entry. */
export function advance<ModeState extends State, Own extends AnyEvent>(
  mode: Mode<ModeState, Own>,
  state: ModeState,
  entry: Entry<Own>,
): ModeState {
  // The engine's fold skips the events that it does not know.
  return { ...state, ...coreChange(state, entry as Entry), ...mode.apply(state, entry), lastAt: entry.at };
}

export function fold<ModeState extends State, Own extends AnyEvent>(
  mode: Mode<ModeState, Own>,
  start: EventOf<"started"> & { at: string },
  entries: readonly Entry<Own>[],
): ModeState {
  return entries.reduce((state, entry) => advance(mode, state, entry), mode.initial(initialState(start)));
}
