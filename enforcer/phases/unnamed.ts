import type { SnapshotStore } from "../snapshots/store.ts";
import { partOf } from "../snapshots/tree.ts";
import type { Policy, WatchResult } from "../workspace/watch.ts";
import { listOf } from "./messages.ts";

/**
 * Locked files that changed while code ran which does not name them. The user may have saved them, so they stay; the
 * code may have spoiled them, so what they held becomes a recovery point. Returns the report.
 */
export function unnamedChanges(
  store: SnapshotStore,
  { kept, before }: WatchResult,
  { isLocked, reach }: Omit<Policy, "reason">,
): string | undefined {
  const changes = reach?.runsCode ? kept.filter(({ path }) => isLocked(path)) : [];
  if (changes.length === 0) return undefined;
  const point = store.preserve(
    partOf(
      before,
      changes.map(({ path }) => path),
    ),
    "as it was before a command of the agent's",
  );
  const earlier = point ? ` /tdd:recover ${point} brings back what was there.` : "";
  return `Locked files changed while this ran, and were kept, since the user may have saved them: ${listOf(changes)}. If the command did it, tell the user.${earlier}`;
}
