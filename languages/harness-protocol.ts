import { z } from "zod";
import type { Shape } from "./shape.ts";

export type Author = "solution" | "oracle";

/** How the judge chooses within the bounds that an oracle states. `mixed` is another way for each call. */
export interface Plan {
  seed: number;
  /**
   * `any` is any length, short ones most often. `square` and `thin` hold the first length down, to leave room for the
   * next. `first` is the largest first length, and then any.
   */
  sizes: "any" | "largest" | "square" | "thin" | "first";
  /** No length is above this, unless its minimum is. */
  cap?: number;
  /** Each length is this share of what it would be. */
  scale?: number;
  int:
    | "mixed"
    | "uniform"
    | "lowest"
    | "highest"
    | "middle"
    | "ends"
    | "near-lowest"
    | "near-highest"
    | "magnitudes"
    | "word";
  ints: Plan["int"] | "constant" | "few" | "rising" | "falling" | "scattered" | "one-lowest" | "one-highest";
  /** The random choices repeat after so many, which makes the input regular. */
  period?: number;
}

/** What `size`, `int` and `ints` gave, in order. Replaying smaller draws gives a smaller input that is still valid. */
const drawsSchema = z.array(z.union([z.number(), z.array(z.number())]));
export type Draws = z.infer<typeof drawsSchema>;

export type Recipe = { from: "largest" } | ({ from: "sample" | "build" } & ({ plan: Plan } | { draws: Draws }));

/** Arguments and outputs are JSON text, which passes between processes at little cost. */
export type Job =
  | { kind: "load"; author: Author; source: string; shape: Shape }
  /** With `timeOnly` the answer is not printed or sent. With `isTimed` its time is compared with other calls'. */
  | { kind: "solution"; args: string; timeOnly?: boolean; isTimed?: boolean }
  | { kind: "solve" | "fast"; args: string }
  | { kind: "accepts"; args: string; output: string }
  /** Answers with the arguments, or null where the oracle has none for these choices. */
  | { kind: "input"; recipe: Recipe };

/** The jobs run in order until one fails. `wallMs` is for all of them. */
export interface HarnessRequest {
  jobs: Job[];
  wallMs: number;
  /** For a person who reads along: each print is sent at once, ahead of the reply, and a fault names its line. */
  isWatched?: boolean;
}

export const printSchema = z.object({ text: z.string(), isCut: z.boolean() });

/** `ms` is the CPU time of the call alone, without reading its input or printing its answer. */
const doneSchema = z.object({
  json: z.string(),
  ms: z.number(),
  /** For an input: its draws unless they are many, the greatest length that was chosen, and how many were. */
  draws: drawsSchema.optional(),
  size: z.number().optional(),
  lengths: z.number().optional(),
});

export const replySchema = z.object({
  done: z.array(doneSchema),
  /** `fault` continues a sentence about the code: "threw TypeError: ...". Without it, the time ran out. */
  failed: z.object({ fault: z.string().optional(), ms: z.number() }).optional(),
});

export type Done = z.infer<typeof doneSchema>;
export type HarnessReply = z.infer<typeof replySchema>;
