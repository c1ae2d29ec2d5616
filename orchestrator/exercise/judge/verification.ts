import { z } from "zod";
import { writtenCaseSchema } from "../../../languages/pattern.ts";

export const depthSchema = z.enum(["small", "full"]);

const difference = {
  args: z.array(z.unknown()),
  expected: z.unknown(),
  /** The solution's answer, or words for a throw or a hang. */
  actual: z.unknown(),
  /** For an input that is too long to type, where a test can build it. */
  case: writtenCaseSchema.optional(),
};

export const verificationSchema = z.discriminatedUnion("status", [
  /** The counts are of distinct inputs. `gap` says why the depth is not full. */
  z.object({
    status: z.literal("passed"),
    depth: depthSchema.default("small"),
    gap: z.string().optional(),
    samples: z.number(),
    fullRange: z.number().default(0),
    largest: z.number().default(1),
    largestMs: z.number(),
  }),
  z.object({ status: z.literal("wrong"), depth: depthSchema.default("small"), ...difference }),
  /** The solution differs from the second solution, and the brute force cannot say which is right. */
  z.object({ status: z.literal("unsettled"), depth: depthSchema, ...difference }),
  /** `fastMs` is the second solution's time on that input. */
  z.object({
    status: z.literal("slow"),
    depth: depthSchema.default("small"),
    limitMs: z.number(),
    detail: z.string(),
    fastMs: z.number().optional(),
    case: writtenCaseSchema.optional(),
  }),
  /** The oracle's fault, or a shape that cannot be judged. Never the solution's fault. */
  z.object({ status: z.literal("unusable"), reason: z.string() }),
]);

export type Depth = z.infer<typeof depthSchema>;
export type Verification = z.infer<typeof verificationSchema>;
export type VerificationOf<Status extends Verification["status"]> = Extract<Verification, { status: Status }>;

/** How a solution's time grows. `order` is missing where the measurements fit none. */
export const growthSchema = z.object({ order: z.string().optional(), detail: z.string() });
export type Growth = z.infer<typeof growthSchema>;

/** `caught` counts the mutants that only added cases catch. `missed` names those that verification alone catches. */
export const mutationSchema = z.object({
  mutants: z.number(),
  killed: z.number(),
  caught: z.number(),
  equivalent: z.number(),
  missed: z.array(z.string()),
  untried: z.number(),
  cases: z.number(),
});
export type Mutation = z.infer<typeof mutationSchema>;

export function describeGrowth({ order, detail }: Growth): string {
  return order ? `${order}: ${detail}` : `inconclusive: ${detail}`;
}

export function describeMutation({ mutants, killed, caught, equivalent, missed, untried, cases }: Mutation): string {
  const rest = [
    caught > 0 && `${caught} of them only with the ${cases} added cases`,
    equivalent > 0 && `verification cannot tell ${equivalent} from the solution`,
    missed.length > 0 && `no test can state the input that shows ${missed.join("; ")}`,
    untried > 0 && `${untried} survive and were not verified`,
  ];
  return [`the tests kill ${killed + caught} of ${mutants} mutants`, ...rest.filter(Boolean)].join("; ");
}

export interface CaseResult {
  args: unknown[];
  expected: unknown;
  verdict: "right" | "wrong" | "unjudged";
  detail: string;
}

/** `actual` words what a wrong solution gave. */
export interface Tried extends Pick<CaseResult, "verdict" | "detail"> {
  actual?: string;
  timedOut?: boolean;
  /** It is right, and not the answer that was expected. */
  isOtherAnswer?: boolean;
}

export interface OracleOpinion {
  verdict: "agrees" | "contradicts" | "unknown";
  answer?: unknown;
}

export function describePassed({ depth, samples, fullRange, largest, largestMs }: VerificationOf<"passed">): string {
  const inputs =
    depth === "full"
      ? `${samples} small, ${fullRange} full-range and ${largest} largest inputs`
      : `${samples + fullRange} small inputs only`;
  return `depth ${depth}, equal to the oracle on ${inputs}; the slowest took ${Math.round(largestMs)} ms`;
}
