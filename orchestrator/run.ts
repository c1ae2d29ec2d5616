import { messageOf, UserError } from "../enforcer/errors.ts";
import { SnapshotStore } from "../enforcer/snapshots/store.ts";
import { ModelFailure } from "../roles/model-failure.ts";
import { layoutOf } from "./problem/layout.ts";
import type { Problem } from "./problem/problem.ts";
import { Journal, type Listener } from "./session/journal.ts";
import { limitReached, Stop } from "./session/limits.ts";
import { runLoop } from "./session/loop.ts";
import { enterBranch } from "./session/repository.ts";
import type { Session, Task } from "./session/session.ts";
import { type Summary, summarize } from "./session/summary.ts";
import { releaseSnapshots } from "./session/tree.ts";
import { abandonTurn } from "./session/turn.ts";
import { lockWorkspace } from "./session/workspace-lock.ts";
import { checkRoomFor } from "./solve/set-up.ts";
import { solveTask } from "./solve/task.ts";

/** What a front end gives to a session. */
export interface RunOptions extends Pick<Session, "root" | "settings" | "models" | "signal" | "onUsage" | "otherCost"> {
  finish?: Partial<Session["finish"]>;
  onEvent: Listener;
}

function taskFor(session: Session): Task {
  return solveTask(session, session.journal.state.start.subject.problem);
}

/** Leaves the workspace as the last finished turn left it, and says in the journal why the session stopped. */
async function recordStop(session: Session, task: Task, error: unknown): Promise<void> {
  const { journal, signal } = session;
  const cause: unknown = signal.aborted ? signal.reason : error;
  await abandonTurn(session, task);
  const reason =
    cause instanceof Error && cause.name === "AbortError" ? "You interrupted the session." : messageOf(cause);
  journal.record({
    type: "stopped",
    reason,
    limit: cause instanceof Stop ? cause.limit : undefined,
    modelFault: cause instanceof ModelFailure ? cause.kind : undefined,
  });
}

async function drive(journal: Journal, options: RunOptions): Promise<Summary> {
  const { root, settings } = options;
  const store = await SnapshotStore.open(root, { alwaysInclude: [`${journal.state.start.dir}/*.{ts,md}`] });
  const deadline = new AbortController();
  const timer = setTimeout(
    () => deadline.abort(limitReached(settings.limits, "minutes")),
    settings.limits.minutes * 60_000,
  );
  const finish = {
    index: options.finish?.index ?? true,
    pullRequest: options.finish?.pullRequest ?? settings.pullRequest,
  };
  const session: Session = {
    ...options,
    journal,
    store,
    finish,
    signal: AbortSignal.any([options.signal, deadline.signal]),
  };
  const task = taskFor(session);
  try {
    await runLoop(session, task);
    await releaseSnapshots(session);
  } catch (error) {
    const keyRefused = error instanceof ModelFailure && error.kind === "refused-key";
    if (keyRefused && !journal.state.prepared) {
      journal.discard();
      throw error;
    }
    await recordStop(session, task, error);
  } finally {
    clearTimeout(timer);
    await task.close();
  }
  return summarize(journal.state);
}

/** Reports a misspelt model now, and not when its role first comes up. */
export async function checkModels({ settings, models }: RunOptions): Promise<void> {
  const roleModels = Object.values(settings.roles).map((role) => role.model);
  for (const name of new Set([undefined, ...roleModels])) await models(name);
}

/** Holds the workspace while `open` finds or makes the journal, and while its session runs. */
async function run(title: string, options: RunOptions, open: () => Promise<Journal>): Promise<Summary> {
  const unlock = await lockWorkspace(options.root, title);
  try {
    await checkModels(options);
    return await drive(await open(), options);
  } finally {
    await unlock();
  }
}

async function reopen(journal: Journal, { root, onEvent }: RunOptions): Promise<Journal> {
  const { prepared, start } = journal.state;
  if (prepared) await enterBranch(root, start.branch);
  journal.attach(onEvent);
  journal.record({ type: "resumed" });
  return journal;
}

/** Solves a problem, or goes on with its unfinished session. */
export function solveProblem(problem: Problem, options: RunOptions): Promise<Summary> {
  const { root, onEvent } = options;
  return run(problem.title, options, async () => {
    const { dir, branch } = layoutOf(problem);
    const unfinished = Journal.unfinished(root, ({ start }) => start.dir === dir);
    if (unfinished) return reopen(unfinished, options);
    await checkRoomFor(root, problem);
    const journal = Journal.create(root, { subject: { kind: "solve", problem }, title: problem.title, dir, branch });
    journal.attach(onEvent);
    for (const entry of journal.entries) onEvent(entry, journal.state);
    return journal;
  });
}

export function unfinishedSession(root: string): Journal {
  const journal = Journal.unfinished(root);
  if (journal) return journal;
  throw new UserError("This workspace has no unfinished session.", "Start one with a problem.");
}

export function resumeSession(options: RunOptions): Promise<Summary> {
  const { title } = unfinishedSession(options.root).state.start;
  // The journal is read again under the lock, as its last owner may have written to it since.
  return run(title, options, () => reopen(unfinishedSession(options.root), options));
}
