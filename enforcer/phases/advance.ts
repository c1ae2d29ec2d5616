import { randomUUID } from "node:crypto";
import { UserError } from "../errors.ts";
import { without, withStatus } from "../gates/compare.ts";
import { word } from "../gates/finding.ts";
import { GATE_WORDING } from "../gates/wording.ts";
import { RULES_FILE } from "../rules/location.ts";
import { isEnforcerPath, type Phase } from "../rules/rules.ts";
import { projectRunner } from "../runners/project/run.ts";
import type { TestRun } from "../runners/result.ts";
import { testId } from "../runners/summary.ts";
import type { Change } from "../snapshots/store.ts";
import { guarded, type WatchResult } from "../workspace/watch.ts";
import { type Confirm, obtainConsent } from "./consent.ts";
import { guidanceText, listOf, paragraphs, taskText, UNTRUSTED } from "./messages.ts";
import type { Enforced, Project } from "./project.ts";
import { brokenSpans } from "./span-changes.ts";
import { TestTexts } from "./test-texts.ts";
import { unnamedChanges } from "./unnamed.ts";
import { judgePhase } from "./verdict.ts";
import { withoutOtherWorktrees } from "./worktrees.ts";

const NEXT: Record<Phase, Phase> = { red: "green", green: "refactor", refactor: "red" };

export interface AdvanceOptions {
  /** From RED, go to REFACTOR if the tests pass. */
  refactor?: boolean;
  /** Absent when there is no user to ask. */
  confirm?: Confirm;
}

/** Runs the gate, and moves on if it passes. Throws with the reason if not. `warn` reaches the user. */
export async function advance(
  project: Project,
  signal: AbortSignal | undefined,
  warn: (text: string) => void,
  { refactor, confirm }: AdvanceOptions = {},
): Promise<string> {
  const enforced = await project.enforced();
  const { visit, rules } = enforced;
  if (!enforced.state.trusted)
    throw new UserError(UNTRUSTED, "Ask them to read the commands in /tdd:status and type /tdd:on.");
  if (refactor && visit.phase === "refactor") throw new UserError("This is REFACTOR already.", taskText("refactor"));
  const to = refactor ? "refactor" : NEXT[visit.phase];
  await project.runs.settled(signal);
  signal?.throwIfAborted();

  const store = await project.store(rules);
  const before = await store.take();
  const warnings = [await outsideChangesNote(project, enforced, before)];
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
  const wholeRun = await guarded(store, policy, () =>
    projectRunner(project.root, rules)
      .run({ signal })
      .finally(async () => {
        if (project.isCurrent(enforced)) altered = await alteredSince(project, enforced, before);
      }),
  );
  assertCurrent(project, enforced);
  const warning = paragraphs(...warnings);
  if (warning) warn(warning);

  const run = withoutOtherWorktrees(project.root, wholeRun);
  // The next phase starts from the files as they were judged, however long the user takes to answer.
  const after = await store.take();
  const start = await store.load(visit.snapshot);
  const asRun = new TestTexts(store, start, await store.load(before));
  const texts = new TestTexts(store, start, await store.load(after));
  const verdict = await judgePhase(enforced, { stored: project.runs, run, texts, to });
  const text = paragraphs(otherWorktreesNote(wholeRun, run), verdict.text, warning);
  if (!verdict.passed) throw new UserError(`Still in ${visit.phase.toUpperCase()}.`, text);
  const agreed = await obtainConsent(
    project,
    enforced,
    { retired: verdict.retired, texts: [asRun, texts], to },
    confirm,
  );
  assertCurrent(project, enforced);

  const baseline = verdict.baseline ? randomUUID() : visit.baseline;
  const next = await project.newVisit(rules, to, baseline, after);
  if (baseline && verdict.baseline) project.runs.save(baseline, verdict.baseline);
  project.runs.save(next.id, run);
  const { state } = project;
  await project.moveOn(state, { ...state, phase: next.phase, stages: [...state.stages, next] });
  return paragraphs(guidanceText(next.phase, rules), agreed, text);
}

function assertCurrent(project: Project, enforced: Enforced): void {
  if (!project.isCurrent(enforced))
    throw new UserError("The user changed the phase while the tests ran.", "Call tdd_status.");
}

function otherWorktreesNote(whole: TestRun, own: TestRun): string | undefined {
  const names = [
    ...without(withStatus(whole, "failed"), own.tests).map(testId),
    ...whole.errors.filter((error) => !own.errors.includes(error)).map(({ file }) => file),
  ];
  return names.length > 0 ? word([{ code: "other-worktree", data: { names } }], "agent", GATE_WORDING) : undefined;
}

/** The changes between two snapshots that the phase's locks forbid. */
async function lockedChanges(project: Project, enforced: Enforced, from: string, to: string): Promise<Change[]> {
  const store = await project.store(enforced.rules);
  const isProtected = project.isProtected(enforced);
  const broken = await brokenSpans(project, enforced, await store.load(from), await store.load(to));
  return (await store.changes(from, to)).filter(({ path }) => isProtected(path) || broken.has(path));
}

/** A background job's write cannot be told from the user's own, so it is reported and left alone. */
async function outsideChangesNote(project: Project, enforced: Enforced, now: string): Promise<string | undefined> {
  const changes = await lockedChanges(project, enforced, enforced.visit.snapshot, now);
  const locked = changes.filter(({ path }) => !isEnforcerPath(path) || path === RULES_FILE);
  if (locked.length === 0) return undefined;
  return `Locked files changed in this phase, and were kept: ${listOf(locked)}. If neither the user nor a formatter did that, a program of the agent's did, and the user should check them.`;
}

/** The locked paths that have changed in more than their layout. */
async function alteredSince(project: Project, enforced: Enforced, before: string): Promise<Set<string>> {
  const store = await project.store(enforced.rules);
  const after = await store.take();
  const altered = new Set<string>();
  for (const { path, kind } of await lockedChanges(project, enforced, before, after)) {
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
