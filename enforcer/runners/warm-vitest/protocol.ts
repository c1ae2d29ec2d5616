import type { Print } from "../../process/prints.ts";
import type { TestPart } from "../run-record.ts";

/** Joins the thread that runs the tests to the main thread of the host process. */
export const PROGRESS_CHANNEL = "tdd-pair-progress";

/** What the code under test can count on. */
export interface Runtime {
  /** Folders by package name, for packages that the workspace lacks. */
  packages: Record<string, string>;
  /** A CommonJS file that each test thread loads first. */
  preload: string;
  stackMb: number;
}

export interface HostRequest {
  /** Absolute. */
  testFile: string;
}

export interface RawError {
  name?: string;
  message?: string;
  stack?: string;
  code?: unknown;
  expected?: unknown;
  actual?: unknown;
  cause?: RawError;
}

export interface RawTest {
  id: string;
  name: string;
  state: "pending" | "passed" | "failed" | "skipped";
  /** Written as `it.fails`. */
  inverted: boolean;
  failedIn: TestPart;
  error?: RawError;
  meta?: unknown;
}

export type RunEvent =
  | { type: "tests"; tests: RawTest[] }
  | { type: "running"; id: string; stage: TestPart }
  | { type: "errors"; errors: RawError[] }
  | ({ type: "output" } & Print)
  | { type: "finished" };

export type HostMessage =
  RunEvent | { type: "ready" } | { type: "out-of-memory" } | { type: "done"; unhandled: RawError[] };
