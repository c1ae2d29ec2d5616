import { basename } from "node:path";
import type { TestRun } from "../../enforcer/runners/result.ts";
import { countTests } from "../../enforcer/runners/summary.ts";
import type { Change } from "../../enforcer/snapshots/store.ts";
import { watchTree } from "../../enforcer/workspace/watch.ts";
import type { Session } from "./session.ts";

function pinPrefix({ journal }: Session): string {
  return `session/${basename(journal.path, ".jsonl")}/`;
}

/** Takes a snapshot that stays readable however long the session is paused. */
export async function pinSnapshot(session: Session, name: string): Promise<string> {
  const id = await session.store.take();
  await session.store.keep(pinPrefix(session) + name, id);
  return id;
}

export async function releaseSnapshots(session: Session): Promise<void> {
  await session.store.release(pinPrefix(session));
}

/** `rollBack` without a line in the journal. */
export function restore(
  session: Session,
  snapshot: string,
  reason: string,
  only: (path: string) => boolean,
): Promise<Change[]> {
  return session.restore?.(snapshot, reason, only) ?? session.store.restore(snapshot, reason, only);
}

/** Puts paths back as they were in a snapshot. What this removes can be had again with `tdd-pair recover`. */
export async function rollBack(
  session: Session,
  snapshot: string,
  only: (path: string) => boolean,
  reason: string,
): Promise<void> {
  const changes = await restore(session, snapshot, reason, only);
  if (changes.length > 0) session.journal.record({ type: "undone", paths: changes.map(({ path }) => path), reason });
}

async function runAndUndo(
  session: Session,
  isLocked: (path: string) => boolean,
  runTests: () => Promise<TestRun>,
): Promise<{ run: TestRun; paths: string[] }> {
  const reason = "changed while the tests ran";
  const watch = await watchTree(session.store);
  let run: TestRun;
  let paths: string[];
  try {
    run = await runTests();
  } finally {
    paths = (await watch.undo(isLocked, reason)).undone.map(({ path }) => path);
    if (paths.length > 0) session.journal.record({ type: "undone", paths, reason });
  }
  return { run, paths };
}

/**
 * Code under test can write files. Its changes to locked paths are undone, and they spoil the run.
 * The user can save a file meanwhile, too. Code does the same again, so a second run tells the two apart.
 */
export async function watchedRun(
  session: Session,
  isLocked: (path: string) => boolean,
  runTests: () => Promise<TestRun>,
): Promise<TestRun> {
  const { store, journal } = session;
  let { run, paths } = await runAndUndo(session, isLocked, runTests);
  const { dir } = journal.state.start;
  if (paths.length > 0 && dir !== "." && !paths.some((path) => path.startsWith(`${dir}/`))) {
    const [saved] = await store.recoveryPoints();
    ({ run, paths } = await runAndUndo(session, isLocked, runTests));
    if (saved && paths.length === 0) {
      await store.recover(saved.id);
      journal.record({ type: "notice", text: `That change was yours, and is back: ${saved.paths.join(", ")}` });
    }
  }
  const message = "The test run changed this file, and the change was undone. Tests and code must not write here.";
  return { ...run, errors: [...run.errors, ...paths.map((file) => ({ file, kind: "other" as const, message }))] };
}

export function reportRun(session: Session, run: TestRun): TestRun {
  session.journal.record({ type: "tests", ...countTests(run) });
  return run;
}
