import type { Kind } from "../../../roles/plan/criterion.ts";
import type { Summary } from "../../engine/summary.ts";
import type { TaskState } from "./state.ts";

export interface TaskSummary {
  criteria: {
    step: number;
    kind: Kind;
    criterion: string;
    met: boolean;
    /** Those that show it. Only an addition or a change has some. */
    tests: string[];
    /** The last of `commits`. */
    commit?: string;
    commits: string[];
    /** Whether its tests passed at once, and so were never seen to fail. */
    confirming?: boolean;
  }[];
  /** The earlier tests that were altered, unskipped or deleted. */
  changedTests: string[];
  /** The faults that the Reviewer showed with a test. */
  fixes: { tests: string[]; commit: string }[];
  /** What the Reviewer said at the end. */
  review?: string;
  /** Its tests that the pair withdrew, each with the reason. */
  dismissedFindings: string[];
  flakyTests: string[];
  olderFailures: string[];
  weakerGate?: string;
}

export function taskVerdict(state: TaskState): Pick<Summary, "verified" | "verification"> & TaskSummary {
  const { criteria, survey, fixes, review, changedTests, flakyTests, checkoutUntested } = state;
  const built = `${criteria.filter(({ isMet }) => isMet).length} of ${criteria.length} criteria built`;
  return {
    verified: false,
    verification: review === undefined ? built : `${built} and reviewed`,
    criteria: criteria.map(({ step, kind, text, proofs, isMet }) => ({
      step: step.number,
      kind,
      criterion: text,
      met: isMet,
      tests: [...new Set(proofs.flatMap(({ tests }) => tests))],
      commit: proofs.at(-1)?.commit,
      commits: proofs.map(({ commit }) => commit),
      confirming: proofs.length > 0 ? proofs.every(({ confirming }) => confirming) : undefined,
    })),
    changedTests,
    fixes: fixes.map(({ tests, commit }) => ({ tests, commit })),
    review,
    dismissedFindings: state.dismissed,
    flakyTests,
    olderFailures: survey?.olderFailures ?? [],
    weakerGate: [survey?.weakerGate, checkoutUntested].filter(Boolean).join(" ") || undefined,
  };
}
