import { basename } from "node:path";
import { type Coverage, SnapshotStore } from "../../enforcer/snapshots/store.ts";
import type { Workspace, WorkspaceOptions } from "../../enforcer/workspace/workspace.ts";
import type { ModelFailure } from "../../roles/model-failure.ts";
import type { Models } from "../../roles/models.ts";
import type { ReviewPlan } from "../../roles/plan/draft.ts";
import type { RequestUsage } from "../../roles/subagent.ts";
import type { AnyEvent } from "./events.ts";
import type { Recorder } from "./journal.ts";
import type { Settings } from "./settings.ts";
import type { State } from "./state.ts";

/** The person at the terminal, in an interactive mode. */
export interface Person {
  /** Shows what is expected, and gives their next line, or undefined when their input has ended. */
  ask(prompt: string, signal: AbortSignal): Promise<string | undefined>;
}

/** What a session is given from outside. */
export interface RunOptions {
  root: string;
  settings: Settings;
  models: Models;
  signal: AbortSignal;
  person?: Person;
  /** Overrides the setting. */
  pullRequest?: boolean;
  /** The session is one of many, whose caller updates the index and opens the pull request, once for all. */
  isOneOfMany?: boolean;
  /** Settings for git's commits, as `name=value`. */
  gitConfig?: string[];
  /** Asks the user. Without it, the answer is no. */
  confirm?(question: string): Promise<boolean>;
  /** Without it, the Planner's plan is accepted. */
  reviewPlan?: ReviewPlan;
  /** The user's answer to the open question, or else their remark. */
  say?: string;
  /** What other sessions have spent of a cost limit that they share with this one. */
  otherCost?(): number;
  onUsage?(model: { provider: string; id: string }, usage: RequestUsage): void;
  /** Called with the failure that has stopped the session. */
  onModelFailure?(failure: ModelFailure): void;
}

/** One run of a session, from its start or resumption to its end or stop. */
export interface Run<ModeState extends State = State, Own extends AnyEvent = never> extends RunOptions {
  journal: Recorder<ModeState, Own>;
  /** Stops the run from any depth, as `signal` does. */
  halt(reason: Error): void;
}

export interface Session<ModeState extends State = State, Own extends AnyEvent = never> extends Run<ModeState, Own> {
  workspace: Workspace;
}

export function checkpointsOf({ path }: Pick<Recorder, "path">): string {
  return basename(path, ".jsonl");
}

export async function workspaceOptions(
  { root, journal, signal, halt, gitConfig }: Run,
  coverage: Coverage,
): Promise<WorkspaceOptions> {
  return {
    store: await SnapshotStore.open(root, coverage),
    signal,
    hasBegun: () => journal.state.prepared,
    onLeft: halt,
    branch: journal.state.start.branch,
    name: checkpointsOf(journal),
    gitConfig,
    onUndone: (paths, reason) => journal.record({ type: "undone", paths, reason }),
    onNotice: (text) => journal.record({ type: "notice", text }),
  };
}

export function wantsPullRequest({ pullRequest, settings, isOneOfMany }: RunOptions): boolean {
  return !isOneOfMany && (pullRequest ?? settings.pullRequest);
}
