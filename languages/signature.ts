import { z } from "zod";

export const parameterSchema = z.object({ name: z.string(), type: z.string() });
export const callableSchema = z.object({ name: z.string(), params: z.array(parameterSchema), returns: z.string() });

/** Types are in the notation of problem files, such as `number[]` or `TreeNode | null`. `parseType` reads them. */
export const signatureSchema = z.discriminatedUnion("kind", [
  callableSchema.extend({ kind: z.literal("function") }),
  z.object({
    kind: z.literal("class"),
    name: z.string(),
    params: z.array(parameterSchema),
    methods: z.array(callableSchema),
  }),
]);

/** What a signature relies on: types such as `_Node`, and functions that the judge provides, such as `guess`. */
export const declarationsSchema = z.object({
  types: z.array(z.object({ name: z.string(), fields: z.array(parameterSchema), methods: z.array(callableSchema) })),
  globals: z.array(callableSchema),
});

/** A call and the answer that somebody gives for it. With `within`, the answer is a rounded number. */
export const claimSchema = z.object({ args: z.array(z.unknown()), answer: z.unknown(), within: z.number().optional() });

export type Signature = z.infer<typeof signatureSchema>;
export type Declarations = z.infer<typeof declarationsSchema>;
export type Claim = z.infer<typeof claimSchema>;

/** The part of a problem from which its starting files are made. */
export interface Specification {
  slug: string;
  title: string;
  signature: Signature;
  declarations?: Declarations;
  inverse?: z.infer<typeof callableSchema>;
  /** LeetCode's own starting code, by the language's name. */
  starters?: Record<string, string>;
}
