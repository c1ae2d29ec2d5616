import { UserError } from "../errors.ts";
import type { Change, SnapshotStore } from "../snapshots/store.ts";
import { differences } from "../snapshots/tree.ts";

export interface TreeWatch {
  /** Puts back what changed in locked paths since the watch began, after saving it as a recovery point. */
  undo(isLocked: (path: string) => boolean, reason: string): Promise<{ undone: Change[]; kept: Change[] }>;
}

/** Call before something that can write, and `undo` after it. What changed before the call is the user's and stays. */
export async function watchTree(store: SnapshotStore): Promise<TreeWatch> {
  const before = await store.look();
  return {
    async undo(isLocked, reason) {
      const { undone, after } = await store.revert(before, reason, isLocked);
      const kept = differences(before, after);
      const lost = kept.find(({ path }) => isLocked(path) && before.files.get(path)?.kind === "unsaved");
      if (lost) {
        throw new UserError(
          `The locked file ${lost.path} was changed, and was too large or unreadable to be saved beforehand.`,
          "Restore it from your own copy, or take it out of the locked paths.",
        );
      }
      return { undone, kept };
    },
  };
}
