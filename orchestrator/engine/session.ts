import type { TestRun } from "../../enforcer/runners/result.ts";
import type { Change, SnapshotStore } from "../../enforcer/snapshots/store.ts";
import type { Card, Role, WriteScope } from "../../roles/card.ts";
import type { Models } from "../../roles/models.ts";
import type { RequestUsage } from "../../roles/subagent.ts";
import type { ShellCall, ShellResult } from "../../roles/tools.ts";
import type { Claim, EventOf } from "./events.ts";
import type { Journal } from "./journal.ts";
import type { Settings } from "./settings.ts";
import type { Stage, State } from "./state.ts";

/** The person at the terminal in coach mode. */
export interface Learner {
  /** Shows what is expected, and gives their next line, or undefined when their input has ended. */
  ask(prompt: string, signal: AbortSignal): Promise<string | undefined>;
}

/** One run of a session, from its start or resumption to its end or stop. */
export interface Session {
  root: string;
  journal: Journal;
  store: SnapshotStore;
  settings: Settings;
  models: Models;
  signal: AbortSignal;
  /** What the wrap-up does beyond the problem's own folder. A batch does both once, for all its problems. */
  finish: { index: boolean; pullRequest: boolean };
  learner?: Learner;
  /** Takes the place of the store's `restore` where the user works in the same files as the roles. */
  restore?(snapshot: string, reason: string, only: (path: string) => boolean): Promise<Change[]>;
  /** What other sessions have spent of a cost limit that they share with this one. */
  otherCost?(): number;
  onUsage?(model: { provider: string; id: string }, usage: RequestUsage): void;
}

/** The files that a role may write. */
export interface Scope {
  /** For refusals: "You may write only {description}". */
  description: string;
  allows(path: string): boolean;
  /** For a scope of one file: what that file becomes when the role answers with this code in a fence. */
  fenced?: { path: string; toFile(code: string): string | undefined };
}

export type RedVerdict =
  | { kind: "no-test" }
  | { kind: "fault"; fault: string; questioned?: Claim }
  | { kind: "test"; confirming: boolean; test: EventOf<"red">["test"]; required: string[]; run: TestRun };

/** Notes the tree as one of the turn's versions, and gives its snapshot. */
export type Keep = () => Promise<string>;

/** How roles change files where the user works in the same ones. With hands, a role also has a shell. */
export interface Hands {
  write(card: Card, path: string, content: string, keep: Keep): Promise<void>;
  /** Without `keep`, the shell may only read. */
  shell(card: Card, call: ShellCall, keep?: Keep): Promise<ShellResult>;
}

/** What a role's turn needs to know of the work at hand. */
export interface Setting {
  /** All that the role needs to read, with the parts that never change first. */
  brief(role: Role): Promise<string>;
  scope(writes: WriteScope): Scope;
  mayRead(path: string): boolean;
  hands?: Hands;
  /** Runs the tests under the tree check. */
  runTests(): Promise<TestRun>;
}

/** What is particular to one kind of task. The loop and its steps are the same for all. */
export interface Task extends Setting {
  /** The stages that somebody other than the pair carries out. */
  steps?: Partial<Record<Stage, () => Promise<void>>>;
  commitSubject?(state: State): string;
  /** Makes the next thing that the pair cannot start without. */
  prepare(): Promise<void>;
  /** Judges what the Driver has changed since the snapshot `base`. */
  judgeRed(base: string): Promise<RedVerdict>;
  /** Why `run` is not green, given the ids of the tests that must pass. */
  greenFault(run: TestRun, required: string[]): string | undefined;
  /** Settles a dispute over the open cycle's test from evidence, where there is some. */
  rule(): Promise<Omit<EventOf<"ruled">, "type"> | undefined>;
  /** The paths that a cycle's commit holds. */
  ownPaths(): Promise<string[]>;
  /** Checks the completion criteria, and records the outcome. */
  checkDone(): Promise<void>;
  wrapUp(): Promise<void>;
  close(): Promise<void>;
}
