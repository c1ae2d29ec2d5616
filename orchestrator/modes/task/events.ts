import { z } from "zod";
import { FILE_MODES } from "../../../enforcer/git/versions.ts";
import { planSchema } from "../../../roles/plan/plan.ts";

/** A file as the pair has it: git's mode, and the name of its content in the archive. Null is no file. */
const versionSchema = z.object({ mode: z.enum(FILE_MODES), content: z.string() }).nullable();
export type StoredVersion = z.infer<typeof versionSchema>;

const strings = z.array(z.string());

export const taskEventSchema = z.discriminatedUnion("type", [
  /** The Planner's plan or the user's edit of it, which awaits approval. */
  z.object({ type: z.literal("plan-drafted"), text: z.string() }),
  z.object({ type: z.literal("planned"), plan: planSchema }),
  /** In a project with no rules file: what one would hold. */
  z.object({ type: z.literal("rules-detected"), rules: z.looseObject({}) }),
  /** What the first run found. */
  z.object({ type: z.literal("surveyed"), olderFailures: strings, weakerGate: z.string().optional() }),
  /** The repository's formatters and checkers and their old faults, by a name in the archive. */
  z.object({ type: z.literal("conventions"), survey: z.string() }),
  /** The run that a cycle starts from, and the index of its criterion, unless every one has a passing test. */
  z.object({ type: z.literal("baseline"), run: z.string(), snapshot: z.string(), criterion: z.int().optional() }),
  /** What a cycle's tests are once the Driver has done. */
  z.object({
    type: z.literal("red-run"),
    run: z.string(),
    /** The checkpoint that the Navigator starts from. */
    snapshot: z.string().optional(),
    /** The files that hold the cycle's tests. Without it, that is the whole suite. */
    select: strings.optional(),
    /** The results in the baseline that no longer count, since their tests were altered. */
    outdated: strings.optional(),
    changedTests: strings.optional(),
  }),
  /** The roles' own changes, or a checkpoint between them. */
  z.object({
    type: z.literal("edited"),
    files: z.array(z.object({ path: z.string(), from: versionSchema, to: versionSchema })),
    snapshot: z.string().optional(),
  }),
  /** The tests that the next commit holds for the cycle's criterion. */
  z.object({
    type: z.literal("covered"),
    tests: strings,
    confirming: z.boolean(),
    byExitCode: z.boolean(),
    /** The criterion goes on to another cycle. */
    isPartial: z.boolean().optional(),
    /** Tests that passed before this commit and are not in it. */
    retired: strings.optional(),
    changedTests: strings.optional(),
  }),
  /** The Driver has no more tests for the criterion, or an earlier cycle has done its work. */
  z.object({ type: z.literal("criterion-met") }),
  /** The cycle is not fit to commit. `files` hold the tests that fail. */
  z.object({ type: z.literal("commit-refused"), files: strings }),
  /** They failed, and passed when they were run again. */
  z.object({ type: z.literal("flaky"), tests: strings }),
  /** The Reviewer has written no failing test. */
  z.object({ type: z.literal("review-passed"), remarks: z.string() }),
  /** The branch's tests could not be tried apart from the working tree. */
  z.object({ type: z.literal("checkout-untested"), reason: z.string() }),
]);

export type TaskEvent = z.infer<typeof taskEventSchema>;
export type TaskEventOf<Type extends TaskEvent["type"]> = Extract<TaskEvent, { type: Type }>;
