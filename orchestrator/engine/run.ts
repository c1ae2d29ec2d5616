import { messageOf, UserError } from "../../enforcer/errors.ts";
import { enterBranch } from "../../enforcer/git/repository.ts";
import { SnapshotStore } from "../../enforcer/snapshots/store.ts";
import { restoreOwnEdits } from "../../enforcer/workspace/shared.ts";
import { ModelFailure } from "../../roles/model-failure.ts";
import type { Plan } from "../../roles/plan/plan.ts";
import { layoutOf } from "../exercise/problem/layout.ts";
import type { Problem } from "../exercise/problem/problem.ts";
import { asReviewIfSolved, checkRoomFor } from "../exercise/session/set-up.ts";
import { solveTask } from "../modes/solve/steps.ts";
import { projectRules, watchedGlobs } from "../modes/task/project.ts";
import { titleOfPlan } from "../modes/task/request.ts";
import { checkTask, freeBranch } from "../modes/task/start.ts";
import { Journal, type Listener } from "./journal.ts";
import { limitReached, Stop } from "./limits.ts";
import { runLoop } from "./loop.ts";
import type { Session, Task } from "./session.ts";
import { PAUSED, type Summary, summarize } from "./summary.ts";
import { releaseSnapshots } from "./tree.ts";
import { abandonTurn } from "./turn.ts";
import { lockWorkspace } from "./workspace-lock.ts";

/** What a front end gives to a session. */
export interface RunOptions
  extends Pick<Session, "root" | "settings" | "models" | "signal" | "onUsage" | "otherCost" | "learner"> {
  finish?: Partial<Session["finish"]>;
  onEvent: Listener;
}

async function taskFor(session: Session): Promise<Task> {
  const { subject } = session.journal.state.start;
  if (subject.kind === "task") {
    return (await import("../modes/task/steps.ts")).planTask(session, subject.plan, projectRules(session.root));
  }
  const { kind, problem } = subject;
  return kind === "coach"
    ? (await import("../modes/coach/steps.ts")).coachTask(session, problem)
    : solveTask(session, problem);
}

/** Leaves the workspace as the last finished turn left it, and says in the journal why the session stopped. */
async function recordStop(session: Session, task: Task, error: unknown): Promise<void> {
  const { journal, signal } = session;
  const cause: unknown = signal.aborted ? signal.reason : error;
  // On a full disk this fails too. The loop does it again when the session resumes.
  await abandonTurn(session, task).catch(() => {});
  const interrupted = session.learner ? PAUSED : "You interrupted the session.";
  const reason = cause instanceof Error && cause.name === "AbortError" ? interrupted : messageOf(cause);
  journal.record({
    type: "stopped",
    reason,
    limit: cause instanceof Stop ? cause.limit : undefined,
    modelFault: cause instanceof ModelFailure ? cause.kind : undefined,
  });
}

async function drive(journal: Journal, options: RunOptions): Promise<Summary> {
  const { root, settings } = options;
  const isTask = journal.state.start.subject.kind === "task";
  const alwaysInclude = isTask ? watchedGlobs(projectRules(root)) : [`${journal.state.start.dir}/*.{ts,md}`];
  const store = await SnapshotStore.open(root, { alwaysInclude });
  const deadline = new AbortController();
  const timer = setTimeout(
    () => deadline.abort(limitReached(settings.limits, "minutes")),
    settings.limits.minutes * 60_000,
  );
  // A learner takes the time that they need.
  if (journal.state.start.subject.kind === "coach") clearTimeout(timer);
  const finish = {
    index: options.finish?.index ?? journal.state.start.dir.startsWith("leetcode/"),
    pullRequest: options.finish?.pullRequest ?? settings.pullRequest,
  };
  const session: Session = {
    ...options,
    journal,
    store,
    finish,
    signal: AbortSignal.any([options.signal, deadline.signal]),
    restore: isTask ? (...request) => restoreOwnEdits(session, ...request) : undefined,
  };
  const task = await taskFor(session);
  try {
    await runLoop(session, task);
    await releaseSnapshots(session);
  } catch (error) {
    const keyRefused = error instanceof ModelFailure && error.kind === "refused-key";
    if ((keyRefused || (isTask && error instanceof UserError)) && !journal.state.prepared) {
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

/** Solves or coaches a problem, or goes on with its unfinished session. */
export function solveProblem(given: Problem, options: RunOptions, kind: "solve" | "coach" = "solve"): Promise<Summary> {
  const { root, onEvent } = options;
  return run(given.title, options, async () => {
    const unfinished = Journal.unfinished(
      root,
      ({ start: { subject } }) => subject.kind === kind && subject.problem.slug === given.slug,
    );
    if (unfinished) return reopen(unfinished, options);
    const problem = kind === "coach" ? await asReviewIfSolved(root, given) : given;
    const { dir, branch } = layoutOf(problem);
    await checkRoomFor(root, problem);
    const journal = Journal.create(root, { subject: { kind, problem }, title: problem.title, dir, branch });
    journal.attach(onEvent);
    for (const entry of journal.entries) onEvent(entry, journal.state);
    return journal;
  });
}

/** Builds a plan test-first in the user's own repository, or goes on with its unfinished session. */
export async function buildPlan(plan: Plan, options: RunOptions): Promise<Summary> {
  const { root, settings, models, onEvent } = options;
  await checkTask(root, plan);
  const title = titleOfPlan(plan);
  return run(title, options, async () => {
    for (const role of ["driver", "navigator"] as const) {
      if ((await models(settings.roles[role]?.model)).callsTools) continue;
      throw new UserError(
        "A task needs a model that calls tools, and this one does not.",
        "Name another with --model.",
      );
    }
    const unfinished = Journal.unfinished(
      root,
      ({ start: { subject } }) => subject.kind === "task" && subject.plan.rawText === plan.rawText,
    );
    if (unfinished) return reopen(unfinished, options);
    const branch = await freeBranch(root, title);
    const journal = Journal.create(root, { subject: { kind: "task", plan }, title, dir: ".", branch });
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
