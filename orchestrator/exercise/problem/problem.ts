import { z } from "zod";
import { callableSchema, declarationsSchema, signatureSchema } from "../../../languages/signature.ts";

/** Values are JSON, as statements print them. For a class, `args` is `[methodNames, argumentLists]`. */
export const exampleSchema = z.object({ args: z.array(z.unknown()), expected: z.unknown() });

export const problemSchema = z.object({
  /** The public number, or 0 when the source gives none. */
  number: z.number().int().nonnegative(),
  slug: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/),
  title: z.string(),
  difficulty: z.enum(["easy", "medium", "hard"]),
  /** Markdown without the title, examples and constraints included. */
  statement: z.string(),
  examples: z.array(exampleSchema),
  signature: signatureSchema,
  declarations: declarationsSchema.optional(),
  /** The second function of a pair, such as `deserialize`. */
  inverse: callableSchema.optional(),
  /** LeetCode's own starting code in the languages other than TypeScript, by their names. */
  starters: z.record(z.string(), z.string()).optional(),
  /** What the user should know of how the text was read. */
  warnings: z.array(z.string()).optional(),
  topics: z.array(z.string()),
  url: z.string().optional(),
  /** Counts a learner's repeats of a problem that they have solved. Each has a folder of its own. */
  review: z.int().positive().optional(),
});

export type Example = z.infer<typeof exampleSchema>;
export type Problem = z.infer<typeof problemSchema>;

function essenceOf({ number, title, difficulty, statement, examples, signature }: Problem, format?: number): string {
  // Format 1 spelled signatures in another way.
  return JSON.stringify([number, title, difficulty, statement.split(/\s+/), examples, format !== 1 && signature]);
}

/** `format` is that of the journal which holds `stored`, if one does. */
export function isCorrected(stored: Problem, given: Problem, format?: number): boolean {
  return essenceOf(stored, format) !== essenceOf(given, format);
}
