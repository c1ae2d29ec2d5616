import type { Seal } from "../enforcer/confinement/sealed.ts";
import type { Print } from "../enforcer/process/prints.ts";
import type { Author, Done, Job } from "./harness-protocol.ts";
import type { Shape } from "./shape.ts";

/** For one call on a small input. */
export const CALL_LIMIT_MS = 2000;
/** A solution may fill a table before its first call. */
export const LOAD_LIMIT_MS = 2 * CALL_LIMIT_MS;

/** How a model's code is confined. Whoever starts it adds a scratch folder. */
export type Sealing = Omit<Seal, "scratch">;

export interface Failed {
  ok: false;
  /** Continues a sentence about the code: "threw TypeError: ...". */
  fault: string;
  timedOut: boolean;
  /** The fault says nothing of whether the code is right, as when it needs a package that is not installed. */
  isUnjudged?: boolean;
}

export type JobResult = ({ ok: true } & Done) | Failed;

export function timeOut(limitMs: number): Failed {
  return { ok: false, timedOut: true, fault: `did not finish within ${Math.round(limitMs)} ms` };
}

/** Runs untrusted code for the judge, one job at a time, and outlives whatever that code does. */
export interface Harness {
  /** An abort ends the running code, and the call rejects with the signal's reason. */
  signal: AbortSignal | undefined;
  /** Optional for the caller: it only gets the first load ready sooner. */
  start(): Promise<unknown>;
  /** Evaluates the source afresh. The outcome's JSON lists the expected names that it defines. */
  load(author: Author, source: string, shape: Shape): Promise<JobResult>;
  /** `limitMs` is CPU time. */
  run(job: Job, limitMs?: number): Promise<JobResult>;
  runEach(jobs: Job[], limitMs?: number): AsyncGenerator<JobResult>;
  /** A `load` or a `run` with what it prints, which is dropped at any other time. */
  watched(work: () => Promise<JobResult>): Promise<JobResult & { printed?: Print }>;
  stop(): Promise<void>;
}
