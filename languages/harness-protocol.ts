import { z } from "zod";
import type { Shape } from "./shape.ts";

export type Author = "solution" | "oracle";

export type Job =
  | { kind: "load"; author: Author; source: string; shape: Shape }
  /** With `timeOnly` the answer is not printed or sent. */
  | { kind: "solution"; args: unknown[]; timeOnly?: boolean }
  | { kind: "solve"; args: unknown[] }
  | { kind: "accepts"; args: unknown[]; output: unknown }
  | { kind: "samples"; count: number }
  | { kind: "replay"; draws: number[] }
  | { kind: "largest" }
  /** Answers with the JSON text of each job's value, or fails as a whole. */
  | { kind: "batch"; jobs: Job[] };

export interface HarnessRequest {
  job: Job;
  timeoutMs: number;
}

export const outcomeSchema = z.discriminatedUnion("ok", [
  z.object({ ok: z.literal(true), json: z.string(), ms: z.number() }),
  /** `fault` continues a sentence about the code: "threw TypeError: ...". */
  z.object({ ok: z.literal(false), fault: z.string(), timedOut: z.boolean() }),
]);

export type HarnessReply = z.infer<typeof outcomeSchema>;
export type JobResult = { ok: true; value: unknown; ms: number } | Extract<HarnessReply, { ok: false }>;

/** An input, and what `int` gave while it was made: replaying smaller draws gives a smaller valid input. */
export const sampleSchema = z.object({ args: z.array(z.unknown()), draws: z.array(z.number()) });
export type Sample = z.infer<typeof sampleSchema>;
