import { UserError } from "../errors.ts";
import { isEnforcerPath } from "../rules/rules.ts";
import { guidanceText, listOf, paragraphs, taskText } from "./messages.ts";
import type { Project } from "./project.ts";

/** Discards what the agent changed in this phase, and goes back to the phase before. */
export async function rollBack(project: Project): Promise<string> {
  const enforced = await project.enforced();
  const { state, visit, rules } = enforced;
  const earlier = state.stages.slice(0, -1);
  const phase = earlier.at(-1)?.phase ?? (visit.phase === "green" ? "red" : undefined);
  if (!phase) throw new UserError("There is no earlier phase to go back to.", taskText(visit.phase));

  await project.runs.cancel();
  const store = await project.store(rules);
  const touched = new Set(visit.touched);
  const discarded = await store.restore(visit.snapshot, `${visit.phase.toUpperCase()} was rolled back`, (path) =>
    touched.has(path),
  );
  const isGenerated = project.isGenerated(enforced);
  const changes = await store.changes(visit.snapshot, await store.take());
  const kept = changes.filter(({ path }) => !isEnforcerPath(path) && !isGenerated(path));
  // A GREEN that the user jumped to has no RED before it, but its tests can be wrong all the same.
  const stages = earlier.length > 0 ? earlier : [await project.newVisit(rules, phase)];
  await project.moveOn(state, { ...state, phase, stages });
  return paragraphs(
    guidanceText(phase, rules),
    discarded.length > 0
      ? `Discarded, with any edits of the user's in them: ${listOf(discarded)}. /tdd:recover brings them back.`
      : "There was nothing to discard.",
    kept.length > 0 && `Changed outside the agent's calls, and kept: ${listOf(kept)}.`,
  );
}
