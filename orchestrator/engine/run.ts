// Starts or resumes a session, and ends it properly however its loop ends.

import { messageOf, UserError } from "../../enforcer/errors.ts";
import { enterBranch } from "../../enforcer/git/repository.ts";
import { ModelFailure } from "../../roles/model-failure.ts";
import type { AnyEvent, Entry, EventOf } from "./events.ts";
import { Journal, type Start } from "./journal.ts";
import { limitReached, Pause, Stop } from "./limits.ts";
import { runLoop } from "./loop.ts";
import type { Mode } from "./mode.ts";
import type { RunOptions } from "./session.ts";
import type { State } from "./state.ts";
import { findUnfinished, type StoredSession } from "./stored-sessions.ts";
import { type Summary, summarize } from "./summary.ts";
import { lockWorkspace } from "./workspace-lock.ts";

export interface Watched<ModeState, Own extends AnyEvent> extends RunOptions {
  onEvent?(entry: Entry<Own>, state: ModeState): void;
}

/** Nothing has been made or paid for, so there is nothing to resume. */
function isFailedStart({ prepared, usage }: State, error: unknown): boolean {
  if (prepared) return false;
  return error instanceof ModelFailure
    ? error.kind === "refused-key"
    : error instanceof UserError && usage.requests === 0;
}

function stopEvent(cause: unknown, isInteractive: boolean): EventOf<"stopped"> {
  if (cause instanceof Error && cause.name === "AbortError") {
    return stopEvent(isInteractive ? new Pause() : new Stop("You interrupted the session."), isInteractive);
  }
  return {
    type: "stopped",
    reason: messageOf(cause),
    limit: cause instanceof Stop ? cause.limit : undefined,
    modelFault: cause instanceof ModelFailure ? cause.kind : undefined,
    paused: cause instanceof Pause || undefined,
  };
}

async function drive<ModeState extends State, Own extends AnyEvent>(
  journal: Journal<ModeState, Own>,
  options: RunOptions,
): Promise<Summary> {
  const { mode } = journal;
  const { limits } = options.settings;
  const deadline = new AbortController();
  const signal = AbortSignal.any([options.signal, deadline.signal]);
  const run = { ...options, journal, signal };
  const work = await mode.open(run);
  const expire = (): void => deadline.abort(limitReached(limits, "minutes"));
  const timer = mode.isInteractive ? undefined : setTimeout(expire, limits.minutes * 60_000);
  try {
    await runLoop(run, work);
    await work.workspace.releaseCheckpoints();
  } catch (error) {
    if (isFailedStart(journal.state, error)) {
      journal.discard();
      throw error;
    }
    // On a full disk this fails too. The loop does it again when the session resumes.
    await work.steps.abandon().catch(() => {});
    journal.record(stopEvent(signal.aborted ? signal.reason : error, mode.isInteractive));
  } finally {
    clearTimeout(timer);
    await work.close();
  }
  return summarize(mode, journal.state);
}

/** Reports a misspelt model now, and not when its role first comes up. */
export async function checkModels({ settings, models }: RunOptions): Promise<void> {
  const roleModels = Object.values(settings.roles).map((role) => role.model);
  for (const name of new Set([undefined, ...roleModels])) await models(name);
}

export interface Wanted {
  title: string;
  /** The unfinished session to go on with, if there is one. It is called under the workspace's lock. */
  find(): StoredSession | undefined;
  /** What a new session is about. Throws if it cannot start. */
  start(): Promise<Start>;
}

export async function runSession<ModeState extends State, Own extends AnyEvent>(
  mode: Mode<ModeState, Own>,
  wanted: Wanted,
  options: Watched<ModeState, Own>,
): Promise<Summary> {
  const { root, onEvent = () => {} } = options;
  const unlock = await lockWorkspace(root, wanted.title);
  try {
    await checkModels(options);
    const stored = wanted.find();
    const journal = stored ? Journal.open(stored, mode) : Journal.create(root, mode, await wanted.start());
    if (journal.state.prepared) await enterBranch(root, journal.state.start.branch);
    journal.attach(onEvent);
    if (stored) journal.record({ type: "resumed" });
    else onEvent(journal.state.start, journal.state);
    return await drive(journal, options);
  } finally {
    await unlock();
  }
}

/** Goes on with a session that was found before the lock was taken, and so may have moved on since. */
export function resumeSession<ModeState extends State, Own extends AnyEvent>(
  mode: Mode<ModeState, Own>,
  { start }: StoredSession,
  options: Watched<ModeState, Own>,
): Promise<Summary> {
  const find = (): StoredSession | undefined => findUnfinished(options.root, ({ at }) => at === start.at);
  const ended = new UserError("That session has ended meanwhile.", "See tdd-pair status.");
  return runSession(mode, { title: start.title, find, start: () => Promise.reject(ended) }, options);
}
