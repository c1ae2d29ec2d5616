// Which criterion is next, and when one is met.
import { unknownRunners } from "../../../enforcer/gates/commands.ts";
import { withStatus } from "../../../enforcer/gates/compare.ts";
import { isAncestor } from "../../../enforcer/git/repository.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { backToDriver } from "../../engine/rejection.ts";
import type { ProjectTests } from "./project-tests.ts";
import { headline } from "./request.ts";
import { type Criterion, currentCriterion, type Proof, type TaskState } from "./state.ts";
import { TASK_WORDING } from "./wording.ts";

async function firstUnmet({ session, state }: ProjectTests, run: TestRun): Promise<number | undefined> {
  const passed = new Set(withStatus(run, "passed").map(testId));
  const exitsCleanly = unknownRunners(run).every(({ exitCode }) => exitCode === 0);
  const holds = async ({ byExitCode, tests, commit }: Proof): Promise<boolean> => {
    if (tests.length === 0) return isAncestor(session.root, commit, "HEAD");
    return byExitCode ? exitsCleanly : tests.every((id) => passed.has(id));
  };
  for (const [index, { isMet, proofs }] of state.criteria.entries()) {
    if (!isMet || (await Promise.all(proofs.map(holds))).includes(false)) return index;
  }
  return undefined;
}

/** Between cycles, takes in what the user has changed, and finds the first criterion that is not met. */
export async function chooseCriterion(tests: ProjectTests): Promise<Criterion | undefined> {
  const { journal, workspace } = tests.session;
  const { baseline, ended } = tests.state;
  if (!baseline || (!ended && workspace.work().length === 0)) {
    const { run, snapshot } = await tests.current();
    const criterion = await firstUnmet(tests, run);
    if (!baseline || baseline.snapshot !== snapshot || baseline.criterion !== criterion) {
      journal.record({ type: "baseline", run: tests.save(run), snapshot, criterion });
    }
  }
  return currentCriterion(tests.state);
}

/** Tests that pass at once show no change, unless an earlier change has made it, or the user was asked. */
export function awaitsChange({ kind, wasAsked }: Criterion, { criteria }: TaskState): boolean {
  const changes = criteria.flatMap((each) => (each.kind === "change" ? each.proofs : []));
  return kind === "change" && !wasAsked && changes.every(({ confirming }) => confirming);
}

/** The Driver has no more tests for the criterion. */
export async function closeCriterion({ session: { journal }, state }: ProjectTests): Promise<void> {
  const criterion = currentCriterion(state) as Criterion;
  const code = criterion.proofs.length === 0 ? "criterion-unmet" : awaitsChange(criterion, state) && "nothing-changed";
  if (!code) return journal.record({ type: "criterion-met" });
  const data = { step: criterion.step.number, criterion: headline(criterion.text, 300) };
  journal.record(...backToDriver(state, [{ code, data }], "role", TASK_WORDING));
}
