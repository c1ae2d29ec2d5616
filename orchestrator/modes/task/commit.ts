import { unknownRunners } from "../../../enforcer/gates/commands.ts";
import { notPassing, without, withStatus } from "../../../enforcer/gates/compare.ts";
import { word } from "../../../enforcer/gates/finding.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import { ownName, testId } from "../../../enforcer/runners/summary.ts";
import { listed } from "../../../enforcer/text.ts";
import { UNTITLED_STEP } from "../../../roles/plan/plan-text.ts";
import { Stop } from "../../engine/limits.ts";
import { commitCycle } from "../../engine/pair/commit.ts";
import { withdrawTest } from "../../engine/pair/dispute.ts";
import type { Pairing } from "../../engine/pair/pairing.ts";
import { rejection } from "../../engine/rejection.ts";
import type { Cycle } from "../../engine/state.ts";
import { commitSubject } from "./commit-subject.ts";
import type { ConventionFinding, Conventions } from "./conventions.ts";
import { awaitsChange } from "./criteria.ts";
import { judgeTests } from "./green-gate.ts";
import { cycleRules } from "./kinds.ts";
import type { ProjectTests } from "./project-tests.ts";
import { type Criterion, currentCriterion, type TaskState } from "./state.ts";
import { docTestId, withChangedDocTests } from "./test-edits.ts";
import type { TaskFinding } from "./wording.ts";

const SUBJECT_CHARACTERS = 62;
const MOST_LISTED = 100;
/** commitlint refuses longer lines. */
const BODY_LINE = /.{1,100}(?=\s|$)|\S{1,100}/gu;

/** `TestRoundsUp` and `test_rounds_up` are "rounds up". A name with spaces is in words already. */
function inWords(name: string): string {
  if (name.includes(" ")) return name;
  const words = name.replace(/\[.*/, "").replace(/(?<=[a-z\d])(?=[A-Z])|[_/]+/g, " ");
  return words.toLowerCase().replace(/^test /, "");
}

/** The step's title says it in fewer words, where the step is about nothing else. */
function summaryOf({ text, step }: Criterion): string {
  return text.length > SUBJECT_CHARACTERS && step.acceptanceCriteria.length === 1 && step.title !== UNTITLED_STEP
    ? step.title
    : text;
}

function linesFor(label: string, ids: string[]): string[] {
  return listed(
    ids.map((id) => `${label}: ${id}`),
    "\n",
    MOST_LISTED,
  ).split("\n");
}

function bodyOf(state: TaskState, tests: string[], changed: string[]): string {
  const { confirming, number } = state.cycle as Cycle;
  const criterion = currentCriterion(state);
  const place = `${criterion ? `Step ${criterion.step.number}` : "Review"}, cycle ${number} (${confirming ? "Confirming" : "Green"})`;
  return [
    place,
    `Criterion: ${criterion?.text ?? "a fault that the review found is fixed"}`,
    ...linesFor(
      "Test",
      tests.filter((id) => !changed.includes(id)),
    ),
    ...linesFor("Changed test", changed),
  ]
    .flatMap((line) => line.match(BODY_LINE) ?? [])
    .map((line) => line.trim())
    .join("\n");
}

/** The Navigator gets another turn. It cannot fix a fault in the tests, so the cycle is then withdrawn. */
async function sendBack(
  { session, state }: ProjectTests,
  pairing: Pairing,
  { findings, files, isInTests }: { findings: TaskFinding[]; files: string[]; isInTests: boolean },
): Promise<void> {
  const rejected = rejection("navigator", findings, pairing.wording);
  if (isInTests)
    await withdrawTest(session, pairing, { by: "runner", reason: word(findings, "role", pairing.wording) });
  session.journal.record({ type: "commit-refused", files }, ...(isInTests ? [] : [rejected]));
  if (state.reworks < session.settings.limits.retries) return;
  const cause = `The limit "retries" is reached: the commit was refused ${state.reworks + 1} times in a row.`;
  throw new Stop(`${cause} Last: ${rejected.cause}`, "retries");
}

/** A finding that names no file is the Navigator's. */
function liesInTests({ session, rules, state }: ProjectTests, { data: { files } }: ConventionFinding): boolean {
  const isTest = phaseLock(rules, "green");
  const navigators = session.workspace.work(state.redRun?.snapshot).map(({ path }) => path);
  const drivers = session.workspace
    .work()
    .flatMap(({ path }) => (isTest(path) || !navigators.includes(path) ? path : []));
  return files.length > 0 && files.every((path) => drivers.includes(path));
}

/** The checkers and the whole suite run once here, and that run is the next cycle's baseline. */
export async function commitStep(
  projectTests: ProjectTests,
  pairing: Pairing,
  conventions: Conventions,
): Promise<void> {
  const { session, state } = projectTests;
  const cycle = state.cycle as Cycle;
  if (cycle.kind && session.workspace.work().length === 0) return session.journal.record({ type: "criterion-met" });
  const faults = await conventions.check();
  if (faults.length > 0) {
    // A type error in a test may be the source's fault, so the Navigator tries first.
    const isInTests =
      cycle.confirming || (state.reworks > 0 && faults.every((fault) => liesInTests(projectTests, fault)));
    return sendBack(projectTests, pairing, { findings: faults, files: [], isInTests });
  }
  const { run, added, findings } = await judgeTests(projectTests, undefined);
  if (findings.length > 0) {
    const files = [...withStatus(run, "failed"), ...run.errors].flatMap(({ file }) => file || []);
    return sendBack(projectTests, pairing, { findings, files, isInTests: cycle.confirming });
  }

  const fixed = withStatus(projectTests.withoutOlderFailures(projectTests.redRun ?? run), "failed");
  const original = withStatus(projectTests.baseline([]), "passed");
  const passing = added.filter(({ status }) => status === "passed");
  // Of a table or a file that was touched, the cycle's own are those that it made pass.
  const made = [...fixed, ...without(passing, original)];
  const { isDriven } = cycleRules(state);
  const own = made.length > 0 ? made : passing;
  const named = [...new Set(isDriven ? own.map(testId) : [])];
  const byExitCode = named.length === 0 && isDriven && unknownRunners(run).length > 0;
  const tests = byExitCode ? [testId(cycle.test)] : named;
  const criterion = currentCriterion(state);
  const docTests = withChangedDocTests(session.workspace.work()).map(docTestId);
  const changedTests = [...(state.redRun?.changedTests ?? []), ...docTests];
  const paths = session.workspace.work().map(({ path }) => path);
  const kind = criterion?.kind ?? "fix";
  // A criterion's later commits are told apart by their tests.
  const text = criterion && criterion.proofs.length === 0 ? summaryOf(criterion) : inWords(ownName(cycle.test.name));
  const committed = await commitCycle(session, {
    subject: await commitSubject(session.root, { kind, text, confirming: cycle.confirming, paths }),
    body: bodyOf(state, tests, changedTests),
    shown: paths,
  });
  const isPartial =
    criterion && isDriven && (!state.isLastTest || (cycle.confirming && awaitsChange(criterion, state)));
  const retired = notPassing(original, run).map(testId);
  session.journal.record(
    { type: "covered", tests, confirming: cycle.confirming, byExitCode, isPartial, retired, changedTests },
    committed,
  );
}
