import { z } from "zod";

export const verificationSchema = z.discriminatedUnion("status", [
  /** `samples` counts distinct inputs. */
  z.object({ status: z.literal("passed"), samples: z.number(), largestMs: z.number() }),
  /** `actual` is the solution's answer, or words for a throw or a hang. */
  z.object({ status: z.literal("wrong"), args: z.array(z.unknown()), expected: z.unknown(), actual: z.unknown() }),
  z.object({ status: z.literal("slow"), limitMs: z.number(), detail: z.string() }),
  /** The oracle's fault, or a shape that cannot be judged. Never the solution's fault. */
  z.object({ status: z.literal("unusable"), reason: z.string() }),
]);

export type Verification = z.infer<typeof verificationSchema>;

export interface CaseResult {
  args: unknown[];
  expected: unknown;
  verdict: "right" | "wrong" | "unjudged";
  detail: string;
}

export interface OracleOpinion {
  verdict: "agrees" | "contradicts" | "unknown";
  answer?: unknown;
}
