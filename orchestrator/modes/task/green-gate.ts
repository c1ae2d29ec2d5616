// Gathers the evidence on what the Navigator has written.
import { judge } from "../../../enforcer/gates/finding.ts";
import { narrowed } from "../../../enforcer/gates/selection.ts";
import { git } from "../../../enforcer/git/client.ts";
import type { Edit } from "../../../enforcer/git/versions.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import type { TestCase, TestRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { dialectOf } from "../../../enforcer/source/dialects.ts";
import { fingerprint, parserFor } from "../../../enforcer/source/syntax-tree.ts";
import { TASK_GREEN } from "./checks.ts";
import { cycleRules } from "./kinds.ts";
import type { ProjectTests } from "./project-tests.ts";
import { spanFindings } from "./scopes.ts";
import { currentCriterion, currentKind } from "./state.ts";
import { docTestId, textOf, withChangedDocTests } from "./test-edits.ts";
import type { TaskFinding } from "./wording.ts";

export interface GreenVerdict {
  /** Without the older failures. */
  run: TestRun;
  added: TestCase[];
  findings: TaskFinding[];
}

async function changesCode({ path, from, to }: Edit): Promise<boolean> {
  const dialect = dialectOf(path);
  if (!dialect || !from || !to) return true;
  const parse = await parserFor(dialect);
  return fingerprint(parse(textOf(from)).root) !== fingerprint(parse(textOf(to)).root);
}

/**
 * An earlier cycle may have done this one's work. The Navigator must have said so twice, of a chore whose files the task
 * has changed, or else the user must have been asked.
 */
async function isDoneAlready({ session, rules, state }: ProjectTests): Promise<boolean> {
  const criterion = currentCriterion(state);
  const wasRefused = state.rejections.navigator?.at(-1)?.findings.some(({ code }) => code === "nothing-built");
  if (!criterion || !state.firstCommit || !wasRefused || session.workspace.work().length > 0) return false;
  if (criterion.wasAsked || criterion.kind !== "chore") return criterion.wasAsked === true;
  const changed = await git(session.root, [
    "diff",
    "--name-only",
    "--relative",
    "-z",
    `${state.firstCommit}^`,
    "HEAD",
    "--",
  ]);
  const { files } = criterion.step;
  const isCode = (path: string): boolean => phaseLock(rules, "red")(path) || phaseLock(rules, "green")(path);
  return changed.split("\0").some((path) => (files.length > 0 ? files.includes(path) : path && !isCode(path)));
}

/** Where no test failed, passing tests do not show that anything was done. */
async function isBuilt({ session, rules, state }: ProjectTests, edits: Edit[]): Promise<boolean> {
  const kind = currentKind(state);
  if (kind === "add") return true;
  if (kind === "chore") return session.workspace.work().length > 0;
  const isSource = phaseLock(rules, "red");
  // Behaviour may lie in data or configuration, and a test that failed shows that it has changed.
  if (kind === "change" && !state.cycle?.kind) return true;
  const counted = edits.filter(({ path }) => isSource(path) || (kind !== "refactor" && !/\.(md|rst|adoc)$/.test(path)));
  return (await Promise.all(counted.map(changesCode))).includes(true);
}

/** The test files that the user has changed during the cycle. What their tests now do is not the pair's doing. */
async function usersTestFiles({ session: { workspace }, rules, state }: ProjectTests): Promise<Set<string>> {
  const edited = workspace.work().map(({ path }) => path);
  const changes = state.base ? await workspace.store.changes(state.base, await workspace.store.take()) : [];
  return new Set(
    changes.map(({ path }) => path).filter((path) => !edited.includes(path) && phaseLock(rules, "green")(path)),
  );
}

/** Runs the tests in these files, or all, and compares them with the cycle's start and with its RED. */
export async function judgeTests(tests: ProjectTests, select: string[] | undefined): Promise<GreenVerdict> {
  const { cycle, redRun } = tests.state;
  const { workspace } = tests.session;
  const docTests = withChangedDocTests(workspace.work()).map(docTestId);
  const isFollowingCode = (test: TestCase): boolean =>
    test.status === "passed" && docTests.some((id) => testId(test).startsWith(id));
  const users = await usersTestFiles(tests);
  const without = (run: TestRun, isLeftOut: (test: TestCase) => boolean = () => false): TestRun => ({
    ...run,
    tests: run.tests.filter((test) => !users.has(test.file) && !isLeftOut(test)),
    errors: run.errors.filter(({ file }) => !users.has(file)),
  });
  const [baseline, previous] = [tests.baseline(), tests.redRun].map((run) => run && without(run, isFollowingCode));
  const measured = await tests.withSecondChance(select, previous);
  const runs = narrowed({ baseline, previous, run: without(measured.run) }, measured.select);
  // A journal of format 1 has no selection.
  const own = redRun?.snapshot ? redRun.select : workspace.work().map(({ path }) => path);
  const added = tests.added(runs.run, baseline, own);
  const findings = judge(TASK_GREEN, { ...runs, added, hasTests: !cycle?.kind });
  return { run: tests.withoutOlderFailures(runs.run), added, findings };
}

/** The cycle's tests, or the whole suite for a cycle that has none. */
export function cycleSelection({ state }: ProjectTests): string[] | undefined {
  return state.redRun?.select?.length ? state.redRun.select : undefined;
}

export async function judgeGreen(tests: ProjectTests): Promise<Omit<GreenVerdict, "added">> {
  const { session, rules, state } = tests;
  const edits = state.redRun?.snapshot ? session.workspace.work(state.redRun.snapshot) : [];
  const findings = await spanFindings(rules, "green", edits, cycleRules(state).tests !== "new");
  if (!(await isBuilt(tests, edits)) && !(await isDoneAlready(tests)))
    findings.push({ code: "nothing-built", data: { kind: currentKind(state) } });
  if (findings.length === 0) return judgeTests(tests, cycleSelection(tests));
  return { run: tests.withoutOlderFailures(tests.redRun as TestRun), findings };
}
