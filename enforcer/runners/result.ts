import { z } from "zod";

export const failureSchema = z.object({
  /** `broken` is a fault of the test itself (a typo, a failed hook, no assertion), which is never RED. */
  kind: z.enum(["assertion", "thrown", "timeout", "broken"]),
  message: z.string(),
});

export const testCaseSchema = z.object({
  /** Relative to the project's root, with forward slashes. */
  file: z.string(),
  /** The names of the enclosing suites, then the test's own, joined by " > ". */
  name: z.string(),
  /** `unfinished`: the run ended before this test had a result. */
  status: z.enum(["passed", "failed", "skipped", "unfinished"]),
  failure: failureSchema.optional(),
});

/** A fault outside any test: a file that did not load, or an unhandled error. */
export const suiteErrorSchema = z.object({
  file: z.string(),
  kind: z.enum(["syntax", "missing-module", "other"]),
  message: z.string(),
});

/** What every runner reports. Zero tests is no pass. */
export const testRunSchema = z.object({
  outcome: z.enum(["completed", "timeout", "crashed"]),
  tests: z.array(testCaseSchema),
  errors: z.array(suiteErrorSchema),
  /** What the run printed, trimmed. After a crash or a time-out it starts with the cause. */
  output: z.string(),
});

export type Failure = z.infer<typeof failureSchema>;
export type TestCase = z.infer<typeof testCaseSchema>;
export type SuiteError = z.infer<typeof suiteErrorSchema>;
export type TestRun = z.infer<typeof testRunSchema>;
