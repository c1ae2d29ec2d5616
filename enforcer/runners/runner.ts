import type { TestRun } from "./result.ts";

export interface RunRequest {
  /** Texts that stand in for the files at these root-relative paths, in this run only. The files are not touched. */
  overlay?: Record<string, string>;
  signal?: AbortSignal;
}

/** Runs a project's tests. A failure, a crash and a time-out are results; only an abort rejects. */
export interface Runner {
  run(request?: RunRequest): Promise<TestRun>;
  close(): Promise<void>;
}
