// Which criterion is next, and when one is met.
import { unknownRunners } from "../../../enforcer/gates/commands.ts";
import { withStatus } from "../../../enforcer/gates/compare.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { backToDriver } from "../../engine/rejection.ts";
import type { ProjectTests } from "./project-tests.ts";
import { headline } from "./request.ts";
import { type Criterion, currentCriterion, type Proof, type TaskState } from "./state.ts";
import { TASK_WORDING } from "./wording.ts";

function firstUnmet(criteria: Criterion[], run: TestRun): number | undefined {
  const passed = new Set(withStatus(run, "passed").map(testId));
  const exitsCleanly = unknownRunners(run).every(({ exitCode }) => exitCode === 0);
  const holds = ({ byExitCode, tests }: Proof): boolean =>
    byExitCode ? exitsCleanly : tests.every((id) => passed.has(id));
  const index = criteria.findIndex(({ isMet, proofs }) => !isMet || !proofs.every(holds));
  return index < 0 ? undefined : index;
}

/** Between cycles, takes in what the user has changed, and finds the first criterion that is not met. */
export async function chooseCriterion(tests: ProjectTests): Promise<Criterion | undefined> {
  const { journal, workspace } = tests.session;
  const { baseline, criteria, ended } = tests.state;
  if (!baseline || (!ended && workspace.work().length === 0)) {
    const { run, snapshot } = await tests.current();
    const criterion = firstUnmet(criteria, run);
    if (!baseline || baseline.snapshot !== snapshot || baseline.criterion !== criterion) {
      journal.record({ type: "baseline", run: tests.save(run), snapshot, criterion });
    }
  }
  return currentCriterion(tests.state);
}

/** Behaviour has not changed while no cycle has changed the code. */
export function awaitsChange({ kind }: Criterion, cycles: TaskState["cycles"]): boolean {
  return kind === "change" && cycles.every(({ confirming }) => confirming);
}

/** The Driver has no more tests for the criterion. */
export async function closeCriterion({ session: { journal }, state }: ProjectTests): Promise<void> {
  const criterion = currentCriterion(state) as Criterion;
  const code =
    criterion.proofs.length === 0 ? "criterion-unmet" : awaitsChange(criterion, state.cycles) && "nothing-changed";
  if (!code) return journal.record({ type: "criterion-met" });
  const data = { step: criterion.step.number, criterion: headline(criterion.text, 300) };
  journal.record(...backToDriver(state, [{ code, data }], "role", TASK_WORDING));
}
