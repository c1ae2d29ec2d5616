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
  topics: z.array(z.string()),
  url: z.string().optional(),
});

export type Signature = z.infer<typeof signatureSchema>;
export type Example = z.infer<typeof exampleSchema>;
export type Problem = z.infer<typeof problemSchema>;
