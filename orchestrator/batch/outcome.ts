import type { Summary } from "../engine/summary.ts";

/** What became of one problem of a batch. */
export interface Outcome extends Partial<Omit<Summary, "status">> {
  source: string;
  /** `failed`: no session could be started. */
  status: Summary["status"] | "failed";
  verified: boolean;
  /** Solved before this run. */
  skipped?: boolean;
  /** What to merge for a solution that the workspace lacks: a branch, or a commit on an earlier batch's branch. */
  ref?: string;
}
