import { judge, word } from "../gates/finding.ts";
import { GREEN, REFACTOR } from "../gates/green.ts";
import { RED } from "../gates/red.ts";
import { remarksOnGreen, remarksOnRed } from "../gates/remarks.ts";
import { GATE_WORDING, type GateFinding } from "../gates/wording.ts";
import { phaseLock } from "../rules/rules.ts";
import type { TestRun } from "../runners/result.ts";
import { testId } from "../runners/summary.ts";
import type { Enforced } from "./project.ts";
import type { StoredRuns } from "./stored-runs.ts";

export interface PhaseVerdict {
  passed: boolean;
  /** Why the gate refused, or its remarks on a pass. */
  text: string;
}

function verdictOf(findings: GateFinding[], remarks: () => GateFinding[]): PhaseVerdict {
  const passed = findings.length === 0;
  return { passed, text: word(passed ? remarks() : findings, "agent", GATE_WORDING) };
}

/** Compares `run` with the runs that this phase and this cycle began with. */
export function judgePhase(
  { visit, rules }: Enforced,
  stored: StoredRuns,
  run: TestRun,
  changedFiles: string[],
): PhaseVerdict {
  const previous = completed(stored.read(visit.id));
  const baseline = completed(stored.read(visit.baseline));
  if (visit.phase === "red") {
    const evidence = { baseline, run, isSource: phaseLock(rules, "red"), changedFiles };
    return verdictOf(judge(RED, evidence), () => remarksOnRed(evidence));
  }
  const isJump = visit.phase === "green" && !visit.baseline;
  const runs = { baseline: isJump ? previous && outsideFixedFiles(previous, run) : baseline, previous, run };
  const remarks = (): GateFinding[] =>
    remarksOnGreen(visit.phase === "green" ? runs : { ...runs, baseline: baseline ?? previous });
  const verdict = verdictOf(judge(visit.phase === "green" ? GREEN : REFACTOR, runs), remarks);
  const wayOut = "If these failures are not part of the task, ask the user for /tdd:refactor.";
  return isJump && !verdict.passed ? { passed: false, text: `${verdict.text}\n\n${wayOut}` } : verdict;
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
