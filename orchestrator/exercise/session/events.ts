import { z } from "zod";
import { DEFAULT_LANGUAGE, LANGUAGE_NAMES } from "../../../languages/registry.ts";
import { claimSchema } from "../../../languages/signature.ts";
import { roleSchema } from "../../../roles/card.ts";
import { event } from "../../engine/events.ts";
import { verificationSchema } from "../judge/verification.ts";
import { problemSchema } from "../problem/problem.ts";

const strings = z.array(z.string());
const changeSchema = z.object({ path: z.string(), before: z.string(), after: z.string() });
/** Format 1 named TypeScript's tools. */
const toolSchema = z.union([
  z.enum(["linter", "formatter"]),
  z.enum(["eslint", "prettier"]).transform((name) => (name === "eslint" ? "linter" : "formatter")),
]);

export const subjectSchema = z.object({
  problem: problemSchema,
  /** The absolute path that it was read from. */
  file: z.string().optional(),
  language: z.enum(LANGUAGE_NAMES).default(DEFAULT_LANGUAGE),
});

export const exerciseEvents = [
  event("oracle", { source: z.string() }),
  event("no-oracle", { reason: z.string() }),
  event("oracle-doubted", { reason: z.string(), claim: claimSchema.optional() }),
  event("verification", { result: verificationSchema }),

  /** `files` holds the code and the tests that met the completion criteria. */
  event("wrap-up-started", { files: z.record(z.string(), z.string()) }),
  /** `notes` name the tools that could not run. */
  event("linted", { findings: z.array(z.object({ path: z.string(), text: z.string() })), notes: strings }),
  /** Recorded before any file is touched, so that a fix can be judged or undone after a crash. */
  event("fix-proposed", { by: z.union([toolSchema, roleSchema]), changes: z.array(changeSchema) }),
  event("fix-judged", { fault: z.string().optional() }),
  event("code-checked", {}),
  event("written-up", { text: z.string(), notes: strings }),
  event("post-mortem-saved", {}),
  event("final-commit", { commit: z.string(), notes: strings }),
] as const;

export type ExerciseEvent = z.infer<(typeof exerciseEvents)[number]>;
export type ExerciseEventOf<Type extends ExerciseEvent["type"]> = Extract<ExerciseEvent, { type: Type }>;
export type FileChange = z.infer<typeof changeSchema>;
