import type { ConfinementSetting } from "../confinement/setting.ts";
import type { TestRun } from "./result.ts";

export interface RunRequest {
  /** Root-relative files whose tests are wanted. The run holds all of theirs, and others only where a runner cannot select. */
  select?: string[];
  /** Runs a checkout of this commit, with the project's installed dependencies, in place of the working tree. */
  commit?: string;
  /** Texts that stand in for the files at these root-relative paths, in this run only. The files are not touched. */
  overlay?: Record<string, string>;
  signal?: AbortSignal;
}

/** Runs a project's tests. A failure, a crash and a time-out are results; only an abort rejects. */
export interface Runner {
  run(request?: RunRequest): Promise<TestRun>;
  close(): Promise<void>;
}

/** For a runner of one test file in the workspace `root`. */
export interface TestFileOptions {
  root: string;
  testFile: string;
  /** For the whole file. The wait for a process to start does not count. */
  timeoutMs: number;
  /** The workspace's files that the code under test must not see. */
  isHidden(path: string): boolean;
  confinement: ConfinementSetting;
}
