// Gathers the evidence on what the Driver or the Reviewer has written.
import { noLongerPassing, without, withStatus } from "../../../enforcer/gates/compare.ts";
import { judge } from "../../../enforcer/gates/finding.ts";
import { failsOnStub, isConfirming } from "../../../enforcer/gates/red.ts";
import { hasNewName } from "../../../enforcer/gates/renames.ts";
import { narrowed, widened } from "../../../enforcer/gates/selection.ts";
import { newTests } from "../../../enforcer/gates/written.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { dialectOf } from "../../../enforcer/source/dialects.ts";
import type { NewTest, RedVerdict } from "../../engine/pair/pairing.ts";
import type { RanEvidence } from "./checks.ts";
import type { TaskEventOf } from "./events.ts";
import { cycleRules } from "./kinds.ts";
import type { ProjectTests } from "./project-tests.ts";
import { headline } from "./request.ts";
import { spanFindings } from "./scopes.ts";
import { sourceWords } from "./source-words.ts";
import { currentCriterion, currentKind, proofsOf, type TaskState } from "./state.ts";
import { stubEvidence } from "./stub-run.ts";
import {
  alteredResults,
  changedTestsOf,
  isIdOf,
  readTestEdits,
  resultsWithNewRows,
  selectionFor,
  type TestEdit,
} from "./test-edits.ts";
import type { TaskFinding } from "./wording.ts";

type RedRun = Omit<TaskEventOf<"red-run">, "type" | "run" | "snapshot">;

function locking({ session }: ProjectTests, run: string, details: RedRun): Required<NewTest>["lock"] {
  return async (red) => {
    const snapshot = await session.workspace.checkpoint("red");
    session.journal.record({ type: "red-run", run, snapshot, ...details }, red);
  };
}

function criterionLine({ state }: ProjectTests): string {
  return headline(currentCriterion(state)?.text ?? "", 100);
}

function withoutFailure(tests: ProjectTests): Pick<NewTest, "cycleKind" | "test" | "isOneOfSeveral"> {
  return { cycleKind: currentKind(tests.state), test: { file: "", name: criterionLine(tests) }, isOneOfSeveral: true };
}

/** A cycle in which the tests stay as they are. */
export function withoutEdits(tests: ProjectTests): Required<Pick<NewTest, "lock">> & NewTest {
  const run = tests.baseline([]) as TestRun;
  const lock = locking(tests, tests.save(run), { select: [] });
  return {
    kind: "test",
    confirming: false,
    required: [],
    run: tests.withoutOlderFailures(run),
    lock,
    ...withoutFailure(tests),
  };
}

/** A test that shows an earlier criterion of this task may be altered, but it stays. */
function proofsDeleted(state: TaskState, files: TestEdit[]): TaskFinding[] {
  const own = currentCriterion(state)?.proofs ?? [];
  const ids = proofsOf(state).flatMap((proof) => (own.includes(proof) ? [] : proof.tests));
  const gone = files.flatMap(({ before, after }) =>
    before.tests.filter(({ id }) => !after.tests.some((test) => test.id === id)),
  );
  const test = gone.find((written) => ids.some((id) => isIdOf(written, id)));
  return test ? [{ code: "proof-deleted", data: { name: test.name } }] : [];
}

/** Runs the tests that the edits bear on. Where they only delete, there is nothing to run. */
async function runEdited(
  tests: ProjectTests,
  files: TestEdit[],
): Promise<Omit<RanEvidence, "hasNewName"> & RedRun & { whole: TestRun }> {
  const mayAlter = cycleRules(tests.state).tests !== "new";
  const original = tests.baseline([]);
  const outdated = (mayAlter ? alteredResults : resultsWithNewRows)(files, original);
  const baseline = tests.baseline(outdated) as TestRun;
  const select = selectionFor(files, original, mayAlter);
  const measured =
    select?.length === 0 ? { run: baseline, select: undefined } : await tests.withSecondChance(select, baseline);
  const runs = narrowed({ baseline, run: measured.run }, measured.select);
  const count = (side: "before" | "after"): number => files.flatMap((file) => file[side].tests).length;
  const ran = new Set(original?.tests.flatMap((test) => (test.status === "skipped" ? [] : testId(test))));
  return {
    ...runs,
    original,
    outdated,
    select,
    whole: widened(baseline, measured.run, measured.select),
    added: tests.added(runs.run, baseline, select),
    written: newTests({ files }).length,
    deleted: count("before") - count("after"),
    isAltered: mayAlter && outdated.some((id) => ran.has(id)),
    isSource: phaseLock(tests.rules, "red"),
    changedFiles: files.map(({ after }) => after.path),
  };
}

export async function judgeRed(tests: ProjectTests, claimed?: string): Promise<RedVerdict> {
  const { session, rules, state } = tests;
  const cycle = cycleRules(state);
  const locked = await spanFindings(rules, "red", session.workspace.work(), cycle.tests !== "new");
  if (locked.length > 0) return { kind: "refused", findings: locked };
  const files = await readTestEdits(rules, session.workspace.work());
  const main = files.find((file) => newTests({ files: [file] }).length > 0) ?? files[0];
  if (!main && session.workspace.work().length > 0) return { kind: "no-test" };
  if (!main)
    return cycle.isDriven
      ? { kind: "no-test", isEnough: !!currentCriterion(state)?.proofs.length }
      : withoutEdits(tests);
  const words = cycle.tests === "names" ? await sourceWords(tests) : new Set<string>();
  const miswritten = judge(cycle.written, { files, mayExtend: true, sourceWords: words });
  if (cycle.tests === "any") miswritten.push(...proofsDeleted(state, files));
  if (miswritten.length > 0) return { kind: "refused", findings: miswritten };

  const evidence = await runEdited(tests, files);
  const { original, baseline, run, whole, added, select, outdated, deleted } = evidence;
  const [written, ...more] = newTests({ files });
  const fails = !isConfirming(evidence);
  const confirming = cycle.isDriven && !fails && deleted <= 0;
  const findings = judge(cycle.ran, { ...evidence, hasNewName: hasNewName(files, words) });
  // A Reviewer's test that passes is dropped, whatever it shows.
  if (findings.length === 0 && confirming && written && dialectOf(main.after.path) && currentCriterion(state)) {
    findings.push(...failsOnStub(await stubEvidence(tests, written, added, select)));
  }
  if (findings.length > 0) return { kind: "refused", findings };

  const unskipped = without(withStatus(original, "skipped"), withStatus(whole, "skipped")).filter(
    ({ file }) => !whole.errors.some((error) => error.file === file),
  );
  const changedTests =
    cycle.tests === "new" ? [] : changedTestsOf(files, [...noLongerPassing(original, whole), ...unskipped]);
  const shown = tests.withoutOlderFailures(run, baseline);
  const [only] = added.length === 1 ? added : cycle.tests === "new" ? [] : withStatus(shown, "failed");
  const described = cycle.tests === "new" ? written?.name : criterionLine(tests);
  const test = { file: only?.file ?? main.after.path, name: only?.name ?? claimed ?? described ?? "the new test" };
  return {
    kind: "test",
    confirming,
    test,
    isOneOfSeveral: more.length > 0 || cycle.tests !== "new",
    required: added.map(testId),
    run: shown,
    lock: locking(tests, tests.save(whole), { select, outdated, changedTests }),
    ...(!fails && !confirming && withoutFailure(tests)),
  };
}
