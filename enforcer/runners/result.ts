import { z } from "zod";
import { JvmSources } from "./jvm-classes.ts";

/** Where an error was raised, if the runner knows. */
const at = z.object({ file: z.string(), line: z.number() }).optional();

export const failureSchema = z.object({
  /** `broken` is a fault of the test itself (a typo, a failed hook, no assertion), which is never RED. */
  kind: z.enum(["assertion", "thrown", "timeout", "broken"]),
  message: z.string(),
  /** The fault is a misspelt name in the test. */
  typo: z.boolean().optional(),
  at,
});

/** For a failed import: the root-relative paths at which writing the module or the name would fix it. */
const awaits = z.array(z.string()).optional();

export const testCaseSchema = z.object({
  /** Relative to the project's root, with forward slashes. */
  file: z.string(),
  /** The names of the enclosing suites, then the test's own, joined by " > ". */
  name: z.string(),
  /** `unfinished`: the run ended before this test had a result. */
  status: z.enum(["passed", "failed", "skipped", "unfinished"]),
  failure: failureSchema.optional(),
  /** What the test has attached to its result, where the runner passes that on. */
  meta: z.unknown().optional(),
  awaits,
});

/** A fault outside any test: a file that did not load, or an unhandled error. */
export const suiteErrorSchema = z.object({
  file: z.string(),
  kind: z.enum(["syntax", "missing-module", "other"]),
  message: z.string(),
  at,
  awaits,
  /** The file serves other files' tests, and will report none of its own. */
  isHelper: z.boolean().optional(),
});

const commandSchema = z.object({
  command: z.string(),
  exitCode: z.number().optional(),
  /** `undefined`: the command gave no per-test results. */
  runner: z.string().optional(),
  /** It failed although no test did, as when a linter or an unknown runner fails. */
  failedOutsideTests: z.boolean().optional(),
  /** Each start of a runner and its test files. A chain that stops early has fewer. */
  invocations: z
    .array(z.object({ id: z.string(), files: z.array(z.string()), buildFailed: z.boolean().optional() }))
    .optional(),
  output: z.string().optional(),
});

/** What every runner reports. Zero tests is no pass. */
export const testRunSchema = z.object({
  outcome: z.enum(["completed", "timeout", "crashed"]),
  tests: z.array(testCaseSchema),
  errors: z.array(suiteErrorSchema),
  /** What the run printed, trimmed. After a crash or a time-out it starts with the cause. */
  output: z.string(),
  /** The prints apart, where the runner can tell whose they are. `test` is a place in `tests`. */
  prints: z.array(z.object({ test: z.number().optional(), text: z.string(), isCut: z.boolean() })).optional(),
  /** The project's test commands, where those were run. */
  commands: z.array(commandSchema),
  /** The run was cut short inside a test, which is reported as failed. */
  endedInTest: z.boolean().optional(),
});

const storedSchema = z.object({ version: z.literal(1), run: testRunSchema });

export function serializeRun(run: TestRun): string {
  return JSON.stringify({ version: 1, run });
}

/** Earlier releases stored a JUnit test's class in place of its file. */
function withFilesForClasses(run: TestRun, root: string): TestRun {
  if (!run.commands.some(({ runner }) => runner?.includes("JUnit XML"))) return run;
  const sources = new JvmSources(root);
  const tests = run.tests.flatMap((test) => {
    const located = sources.locate(test);
    // Gradle's reports name a table's row without its method, so it cannot be matched with a row of today.
    return located !== test && test.name.startsWith("[") ? [] : located;
  });
  const commands = run.commands.map((command) => ({
    ...command,
    invocations: command.invocations?.map((invocation) => ({
      ...invocation,
      files: invocation.files.map((file) => sources.locate({ file, name: "" }).file),
    })),
  }));
  return { ...run, tests, commands };
}

/** Undefined for a run of another version. `root` is the project that was run. */
export function deserializeRun(text: string, root: string): TestRun | undefined {
  const run = storedSchema.safeParse(JSON.parse(text)).data?.run;
  return run && withFilesForClasses(run, root);
}

export type Failure = z.infer<typeof failureSchema>;
export type TestCase = z.infer<typeof testCaseSchema>;
export type SuiteError = z.infer<typeof suiteErrorSchema>;
export type CommandRun = z.infer<typeof commandSchema>;
export type TestRun = z.infer<typeof testRunSchema>;
