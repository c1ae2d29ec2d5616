import { z } from "zod";

const parameterSchema = z.object({ name: z.string(), type: z.string() });
const callableSchema = z.object({ name: z.string(), params: z.array(parameterSchema), returns: z.string() });

/** Types are TypeScript source text, such as `number[]` or `TreeNode | null`. */
export const signatureSchema = z.discriminatedUnion("kind", [
  callableSchema.extend({ kind: z.literal("function") }),
  z.object({
    kind: z.literal("class"),
    name: z.string(),
    params: z.array(parameterSchema),
    methods: z.array(callableSchema),
  }),
]);

/** Values are JSON, as statements print them. For a class, `args` is `[methodNames, argumentLists]`. */
export const exampleSchema = z.object({ args: z.array(z.unknown()), expected: z.unknown() });

/** What a signature relies on: types such as `_Node`, and functions that the judge provides, such as `guess`. */
const declarationsSchema = z.object({
  types: z.array(z.object({ name: z.string(), fields: z.array(parameterSchema), methods: z.array(callableSchema) })),
  globals: z.array(callableSchema),
});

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
  /** What the user should know of how the text was read. */
  warnings: z.array(z.string()).optional(),
  topics: z.array(z.string()),
  url: z.string().optional(),
  /** Counts a learner's repeats of a problem that they have solved. Each has a folder of its own. */
  review: z.int().positive().optional(),
});

export type Signature = z.infer<typeof signatureSchema>;
export type Declarations = z.infer<typeof declarationsSchema>;
export type Example = z.infer<typeof exampleSchema>;
export type Problem = z.infer<typeof problemSchema>;
