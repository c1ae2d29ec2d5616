// Gathers the evidence on what the Navigator has written.
import { judge } from "../../../enforcer/gates/finding.ts";
import { narrowed } from "../../../enforcer/gates/selection.ts";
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
import { currentKind } from "./state.ts";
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

/** Where no test failed, passing tests do not show that anything was done. */
async function isBuilt({ session, rules, state }: ProjectTests, edits: Edit[]): Promise<boolean> {
  const kind = currentKind(state);
  if (kind === "add") return true;
  if (kind === "chore") return session.workspace.work().length > 0;
  const isSource = phaseLock(rules, "red");
  // Behaviour may lie in data or configuration, and a test that failed shows that it has changed.
  if (kind === "change" && !state.cycle?.kind) return true;
  const counted = edits.filter(
    ({ path }) => isSource(path) || (kind !== "refactor" && !/\.(md|rst|txt|adoc)$/.test(path)),
  );
  return (await Promise.all(counted.map(changesCode))).includes(true);
}

/** Runs the tests in these files, or all, and compares them with the cycle's start and with its RED. */
export async function judgeTests(tests: ProjectTests, select: string[] | undefined): Promise<GreenVerdict> {
  const { cycle, redRun } = tests.state;
  const docTests = withChangedDocTests(tests.session.workspace.work()).map(docTestId);
  const [baseline, previous] = [tests.baseline(), tests.redRun].map(
    (run) =>
      run && {
        ...run,
        tests: run.tests.filter(
          (test) => test.status !== "passed" || !docTests.some((id) => testId(test).startsWith(id)),
        ),
      },
  );
  const measured = await tests.withSecondChance(select, previous);
  const runs = narrowed({ baseline, previous, run: measured.run }, measured.select);
  // A journal of format 1 has no selection.
  const own = redRun?.snapshot ? redRun.select : tests.session.workspace.work().map(({ path }) => path);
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
  if (!(await isBuilt(tests, edits))) findings.push({ code: "nothing-built", data: { kind: currentKind(state) } });
  if (findings.length === 0) return judgeTests(tests, cycleSelection(tests));
  return { run: tests.withoutOlderFailures(tests.redRun as TestRun), findings };
}
