import { z } from "zod";
import { testCaseSchema } from "../result.ts";

/** What the scripts in injected/ write. Paths are absolute, or relative to `cwd`. */
export const reportSchema = z.object({
  runner: z.string(),
  cwd: z.string(),
  args: z.array(z.string()),
  finished: z.boolean(),
  buildFailed: z.boolean().optional(),
  /** Where the project's modules are looked for. For cargo, the root files of its crates. */
  importPaths: z.array(z.string()).optional(),
  tests: z.array(
    testCaseSchema
      .omit({ failure: true, awaits: true })
      .extend({ text: z.string().optional(), inHook: z.boolean().optional() }),
  ),
  errors: z.array(z.object({ file: z.string(), text: z.string() })),
});

export type Report = z.infer<typeof reportSchema>;

export function hasFailure(report: Report): boolean {
  return report.errors.length > 0 || report.tests.some((test) => test.status === "failed");
}
