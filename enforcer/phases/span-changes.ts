// The locks by span, as the enforcer applies them.
import { isLockedBySpan, type TextChange, whyReworkLocked } from "../locks/spans.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import { differences, type Tree } from "../snapshots/tree.ts";
import type { Enforced, Project } from "./project.ts";

/** Empty for an absent file, and for one that was too large to save. */
export async function textIn(store: SnapshotStore, tree: Tree, path: string): Promise<string> {
  return (await store.versionIn(tree, path))?.content.toString() ?? "";
}

/** The whole sentence for the agent. */
export async function spanRefusal(
  store: SnapshotStore,
  { rules, visit }: Enforced,
  change: TextChange,
): Promise<string | undefined> {
  const { path, before } = change;
  const start = visit.touched.includes(path) ? await textIn(store, await store.load(visit.snapshot), path) : before;
  const reason = await whyReworkLocked(rules, visit.phase, change, start);
  return reason && `${path} ${reason}`;
}

/** The refusal for each file whose change between the two trees breaks a lock by span. */
export async function brokenSpans(
  project: Project,
  enforced: Enforced,
  from: Tree,
  to: Tree,
  changes = differences(from, to),
): Promise<Map<string, string>> {
  const { rules, visit } = enforced;
  const store = await project.store(rules);
  const isGenerated = project.isGenerated(enforced);
  const broken = new Map<string, string>();
  for (const { path } of changes) {
    if (!isLockedBySpan(rules, visit.phase, path) || isGenerated(path)) continue;
    const [before, after] = [await textIn(store, from, path), await textIn(store, to, path)];
    const refusal = await spanRefusal(store, enforced, { path, before, after });
    if (refusal) broken.set(path, refusal);
  }
  return broken;
}
