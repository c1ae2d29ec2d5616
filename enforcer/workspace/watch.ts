// The one way in which a change to a locked file is noticed and undone.

import { UserError } from "../errors.ts";
import { anyOf, type Reach } from "../reach/reach.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import { type Change, differences, partOf, type Tree } from "../snapshots/tree.ts";

export interface Policy {
  isLocked(path: string): boolean;
  /** What the action can be blamed for. A change beyond it may be the user's, and stays. Without it, all is undone. */
  reach?: Reach;
  /** Names the recovery point that holds what is undone. */
  reason: string;
}

export interface WatchResult {
  undone: Change[];
  kept: Change[];
  before: Tree;
  after: Tree;
}

/** Puts back what has changed in locked paths since `before`. What changed earlier is the user's, and stays. */
async function undoSince(store: SnapshotStore, before: Tree, policy: Policy): Promise<WatchResult> {
  const { reach, reason } = policy;
  const isLocked = (path: string): boolean =>
    policy.isLocked(path) && (reach?.mayWrite(path, before.files.has(path)) ?? true);
  const { undone, after } = await store.revert(before, reason, isLocked);
  const kept = differences(before, after);
  const lost = kept.find(({ path }) => isLocked(path) && before.files.get(path)?.kind === "unsaved");
  if (lost) {
    throw new UserError(
      `The locked file ${lost.path} was changed, and was too large or unreadable to be saved beforehand.`,
      "Restore it from your own copy, or take it out of the locked paths.",
    );
  }
  return { undone, kept, before, after };
}

/**
 * Locked files that changed while code ran which does not name them. The user may have saved them, so they stay; the
 * code may have spoiled them, so what they held becomes a recovery point.
 */
export function keptInDoubt(
  store: SnapshotStore,
  { kept, before }: WatchResult,
  { isLocked, reach }: Omit<Policy, "reason">,
): { paths: string[]; point?: string } {
  const paths = reach?.runsCode ? kept.map(({ path }) => path).filter(isLocked) : [];
  return { paths, point: store.preserve(partOf(before, paths), "as it was before a model's command") };
}

/** Runs something that can write, then undoes its changes to locked paths. `report` is called even if it throws. */
export async function guarded<Result>(
  store: SnapshotStore,
  policy: Policy & { report(outcome: WatchResult): void },
  action: (before: Tree) => Promise<Result>,
): Promise<Result> {
  const before = await store.look();
  try {
    return await action(before);
  } finally {
    policy.report(await undoSince(store, before, policy));
  }
}

/**
 * `guarded` for an agent's tool calls, whose start and end are separate events. Calls that overlap share one snapshot,
 * taken before the first: a later one could hold a sibling's violation, and would bring it back.
 */
export class CallWatch {
  /** Of all the calls that share the snapshot. */
  reach = anyOf([]);
  private readonly running = new Set<string>();
  private picture: Promise<{ store: SnapshotStore; before: Tree }> | undefined;

  get isActive(): boolean {
    return this.running.size > 0;
  }

  has(id: string): boolean {
    return this.running.has(id);
  }

  /** Rejects if no snapshot can be taken, and the call is then not watched. */
  async enter(id: string, reach: Reach, open: () => Promise<SnapshotStore>): Promise<void> {
    this.reach = anyOf([...(this.isActive ? [this.reach] : []), reach]);
    this.running.add(id);
    await (this.picture ?? this.retake(open)).catch((error: unknown) => {
      this.leave(id);
      throw error;
    });
  }

  /** Accepts the tree as it is now, for the calls that are still running. */
  retake(open: () => Promise<SnapshotStore>): Promise<unknown> {
    this.picture = this.isActive ? open().then(async (store) => ({ store, before: await store.look() })) : undefined;
    return this.picture ?? Promise.resolve();
  }

  async undo(policy: Policy): Promise<WatchResult | undefined> {
    const picture = await this.picture;
    return picture && undoSince(picture.store, picture.before, policy);
  }

  /** For a call that is over, or was never run. */
  leave(id: string): void {
    if (this.running.delete(id) && !this.isActive) this.picture = undefined;
  }
}
