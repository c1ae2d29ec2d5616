// The locks by span, as the enforcer applies them.
import { isLockedBySpan, type TextChange, whySpanLocked } from "../locks/spans.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import { differences, type Tree } from "../snapshots/tree.ts";
import type { Enforced, Project } from "./project.ts";

/** Empty for an absent file, and for one that was too large to save. */
export async function textIn(store: SnapshotStore, tree: Tree, path: string): Promise<string> {
  return (await store.versionIn(tree, path))?.content.toString() ?? "";
}

/** The whole sentence for the agent. A stub that it added in this phase is not yet existing code, and may be corrected. */
export async function spanRefusal(
  store: SnapshotStore,
  { rules, visit }: Enforced,
  change: TextChange,
): Promise<string | undefined> {
  const { path, before, after } = change;
  const why = (from: string, to: string): Promise<string | undefined> =>
    whySpanLocked(rules, visit.phase, { path, before: from, after: to });
  const reason = await why(before, after);
  if (!reason) return undefined;
  if (visit.touched.includes(path)) {
    const start = await textIn(store, await store.load(visit.snapshot), path);
    if (!(await why(start, before)) && !(await why(start, after))) return undefined;
  }
  return `${path} ${reason}`;
}

/** The refusal for each file whose change between the two trees breaks a lock by span. */
export async function brokenSpans(
  project: Project,
  enforced: Enforced,
  from: Tree,
  to: Tree,
): Promise<Map<string, string>> {
  const { rules, visit } = enforced;
  const store = await project.store(rules);
  const isGenerated = project.isGenerated(enforced);
  const broken = new Map<string, string>();
  for (const { path } of differences(from, to)) {
    if (!isLockedBySpan(rules, visit.phase, path) || isGenerated(path)) continue;
    const [before, after] = [await textIn(store, from, path), await textIn(store, to, path)];
    const refusal = await spanRefusal(store, enforced, { path, before, after });
    if (refusal) broken.set(path, refusal);
  }
  return broken;
}
