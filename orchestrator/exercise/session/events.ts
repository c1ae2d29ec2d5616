import { z } from "zod";
import { findingSchema } from "../../../enforcer/gates/finding.ts";
import { writtenCaseSchema } from "../../../languages/pattern.ts";
import { DEFAULT_LANGUAGE, LANGUAGE_NAMES } from "../../../languages/registry.ts";
import { claimSchema } from "../../../languages/signature.ts";
import { roleSchema } from "../../../roles/card.ts";
import { event } from "../../engine/events.ts";
import { depthSchema, growthSchema, mutationSchema, verificationSchema } from "../judge/verification.ts";
import { problemSchema } from "../problem/problem.ts";

const strings = z.array(z.string());
const changeSchema = z.object({ path: z.string(), before: z.string(), after: z.string() });
/** Format 1 named TypeScript's tools. */
const toolSchema = z.union([
  z.enum(["linter", "formatter"]),
  z.enum(["eslint", "prettier"]).transform((name) => (name === "eslint" ? "linter" : "formatter")),
]);

/** What became of a suspected fault. `overruled` is by the oracle, and `declined` by the Driver. */
const outcomeSchema = z.enum(["invalid", "passes", "fixed", "overruled", "declined"]);
/** An input on which the solution is said to be wrong. It is open while it has no outcome. */
const suspicionSchema = z.object({ claim: claimSchema, why: z.string(), outcome: outcomeSchema.optional() });

/** What a problem comes with: a track's all of it, and a review the oracle that was committed. */
const materialSchema = z.object({
  oracle: z.string().optional(),
  solution: z.string().optional(),
  /** Markdown, for levels 1 to 3. */
  hints: strings.optional(),
});

/** The texts of the files that solutions in other languages rely on. The session never changes them. */
const sharedSchema = z.object({
  readme: z.string().optional(),
  /** Whether the README is in the workspace already, and so is none of the session's files. */
  hasReadme: z.boolean().optional(),
  oracle: z.string().optional(),
});

export const subjectSchema = z.object({
  problem: problemSchema,
  /** The absolute path that it was read from. */
  file: z.string().optional(),
  language: z.enum(LANGUAGE_NAMES).default(DEFAULT_LANGUAGE),
  material: materialSchema.optional(),
  shared: sharedSchema.optional(),
  /** For a solved problem that is reopened: the user's failing case, and the files that an earlier session wrote. */
  fix: z.object({ claim: claimSchema, oracle: z.string().optional(), postMortem: z.string().optional() }).optional(),
});

export const exerciseEvents = [
  event("oracle", { source: z.string(), depth: depthSchema.optional() }),
  event("no-oracle", { reason: z.string() }),
  /** With `about`, the oracle is sound as far as is known, and stays if the Verifier sends a worse one. */
  event("oracle-doubted", {
    reason: z.string(),
    claim: claimSchema.optional(),
    about: z.enum(["depth", "unsettled", "speed"]).optional(),
  }),
  event("verification", { result: verificationSchema }),
  /** On an objection to "too slow". */
  event("objection-ruled", { upheld: z.boolean(), reason: z.string() }),

  /** `waiting` are places among the tests of `draft`, a whole test file. Each then enters or is dropped, in order. */
  event("tests-listed", { draft: z.string(), waiting: z.array(z.int()) }),
  event("test-entered", {}),
  /** As in a rejection, `fault` is for the Driver and `cause` for the log. */
  event("test-dropped", { name: z.string(), findings: z.array(findingSchema), fault: z.string(), cause: z.string() }),

  /** The next cycle's test is written by code. */
  event("case-due", { case: writtenCaseSchema, isUsers: z.boolean().optional() }),
  /** A cycle begins without a turn. */
  event("case-started", { snapshot: z.string() }),
  event("case-dropped", { reason: z.string() }),
  event("suspected", { suspicions: z.array(suspicionSchema) }),
  event("suspicion-settled", { index: z.number(), outcome: outcomeSchema }),

  /** `files` holds the code and the tests that met the completion criteria. */
  event("wrap-up-started", { files: z.record(z.string(), z.string()) }),
  /** `notes` name the tools that could not run. */
  event("linted", { findings: z.array(z.object({ path: z.string(), text: z.string() })), notes: strings }),
  /** Recorded before any file is touched, so that a fix can be judged or undone after a crash. */
  event("fix-proposed", { by: z.union([toolSchema, roleSchema, z.literal("cases")]), changes: z.array(changeSchema) }),
  event("fix-judged", { fault: z.string().optional() }),
  event("code-checked", {}),
  /** The Reviewer's draft, what it lacks, and the code that it is about. */
  event("reviewed", { text: z.string().optional(), gap: z.string().optional(), solution: z.string() }),
  event("mutated", { score: mutationSchema.optional(), notes: strings }),
  event("cases-committed", { commit: z.string() }),
  event("growth-measured", { growth: growthSchema }),
  event("written-up", { text: z.string(), notes: strings }),
  event("post-mortem-saved", {}),
  event("final-commit", { commit: z.string(), notes: strings }),
] as const;

export type ExerciseEvent = z.infer<(typeof exerciseEvents)[number]>;
export type ExerciseEventOf<Type extends ExerciseEvent["type"]> = Extract<ExerciseEvent, { type: Type }>;
export type Suspicion = z.infer<typeof suspicionSchema>;
export type Material = z.infer<typeof materialSchema>;
export type Shared = z.infer<typeof sharedSchema>;
export type Fix = NonNullable<z.infer<typeof subjectSchema>["fix"]>;
export type FileChange = z.infer<typeof changeSchema>;
