import { newFailures, type Runs, without, withStatus } from "../gates/compare.ts";
import { judge, word } from "../gates/finding.ts";
import { GREEN, REFACTOR } from "../gates/green.ts";
import { RED } from "../gates/red.ts";
import { remarksOnGreen, remarksOnRed } from "../gates/remarks.ts";
import { GATE_WORDING, type GateFinding } from "../gates/wording.ts";
import { type Phase, phaseLock } from "../rules/rules.ts";
import type { TestCase, TestRun } from "../runners/result.ts";
import { testId } from "../runners/summary.ts";
import { rebase } from "./foreign.ts";
import { paragraphs } from "./messages.ts";
import type { Enforced } from "./project.ts";
import { retiredInText, retiredTests } from "./retired.ts";
import type { StoredRuns } from "./stored-runs.ts";
import type { TestTexts } from "./test-texts.ts";

const TO_REFACTOR = "If the job needs no new behaviour, call next_tdd_phase with refactor: true.";
const NOT_GREEN = "REFACTOR starts from passing tests. To go on to GREEN with a failing one, leave out refactor.";
const AFTER_JUMP = "If these failures are not part of the task, ask the user for /tdd:refactor.";

export interface PhaseVerdict {
  passed: boolean;
  /** Why the gate refused, or its remarks on a pass. */
  text: string;
  /** The gate has let these go, which is for the user to allow. */
  retired: TestCase[];
  /** What the rest of the cycle is compared with. */
  baseline?: TestRun;
}

export interface PhaseEvidence {
  stored: StoredRuns;
  run: TestRun;
  texts: TestTexts;
  to: Phase;
}

function verdictOf(
  findings: GateFinding[],
  remarks: () => GateFinding[],
  advice?: string | false,
): Pick<PhaseVerdict, "passed" | "text"> {
  const passed = findings.length === 0;
  return { passed, text: paragraphs(word(passed ? remarks() : findings, "agent", GATE_WORDING), !passed && advice) };
}

function less(run: TestRun | undefined, tests: TestCase[]): TestRun | undefined {
  return run && { ...run, tests: without(run.tests, tests) };
}

/** Compares `run` with the runs that this phase and this cycle began with. */
export async function judgePhase(enforced: Enforced, evidence: PhaseEvidence): Promise<PhaseVerdict> {
  const { visit } = enforced;
  const { stored, run } = evidence;
  const runs = { previous: completed(stored.read(visit.id)), baseline: completed(stored.read(visit.baseline)), run };
  if (visit.phase === "red") return judgeRed(enforced, evidence, runs.baseline);
  return visit.phase === "green" ? judgeGreen(runs, !visit.baseline) : judgeRefactor(runs);
}

async function judgeRed(
  { visit, rules }: Enforced,
  { run, texts, to }: PhaseEvidence,
  opening: TestRun | undefined,
): Promise<PhaseVerdict> {
  const { baseline: before, foreign, changedFiles } = await rebase(texts, visit, opening, run);
  const note = foreign.length > 0 && word([{ code: "came-with-git", data: { names: foreign } }], "agent", GATE_WORDING);
  if (to === "refactor") {
    const verdict = judgeRefactor({ baseline: before, run });
    return { ...verdict, text: paragraphs(!verdict.passed && NOT_GREEN, note, verdict.text) };
  }
  const retired = await retiredInText(texts, retiredTests(before, run), run);
  const baseline = less(before, retired);
  const evidence = { baseline, run, isSource: phaseLock(rules, "red"), changedFiles };
  const findings = judge(RED, evidence);
  const { passed, text } = verdictOf(findings, () => remarksOnRed(evidence));
  const isGreen = findings.some(({ code }) => code === "no-new-failure");
  return { passed, text: paragraphs(note, isGreen && TO_REFACTOR, text), retired, baseline };
}

function judgeGreen({ baseline: opening, previous, run }: Runs, isJump: boolean): PhaseVerdict {
  // A test that ran in RED must pass. One that did not may have been retired there, out of that run's sight.
  const ranInRed = [...withStatus(previous, "passed"), ...withStatus(previous, "failed")];
  const retired = previous ? without(retiredTests(opening, run, newFailures(opening, previous)), ranInRed) : [];
  const baseline = less(opening, retired);
  const runs = { baseline: isJump ? previous && outsideFixedFiles(previous, run) : baseline, previous, run };
  return { ...verdictOf(judge(GREEN, runs), () => remarksOnGreen(runs), isJump && AFTER_JUMP), retired, baseline };
}

function judgeRefactor(all: Runs): PhaseVerdict {
  const retired = retiredTests(all.previous ?? all.baseline, all.run);
  const [baseline, previous] = [less(all.baseline, retired), less(all.previous, retired)];
  const runs = { baseline, previous, run: all.run };
  const remarks = (): GateFinding[] => remarksOnGreen({ ...runs, baseline: baseline ?? previous });
  return { ...verdictOf(judge(REFACTOR, runs), remarks), retired, baseline };
}

function completed(run: TestRun | undefined): TestRun | undefined {
  return run?.outcome === "completed" ? run : undefined;
}

/**
 * After a jump to GREEN, no RED says which failures are the task. They are taken to be those in the files where one
 * has been fixed, and the rest count as old. With none fixed, all are the task.
 */
function outsideFixedFiles(opening: TestRun, run: TestRun): TestRun | undefined {
  const passing = run.tests.filter(({ status }) => status === "passed");
  const failed = new Set(opening.tests.filter(({ status }) => status === "failed").map(testId));
  const unloaded = new Set(opening.errors.map(({ file }) => file));
  const fixed = new Set(
    passing.filter((test) => failed.has(testId(test)) || unloaded.has(test.file)).map(({ file }) => file),
  );
  if (fixed.size === 0) return undefined;
  const isElsewhere = ({ file }: { file: string }): boolean => !fixed.has(file);
  return { ...opening, tests: opening.tests.filter(isElsewhere), errors: opening.errors.filter(isElsewhere) };
}
