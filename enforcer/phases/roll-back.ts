import { UserError } from "../errors.ts";
import { type Edit, onDisk } from "../git/versions.ts";
import { isAlive } from "../process/identity.ts";
import { isEnforcerPath } from "../rules/rules.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import { differences, isUnseen, partOf, type Tree } from "../snapshots/tree.ts";
import { listed } from "../text.ts";
import { takeBack } from "../workspace/take-back.ts";
import { guidanceText, listOf, paragraphs, taskText } from "./messages.ts";
import type { Project } from "./project.ts";
import type { Visit } from "./state.ts";

async function editsOf(store: SnapshotStore, visit: Visit, start: Tree): Promise<Edit[]> {
  const steps = await Promise.all(
    (visit.edits ?? []).map(({ before, after }) => Promise.all([store.load(before), store.load(after)])),
  );
  const recorded = new Set(steps.flat().flatMap(({ files }) => [...files.keys()]));
  // Version 1 of the state kept only the names of the files.
  const named = visit.touched.filter((path) => !recorded.has(path) && !isUnseen(start, path));
  const edits: Edit[] = [];
  for (const [before, after] of [[partOf(start, named), store.capture(named)] as const, ...steps]) {
    for (const { path } of differences(before, after)) {
      const [from, to = onDisk(store.root, path)] = [
        await store.versionIn(before, path),
        await store.versionIn(after, path),
      ];
      if (from !== undefined) edits.push({ path, from, to });
    }
  }
  return edits;
}

/** Discards what the agent changed in this phase, and goes back to the phase before. */
export async function rollBack(project: Project): Promise<string> {
  const enforced = await project.enforced();
  const { state, visit, rules } = enforced;
  const earlier = state.stages.slice(0, -1);
  const phase = earlier.at(-1)?.phase ?? (visit.phase === "green" ? "red" : undefined);
  if (!phase) throw new UserError("There is no earlier phase to go back to.", taskText(visit.phase));

  const other = visit.edits?.find(({ by }) => by.pid !== process.pid && isAlive(by));
  if (other) {
    const cause = `Another pi session (process ${other.by.pid}) has written files in this phase, and is still open.`;
    throw new UserError(
      cause,
      "Nothing is discarded. Ask the user to close it, or to choose a phase with /tdd:red or /tdd:green.",
    );
  }

  await project.runs.cancel();
  const store = await project.store(rules);
  const start = await store.load(visit.snapshot);
  const reason = `${visit.phase.toUpperCase()} was rolled back`;
  const { undone: discarded, conflicts } = await takeBack(store, await editsOf(store, visit, start), start, reason);
  const isGenerated = project.isGenerated(enforced);
  const changes = await store.changes(visit.snapshot, await store.take());
  const kept = changes.filter(({ path }) => !isEnforcerPath(path) && !isGenerated(path) && !conflicts.includes(path));
  // A GREEN that the user jumped to has no RED before it, but its tests can be wrong all the same.
  const stages = earlier.length > 0 ? earlier : [await project.newVisit(rules, phase)];
  await project.moveOn(state, { ...state, phase, stages });
  return paragraphs(
    guidanceText(phase, rules),
    discarded.length > 0
      ? `Discarded, your changes to: ${listOf(discarded)}. /tdd:recover brings them back.`
      : "There was nothing to discard.",
    conflicts.length > 0 && `Not discarded, since the user has edited the same lines: ${listed(conflicts)}.`,
    kept.length > 0 && `Changed outside the agent's calls, and kept: ${listOf(kept)}.`,
  );
}
