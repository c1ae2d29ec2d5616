import { z } from "zod";
import { suiteErrorSchema, testCaseSchema, testRunSchema } from "../result.ts";

/** For a failed import: the root-relative paths at which writing the module or the name would mend it. */
const awaits = z.array(z.string()).optional();

const commandSchema = z.object({
  command: z.string(),
  exitCode: z.number().optional(),
  /** `undefined`: the command gave no per-test results. */
  runner: z.string().optional(),
  /** It failed although no test did, as when a linter or an unknown runner fails. */
  failedOutsideTests: z.boolean().optional(),
  /** Each start of a runner and its test files. A chain that stops early has fewer. */
  invocations: z.array(z.object({ id: z.string(), files: z.array(z.string()) })).optional(),
  output: z.string().optional(),
});

export const projectRunSchema = testRunSchema.extend({
  tests: z.array(testCaseSchema.extend({ awaits })),
  errors: z.array(suiteErrorSchema.extend({ awaits })),
  commands: z.array(commandSchema),
});

/** What the scripts in injected/ write. Paths are absolute, or relative to `cwd`. */
export const reportSchema = z.object({
  runner: z.string(),
  cwd: z.string(),
  args: z.array(z.string()),
  finished: z.boolean(),
  importPaths: z.array(z.string()).optional(),
  tests: z.array(
    testCaseSchema.omit({ failure: true }).extend({ text: z.string().optional(), inHook: z.boolean().optional() }),
  ),
  errors: z.array(z.object({ file: z.string(), text: z.string() })),
});

export type ProjectRun = z.infer<typeof projectRunSchema>;
export type ProjectTest = ProjectRun["tests"][number];
export type ProjectError = ProjectRun["errors"][number];
export type CommandRun = z.infer<typeof commandSchema>;
export type Report = z.infer<typeof reportSchema>;
