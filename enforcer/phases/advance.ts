import { UserError } from "../errors.ts";
import { RULES_FILE } from "../rules/location.ts";
import { isEnforcerPath, type Phase } from "../rules/rules.ts";
import { projectRunner } from "../runners/project/run.ts";
import type { Change, SnapshotStore } from "../snapshots/store.ts";
import { guarded, type WatchResult } from "../workspace/watch.ts";
import { guidanceText, listOf, paragraphs, UNTRUSTED } from "./messages.ts";
import type { Enforced, Project } from "./project.ts";
import { unnamedChanges } from "./unnamed.ts";
import { judgePhase } from "./verdict.ts";

const NEXT: Record<Phase, Phase> = { red: "green", green: "refactor", refactor: "red" };

/** Runs the gate, and moves on if it passes. Throws with the reason if not. `warn` reaches the user. */
export async function advance(
  project: Project,
  signal: AbortSignal | undefined,
  warn: (text: string) => void,
): Promise<string> {
  const enforced = await project.enforced();
  const { visit, rules } = enforced;
  if (!enforced.state.trusted)
    throw new UserError(UNTRUSTED, "Ask them to read the commands in /tdd:status and type /tdd:on.");
  await project.runs.settled(signal);
  signal?.throwIfAborted();

  const store = await project.store(rules);
  const before = await store.take();
  const changes = await store.changes(visit.snapshot, before);
  const warnings = [outsideChangesNote(project, enforced, changes)];
  // Test code can write too. A formatter's work stays; other changes that it makes to locked files are put back.
  let altered = new Set<string>();
  const locks = {
    isLocked: (path: string) => altered.has(path),
    reach: project.reachOf(rules.testCommands.join("\n")),
  };
  const policy = {
    ...locks,
    reason: "the test run changed locked files",
    report: (result: WatchResult) =>
      void warnings.push(undoneByRunNote(result.undone), unnamedChanges(store, result, locks)),
  };
  const run = await guarded(store, policy, () =>
    projectRunner(project.root, rules)
      .run({ signal })
      .finally(async () => {
        if (project.isCurrent(enforced)) altered = await alteredSince(store, before, project.isProtected(enforced));
      }),
  );
  if (!project.isCurrent(enforced))
    throw new UserError("The user changed the phase while the tests ran.", "Call tdd_status.");
  const warning = paragraphs(...warnings);
  if (warning) warn(warning);

  const changedFiles = changes.map(({ path }) => path);
  const verdict = judgePhase(enforced, project.runs, run, changedFiles);
  if (!verdict.passed) throw new UserError(`Still in ${visit.phase.toUpperCase()}.`, paragraphs(verdict.text, warning));

  const next = await project.newVisit(rules, NEXT[visit.phase], visit.baseline);
  project.runs.save(next.id, run);
  const { state } = project;
  await project.moveOn(state, { ...state, phase: next.phase, stages: [...state.stages, next] });
  return paragraphs(guidanceText(next.phase, rules), verdict.text, warning);
}

/** A background job's write cannot be told from the user's own, so it is reported and left alone. */
function outsideChangesNote(project: Project, enforced: Enforced, changes: Change[]): string | undefined {
  const isProtected = project.isProtected(enforced);
  const locked = changes.filter(({ path }) => (isEnforcerPath(path) ? path === RULES_FILE : isProtected(path)));
  if (locked.length === 0) return undefined;
  return `Locked files changed in this phase, and were kept: ${listOf(locked)}. If neither the user nor a formatter did that, a program of the agent's did, and the user should check them.`;
}

/** The protected paths that have changed in more than their layout. */
async function alteredSince(
  store: SnapshotStore,
  before: string,
  isProtected: (path: string) => boolean,
): Promise<Set<string>> {
  const after = await store.take();
  const altered = new Set<string>();
  for (const { path, kind } of await store.changes(before, after)) {
    if (!isProtected(path)) continue;
    const texts =
      kind === "modified" ? await Promise.all([store.read(before, path), store.read(after, path)]) : undefined;
    if (!texts || withoutLayout(texts[0]) !== withoutLayout(texts[1])) altered.add(path);
  }
  return altered;
}

function undoneByRunNote(undone: Change[]): string | undefined {
  if (undone.length === 0) return undefined;
  return `The test run changed locked files beyond their layout, and they were put back: ${listOf(undone)}. /tdd:recover has the changed ones.`;
}

function withoutLayout(text = ""): string {
  return text.replace(/[\s;,'"()]/g, "");
}
