import type { SnapshotStore } from "../snapshots/store.ts";
import { keptInDoubt, type Policy, type WatchResult } from "../workspace/watch.ts";
import { listOf } from "./messages.ts";

/** `keptInDoubt`, worded for pi's agent. */
export function unnamedChanges(
  store: SnapshotStore,
  result: WatchResult,
  locks: Omit<Policy, "reason">,
): string | undefined {
  const { paths, point } = keptInDoubt(store, result, locks);
  if (paths.length === 0) return undefined;
  const earlier = point ? ` /tdd:recover ${point} brings back what was there.` : "";
  return `Locked files changed while this ran, and were kept, since the user may have saved them: ${listOf(paths.map((path) => ({ path })))}. If the command did it, tell the user.${earlier}`;
}
