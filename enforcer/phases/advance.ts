import { UserError } from "../errors.ts";
import { RULES_FILE } from "../rules/location.ts";
import { isEnforcerPath, type Phase } from "../rules/rules.ts";
import type { Change, SnapshotStore } from "../snapshots/store.ts";
import { guidanceText, listOf, paragraphs, UNTRUSTED } from "./messages.ts";
import type { Enforced, Project } from "./project.ts";
import { runTests } from "./stored-runs.ts";
import { judge } from "./verdict.ts";

const NEXT: Record<Phase, Phase> = { red: "green", green: "refactor", refactor: "red" };

/** Runs the gate, and moves on if it passes. Throws with the reason if not. `warn` reaches the user. */
export async function advance(
  project: Project,
  signal: AbortSignal | undefined,
  warn: (text: string) => void,
): Promise<string> {
  const enforced = await project.enforced();
  const { stage, rules } = enforced;
  if (!enforced.state.trusted)
    throw new UserError(UNTRUSTED, "Ask them to read the commands in /tdd:status and type /tdd:on.");
  await project.evidence.settled(signal);
  signal?.throwIfAborted();

  const store = await project.store(rules);
  const before = await store.take();
  const changes = await store.changes(stage.snapshot, before);
  const warnings = [outsideChangesNote(project, enforced, changes)];
  const run = await runTests(project.root, rules, signal).finally(async () => {
    if (project.isCurrent(enforced)) warnings.push(await undoTestRun(store, before, project.isProtected(enforced)));
  });
  if (!project.isCurrent(enforced))
    throw new UserError("The user changed the phase while the tests ran.", "Call tdd_status.");
  const warning = paragraphs(...warnings);
  if (warning) warn(warning);

  const changedFiles = changes.map(({ path }) => path);
  const verdict = judge(enforced, project.evidence, run, changedFiles);
  if (!verdict.passed)
    throw new UserError(`Still in ${stage.phase.toUpperCase()}.`, paragraphs(verdict.reason, warning));

  const next = await project.newStage(rules, NEXT[stage.phase], stage.baseline);
  project.evidence.save(next.id, run);
  const { state } = project;
  await project.moveOn(state, { ...state, phase: next.phase, stages: [...state.stages, next] });
  return paragraphs(guidanceText(next.phase, rules), verdict.note, warning);
}

/** A background job's write cannot be told from the user's own, so it is reported and left alone. */
function outsideChangesNote(project: Project, enforced: Enforced, changes: Change[]): string | undefined {
  const isProtected = project.isProtected(enforced);
  const locked = changes.filter(({ path }) => (isEnforcerPath(path) ? path === RULES_FILE : isProtected(path)));
  if (locked.length === 0) return undefined;
  return `Locked files changed in this phase outside the agent's calls, and were kept: ${listOf(locked)}. If neither the user nor a formatter did that, a background job did, and the user should check them.`;
}

/** Test code can write too. A formatter's work stays; other changes to locked files are put back. */
async function undoTestRun(
  store: SnapshotStore,
  before: string,
  isProtected: (path: string) => boolean,
): Promise<string | undefined> {
  const after = await store.take();
  const altered = new Set<string>();
  for (const { path, kind } of await store.changes(before, after)) {
    if (!isProtected(path)) continue;
    const texts =
      kind === "modified" ? await Promise.all([store.read(before, path), store.read(after, path)]) : undefined;
    if (!texts || withoutLayout(texts[0]) !== withoutLayout(texts[1])) altered.add(path);
  }
  if (altered.size === 0) return undefined;
  const undone = await store.restore(before, "the test run changed locked files", (path) => altered.has(path));
  return `The test run changed locked files beyond their layout, and they were put back: ${listOf(undone)}. /tdd:recover has the changed ones.`;
}

function withoutLayout(text = ""): string {
  return text.replace(/[\s;,'"()]/g, "");
}
