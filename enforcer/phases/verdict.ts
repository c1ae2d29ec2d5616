import { greenGate, redGate, refactorGate, type Verdict } from "../gates/gates.ts";
import { phaseLock } from "../rules/rules.ts";
import type { ProjectRun } from "../runners/project/run.ts";
import { testId } from "../runners/summary.ts";
import type { Enforced } from "./project.ts";
import type { Evidence } from "./stored-runs.ts";

/** Holds `run` against the runs that this phase and this cycle began with. */
export function judge(
  { stage, rules }: Enforced,
  evidence: Evidence,
  run: ProjectRun,
  changedFiles: string[],
): Verdict {
  const opening = completed(evidence.read(stage.id));
  const baseline = completed(evidence.read(stage.baseline));
  if (stage.phase === "red") return redGate({ baseline, run, isSource: phaseLock(rules, "red"), changedFiles });
  if (stage.phase === "refactor") return refactorGate({ baseline, green: opening, run });
  if (stage.baseline) return greenGate({ baseline, red: opening, run });
  const verdict = greenGate({ baseline: opening && outsideMendedFiles(opening, run), red: opening, run });
  const wayOut = "If these failures are not part of the task, ask the user for /tdd:refactor.";
  return verdict.passed ? verdict : { ...verdict, reason: `${verdict.reason}\n\n${wayOut}` };
}

function completed(run: ProjectRun | undefined): ProjectRun | undefined {
  return run?.outcome === "completed" ? run : undefined;
}

/**
 * After a jump to GREEN, no RED says which failures are the task. They are taken to be those in the files where one
 * has been mended, and the rest count as old. With none mended, all are the task.
 */
function outsideMendedFiles(opening: ProjectRun, run: ProjectRun): ProjectRun | undefined {
  const passing = run.tests.filter(({ status }) => status === "passed");
  const failed = new Set(opening.tests.filter(({ status }) => status === "failed").map(testId));
  const unloaded = new Set(opening.errors.map(({ file }) => file));
  const mended = new Set(
    passing.filter((test) => failed.has(testId(test)) || unloaded.has(test.file)).map(({ file }) => file),
  );
  if (mended.size === 0) return undefined;
  const isElsewhere = ({ file }: { file: string }): boolean => !mended.has(file);
  return { ...opening, tests: opening.tests.filter(isElsewhere), errors: opening.errors.filter(isElsewhere) };
}
