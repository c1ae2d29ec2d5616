// The events that every mode shares. A mode adds its own.
import { z } from "zod";
import { findingSchema } from "../../enforcer/gates/finding.ts";
import { roleSchema } from "../../roles/card.ts";
import { handoffCallSchema } from "../../roles/replies/reply.ts";

/** Raise this, and add to `migrate.ts`, whenever a stored event changes its meaning or shape. */
export const JOURNAL_FORMAT = 2;

export function event<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

const role = roleSchema;
const strings = z.array(z.string());
const snapshot = z.string();
const findings = z.array(findingSchema);

export const startedSchema = event("started", {
  format: z.number(),
  /** `kind` names the mode, which reads the rest. */
  subject: z.looseObject({ kind: z.string() }),
  title: z.string(),
  dir: z.string(),
  branch: z.string(),
  /** The workspace, so that a review can be started from anywhere. */
  root: z.string().optional(),
  /** For work on a folder that is there already: the branch to go back to if the session is abandoned. */
  from: z.string().optional(),
});

const lifecycle = [
  startedSchema,
  event("resumed", {}),
  event("prepared", {}),
  event("notice", { text: z.string() }),
  event("stopped", {
    reason: z.string(),
    limit: z.string().optional(),
    modelFault: z.string().optional(),
    paused: z.boolean().optional(),
  }),
  /** `keptOn` is the new name of the session's branch, and `point` the recovery point of its uncommitted work. */
  event("abandoned", { keptOn: z.string().optional(), point: z.string().optional(), notes: strings }),
  /** The session has ended unsolved, with its work committed. */
  event("closed", { reason: z.string() }),
  /** `notes` say what the wrap-up left undone. */
  event("solved", { pullRequest: z.string().optional(), notes: strings.optional() }),
] as const;

const turns = [
  event("turn-started", { role, model: z.string(), snapshot: snapshot.optional() }),
  event("request", { role, tokens: z.number(), cost: z.number() }),
  event("blocked", { role, path: z.string() }),
  event("undone", { paths: strings, reason: z.string() }),
  /** `isIncomplete`: something failed that no test's result shows. */
  event("tests", { passed: z.number(), failed: z.number(), skipped: z.number(), isIncomplete: z.boolean().optional() }),
  event("turn-ended", {
    role,
    text: z.string(),
    call: handoffCallSchema.optional(),
    /** The tree after each write of the turn, and last as the turn left it. */
    versions: z.array(snapshot),
    /** Files that were proposed and not written. */
    drafts: z.record(z.string(), z.string()),
    question: z.string().optional(),
    /** What the role had read when `requestsPerTurn` ended its turn. */
    lookups: z.array(z.object({ call: z.string(), output: z.string() })).optional(),
  }),
  /** For the role's next turn, which remembers nothing. */
  event("edit-undone", { role, patch: z.string() }),
  event("turn-abandoned", {}),
  /** `fault` is the findings as the role is told them. `cause` is the log's line, and `evidence` what the tests printed. */
  event("rejected", {
    role,
    findings,
    fault: z.string(),
    cause: z.string(),
    evidence: z.string().optional(),
    rolledBack: z.boolean().optional(),
  }),
  event("needs-user", { role, reason: z.string() }),
  /** What the user said on resuming. With no `question`, it is a remark. */
  event("answered", { question: z.string().optional(), text: z.string() }),
  event("researched", { question: z.string(), findings: z.string() }),
] as const;

const cycles = [
  event("red", {
    confirming: z.boolean(),
    /** What the cycle is, if it starts from no new test and no failure. */
    kind: z.string().optional(),
    /** `id` is the test's as it is written, where a computed name makes that differ from the runner's. */
    test: z.object({ file: z.string(), name: z.string(), id: z.string().optional() }),
    /** The ids of the tests that GREEN must pass. */
    required: strings,
    evidence: z.string(),
    handoff: z.string(),
    next: z.enum(["red", "done"]),
  }),
  event("green", { snapshot, handoff: z.string(), approach: z.string(), next: z.enum(["red", "refactor", "done"]) }),
  event("refactored", { kept: z.boolean(), reason: z.string() }),
  event("disputed", { reason: z.string() }),
  /** Against the reason for which DONE came back as a refactoring. */
  event("objected", { reason: z.string() }),
  event("ruled", {
    withdrawn: z.boolean(),
    by: z.enum(["examples", "oracle", "driver", "runner", "learner"]),
    reason: z.string(),
  }),
  /** `patch` is the unified diff since the session's previous commit. */
  event("committed", { commit: z.string(), subject: z.string(), patch: z.string().optional() }),
  /** With `disputes`, the Driver objects to the reason for which DONE was last refused. */
  event("done-requested", { disputes: z.boolean().optional() }),
  /** `unmet` words each finding. */
  event("done-refused", { findings, unmet: strings, owner: z.enum(["driver", "navigator"]) }),
  event("done", {}),
] as const;

export const coreEventSchema = z.discriminatedUnion("type", [...lifecycle, ...turns, ...cycles]);

export type CoreEvent = z.infer<typeof coreEventSchema>;
export interface AnyEvent {
  type: string;
}
export type EventOf<Type extends (CoreEvent | Own)["type"], Own extends AnyEvent = never> = Extract<
  CoreEvent | Own,
  { type: Type }
>;
/** An event as the journal holds it, with its time. */
export type Entry<Own extends AnyEvent = never> = (CoreEvent | Own) & { at: string };
