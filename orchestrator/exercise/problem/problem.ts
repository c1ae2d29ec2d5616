import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { callableSchema, declarationsSchema, signatureSchema } from "../../../languages/signature.ts";
import { withoutInvisibleCharacters } from "./invisible.ts";

/** Goes up when the same text comes to be read in another way, so that this is not taken for a change to the text. */
export const READER = 2;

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
  /** The `READER` that read the text. The first one left no number. */
  reader: z.int().optional(),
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
  if (essenceOf(stored, format) === essenceOf(given, format)) return false;
  return (stored.reader ?? 1) >= (given.reader ?? 1) || !isCleanerReading(stored, given);
}

/** A later reader drops markup, hidden text and solutions, and finds more signatures. It adds no word. */
function isCleanerReading(stored: Problem, given: Problem): boolean {
  // A signature that is newly found may put the arguments in another order.
  const valuesOf = ({ examples }: Problem): unknown[] =>
    examples
      .slice(0, given.examples.length)
      .map(({ args, expected }) => [args.map((arg) => JSON.stringify(arg)).sort(), expected]);
  if (!isDeepStrictEqual(valuesOf(given), valuesOf(stored))) return false;
  const [before, after] = [wordsOf(stored), wordsOf(given)];
  if (isDeepStrictEqual(before, after)) {
    const typed = ({ number, difficulty, statement }: Problem): string =>
      [number, difficulty, withoutInvisibleCharacters(statement).replace(/[\s\\]/g, "")].join();
    return typed(stored) === typed(given);
  }
  return before.reduce((found, word) => found + Number(word === after[found]), 0) === after.length;
}

/** Without the words that conversion to Markdown writes: a fence's language, figures, addresses, item numbers, "nth". */
function wordsOf({ title, statement }: Problem): string[] {
  const text = withoutInvisibleCharacters(`${title}\n${statement}`);
  return (
    text
      .replace(/```text|!\[[^\]\n]*\]|(?<=\]\(|\(<)http[^\s)]*|^ *\d+\. |(?:st|nd|rd|th)(?![a-z])/gm, " ")
      .match(/\p{L}+|\d+/gu) ?? []
  );
}
