// Starts or resumes a session, and ends it properly however its loop ends.

import { unconfinedNotice } from "../../enforcer/confinement/setting.ts";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import { lazily } from "../../enforcer/lazy.ts";
import { ModelFailure } from "../../roles/model-failure.ts";
import type { AnyEvent, Entry, EventOf } from "./events.ts";
import { Journal, type Start } from "./journal.ts";
import { limitReached, Pause, Stop } from "./limits.ts";
import { runLoop } from "./loop.ts";
import type { Mode } from "./mode.ts";
import { returnToBranch } from "./return-to-branch.ts";
import type { Run, RunOptions } from "./session.ts";
import { whyStale } from "./stale.ts";
import type { State } from "./state.ts";
import { findUnfinished, type StoredSession } from "./stored-sessions.ts";
import { type Summary, summarize } from "./summary.ts";
import { lockWorkspace } from "./workspace-lock.ts";

export interface Watched<ModeState, Own extends AnyEvent> extends RunOptions {
  onEvent?(entry: Entry<Own>, state: ModeState): void;
}

/** Nothing has been made or paid for, so there is nothing to resume. */
function isFailedStart({ prepared, usage, running }: State, error: unknown): boolean {
  // The Planner's turn may follow an answer or an edit of the user's.
  if (prepared || running?.role === "planner") return false;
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

async function runToEnd<ModeState extends State, Own extends AnyEvent>(
  journal: Journal<ModeState, Own>,
  run: Run<ModeState, Own>,
): Promise<void> {
  const work = await journal.mode.open(run);
  try {
    await runLoop(run, work);
    await work.workspace.releaseCheckpoints();
  } catch (error) {
    if (isFailedStart(journal.state, error)) {
      journal.discard();
      throw error;
    }
    // A step can fail in many ways on another branch's files, and this names the cause.
    await work.workspace.check().catch(() => {});
    // On a full disk this fails too. The loop does it again when the session resumes.
    await work.steps.abandon().catch(() => {});
    journal.record(stopEvent(run.signal.aborted ? run.signal.reason : error, journal.mode.isInteractive));
    if (error instanceof ModelFailure) run.onModelFailure?.(error);
  } finally {
    await work.close();
  }
}

async function drive<ModeState extends State, Own extends AnyEvent>(
  journal: Journal<ModeState, Own>,
  options: Watched<ModeState, Own>,
  isResumed: boolean,
): Promise<Summary> {
  const { root, settings, say, onEvent = () => {} } = options;
  const { limits } = settings;
  const stop = new AbortController();
  const signal = AbortSignal.any([options.signal, stop.signal]);
  const halt = (reason: Error): void => stop.abort(reason);
  const timer = journal.mode.isInteractive
    ? undefined
    : setTimeout(() => halt(limitReached(limits, "minutes")), limits.minutes * 60_000);
  try {
    if (journal.state.prepared) await returnToBranch(root, journal, signal);
    journal.attach(onEvent);
    if (isResumed) journal.record({ type: "resumed" });
    else onEvent(journal.state.start, journal.state);
    if (say) journal.record({ type: "answered", question: journal.state.openQuestion, text: say });
    const notice = unconfinedNotice(settings.confinement);
    if (notice) journal.record({ type: "notice", text: notice });
    await runToEnd(journal, { ...options, journal, signal, halt });
    return summarize(journal.mode, journal.state);
  } finally {
    clearTimeout(timer);
  }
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
  /** Why that session is not the one that is wanted any more. */
  whyOutdated?(stored: StoredSession): string | undefined;
  /** What a new session is about. Throws if it cannot start. */
  start(): Promise<Start>;
}

/** The session to go on with. One that cannot go on is abandoned, if the user agrees. */
async function openUnfinished<ModeState extends State, Own extends AnyEvent>(
  mode: Mode<ModeState, Own>,
  wanted: Wanted,
  { root, signal, confirm, onEvent }: Watched<ModeState, Own>,
): Promise<Journal<ModeState, Own> | undefined> {
  const stored = wanted.find();
  if (!stored) return undefined;
  const journal = Journal.open(stored, mode);
  const reason = (await whyStale(root, journal.state)) ?? wanted.whyOutdated?.(stored);
  if (!reason) return journal;
  const cause = `"${stored.start.title}" has an unfinished session, but ${reason}.`;
  if (!(await confirm?.(`${cause} Abandon it, keeping its work, and start afresh?`))) {
    throw new UserError(cause, "To start afresh, run tdd-pair abandon, which keeps its work, and then start again.");
  }
  const { abandonSession } = await lazily(() => import("./abandon.ts"));
  await abandonSession(root, journal, signal);
  onEvent?.(journal.entries.at(-1) as Entry<Own>, journal.state);
  return undefined;
}

export async function runSession<ModeState extends State, Own extends AnyEvent>(
  mode: Mode<ModeState, Own>,
  wanted: Wanted,
  options: Watched<ModeState, Own>,
): Promise<Summary> {
  const { root } = options;
  const unlock = await lockWorkspace(root, wanted.title);
  try {
    if (!mode.hasNoRoles) await checkModels(options);
    const unfinished = await openUnfinished(mode, wanted, options);
    return await drive(
      unfinished ?? Journal.create(root, mode, await wanted.start()),
      options,
      unfinished !== undefined,
    );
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
  const { title, subject, dir, branch } = start;
  function find(): StoredSession {
    const stored = findUnfinished(options.root, ({ at }) => at === start.at);
    if (stored) return stored;
    throw new UserError("That session has ended meanwhile.", "See tdd-pair status.");
  }
  return runSession(mode, { title, find, start: async () => ({ title, subject, dir, branch }) }, options);
}
