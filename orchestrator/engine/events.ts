import { z } from "zod";
import { roleSchema } from "../../roles/card.ts";
import { planSchema } from "../../roles/plan/plan.ts";
import { verificationSchema } from "../exercise/judge/verification.ts";
import { problemSchema } from "../exercise/problem/problem.ts";
import { wrapUpEvents } from "../exercise/wrap-up/events.ts";
import { coachEvents } from "../modes/coach/events.ts";
import { taskEvents } from "../modes/task/events.ts";

/** Raise this, and migrate in `journal.ts`, whenever a stored event changes its meaning or shape. */
export const JOURNAL_FORMAT = 1;

function event<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

const role = roleSchema;
const strings = z.array(z.string());
const snapshot = z.string();

export const subjectSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["solve", "coach"]), problem: problemSchema }),
  z.object({ kind: z.literal("task"), plan: planSchema }),
]);

/** A call and the answer that somebody gives for it. With `within`, the answer is a rounded number. */
const claimSchema = z.object({ args: z.array(z.unknown()), answer: z.unknown(), within: z.number().optional() });

const lifecycle = [
  event("started", {
    format: z.number(),
    subject: subjectSchema,
    title: z.string(),
    dir: z.string(),
    branch: z.string(),
    /** The workspace, so that a review can be started from anywhere. */
    root: z.string().optional(),
  }),
  event("resumed", {}),
  event("prepared", {}),
  event("notice", { text: z.string() }),
  event("stopped", { reason: z.string(), limit: z.string().optional(), modelFault: z.string().optional() }),
  /** `notes` say what the wrap-up left undone. */
  event("solved", { pullRequest: z.string().optional(), notes: strings.optional() }),
] as const;

const turns = [
  event("turn-started", { role, model: z.string(), snapshot: snapshot.optional() }),
  event("request", { role, tokens: z.number(), cost: z.number() }),
  event("blocked", { role, path: z.string() }),
  event("undone", { paths: strings, reason: z.string() }),
  event("tests", { passed: z.number(), failed: z.number(), skipped: z.number() }),
  event("turn-ended", {
    role,
    text: z.string(),
    /** The tree after each write of the turn, and last as the turn left it. */
    versions: z.array(snapshot),
    /** Files that were proposed and not written. */
    drafts: z.record(z.string(), z.string()),
    question: z.string().optional(),
  }),
  event("turn-abandoned", {}),
  event("rejected", {
    role,
    fault: z.string(),
    rolledBack: z.boolean().optional(),
    /** An expected value that the oracle contradicts. */
    questioned: claimSchema.optional(),
  }),
  event("researched", { question: z.string(), findings: z.string() }),
] as const;

const cycles = [
  event("red", {
    confirming: z.boolean(),
    test: z.object({ file: z.string(), name: z.string() }),
    /** The ids of the tests that GREEN must pass. */
    required: strings,
    evidence: z.string(),
    handoff: z.string(),
    next: z.enum(["red", "done"]),
  }),
  event("green", { snapshot, handoff: z.string(), approach: z.string(), next: z.enum(["red", "refactor", "done"]) }),
  event("refactored", { kept: z.boolean(), reason: z.string() }),
  event("disputed", { reason: z.string() }),
  event("ruled", {
    withdrawn: z.boolean(),
    by: z.enum(["examples", "oracle", "driver", "runner", "learner"]),
    reason: z.string(),
  }),
  /** `patch` is the unified diff since the session's previous commit. */
  event("committed", { commit: z.string(), subject: z.string(), patch: z.string().optional() }),
  event("done-requested", {}),
  event("done-refused", { unmet: strings, owner: z.enum(["driver", "navigator"]) }),
  event("done", {}),
] as const;

const oracle = [
  event("oracle", { source: z.string() }),
  event("no-oracle", { reason: z.string() }),
  event("oracle-doubted", { reason: z.string(), claim: claimSchema.optional() }),
  event("verification", { result: verificationSchema }),
] as const;

export const eventSchema = z.discriminatedUnion("type", [
  ...lifecycle,
  ...turns,
  ...cycles,
  ...oracle,
  ...wrapUpEvents,
  ...coachEvents,
  ...taskEvents,
]);
export const entrySchema = z.intersection(eventSchema, z.object({ at: z.iso.datetime() }));

export type Subject = z.infer<typeof subjectSchema>;
export type Claim = z.infer<typeof claimSchema>;
export type SessionEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends SessionEvent["type"]> = Extract<SessionEvent, { type: Type }>;
/** An event as the journal holds it, with its time. */
export type Entry = SessionEvent & { at: string };
