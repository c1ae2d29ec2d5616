import { z } from "zod";
import { FILE_MODES } from "../../../enforcer/git/versions.ts";

/** A file as the pair has it: git's mode, and the name of its content in the archive. Null is no file. */
const versionSchema = z.object({ mode: z.enum(FILE_MODES), content: z.string() }).nullable();
export type StoredVersion = z.infer<typeof versionSchema>;

const strings = z.array(z.string());

export const taskEventSchema = z.discriminatedUnion("type", [
  /** What the first run found. */
  z.object({ type: z.literal("surveyed"), olderFailures: strings, weakerGate: z.string().optional() }),
  /** The run that a cycle starts from, and the index of its criterion, unless every one has a passing test. */
  z.object({ type: z.literal("baseline"), run: z.string(), snapshot: z.string(), criterion: z.int().optional() }),
  z.object({ type: z.literal("red-run"), run: z.string() }),
  /** The roles' own changes, or a checkpoint between them. */
  z.object({
    type: z.literal("edited"),
    files: z.array(z.object({ path: z.string(), from: versionSchema, to: versionSchema })),
    snapshot: z.string().optional(),
  }),
  /** The tests that the next commit holds for the cycle's criterion. */
  z.object({ type: z.literal("covered"), tests: strings, confirming: z.boolean(), byExitCode: z.boolean() }),
]);

export type TaskEvent = z.infer<typeof taskEventSchema>;
export type TaskEventOf<Type extends TaskEvent["type"]> = Extract<TaskEvent, { type: Type }>;
