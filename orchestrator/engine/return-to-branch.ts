import { enterBranch } from "../../enforcer/git/repository.ts";
import { SnapshotStore } from "../../enforcer/snapshots/store.ts";
import { treeOf } from "../../enforcer/snapshots/tree.ts";
import { takeBack } from "../../enforcer/workspace/take-back.ts";
import type { AnyEvent } from "./events.ts";
import type { Journal } from "./journal.ts";
import type { State } from "./state.ts";

/** The roles' uncommitted work may have come along to another branch, and block the way back. The workspace writes it again. */
export async function returnToBranch<ModeState extends State, Own extends AnyEvent>(
  root: string,
  journal: Journal<ModeState, Own>,
  signal: AbortSignal,
): Promise<void> {
  const { mode, state } = journal;
  await enterBranch(root, state.start.branch, signal).catch(async (error: unknown) => {
    const edits = signal.aborted || mode.isInteractive ? [] : await mode.uncommitted(root, journal);
    if (edits.length === 0) throw error;
    await takeBack(await SnapshotStore.open(root), edits, treeOf([]), "the pair's work, left on another branch");
    await enterBranch(root, state.start.branch, signal);
  });
}
