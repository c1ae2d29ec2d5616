import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { confinementSchema, resolvedIn } from "../../enforcer/confinement/setting.ts";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import { cardOverrideSchema, roleSchema } from "../../roles/card.ts";

export const SETTINGS_FILE = ".pi/tdd-pair.yaml";
const MAX_SETTINGS_BYTES = 256 * 1024;

/** A heading with nothing under it is null in YAML, and means "no changes". */
function section<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => value ?? {}, schema);
}

const whole = z.int().nonnegative();
// Timers overflow past about 24 days.
const duration = z.number().positive().max(30_000);

const limitsSchema = z.strictObject({
  retries: whole.default(4),
  disputes: whole.default(3),
  cycles: whole.positive().default(30),
  requests: whole.positive().default(300),
  requestsPerTurn: whole.positive().default(12),
  // Anthropic's least thinking budget is 1,024 tokens, and pi keeps as many for the answer.
  outputTokens: whole.min(2048).default(32_000),
  costUsd: z.number().positive().default(5),
  minutes: duration.default(60),
  interviewMinutes: duration.default(45),
  testSeconds: duration.default(10),
  largestInputSeconds: duration.default(2),
  mutants: whole.default(200),
  providerRetries: whole.optional(),
  rateLimitSeconds: duration.default(30),
  silenceSeconds: duration.default(300),
});

const settingsSchema = section(
  z.strictObject({
    version: z.literal(1, "must be the number 1; a later version needs a later tdd-pair").default(1),
    model: z.string().min(1).optional(),
    /** Read by the modes that have one. */
    language: z.string().min(1).optional(),
    pullRequest: z.boolean().default(false),
    runOnSave: z.boolean().default(true),
    roles: section(z.partialRecord(roleSchema, section(cardOverrideSchema))),
    limits: section(limitsSchema),
    confinement: confinementSchema,
  }),
);

export type Settings = z.infer<typeof settingsSchema>;
export type Limits = Settings["limits"];

function readYaml(path: string): unknown {
  try {
    if (statSync(path).size > MAX_SETTINGS_BYTES) throw new Error("it is larger than 256 KiB");
    return parse(readFileSync(path, "utf8"));
  } catch (error) {
    const cause = messageOf(error).split("\n")[0]?.replace(/:$/, "");
    throw new UserError(`Cannot read the settings in ${path}: ${cause}.`, "Correct the file, or remove it.");
  }
}

/** The workspace's settings, or those in `file`, over the defaults. */
export function loadSettings(root: string, file?: string): Settings {
  const path = file ?? join(root, SETTINGS_FILE);
  const result = settingsSchema.safeParse(file || existsSync(path) ? readYaml(path) : {});
  if (result.success) return { ...result.data, confinement: resolvedIn(root, result.data.confinement) };
  const faults = result.error.issues.map((issue) => `${issue.path.join(".") || "top level"}: ${issue.message}`);
  throw new UserError(
    `Invalid settings in ${path} (${faults.join("; ")}).`,
    "Correct them; docs/settings.md lists all.",
  );
}
