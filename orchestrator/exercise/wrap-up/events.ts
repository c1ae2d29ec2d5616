import { z } from "zod";
import { roleSchema } from "../../../roles/card.ts";

const findingSchema = z.object({ path: z.string(), text: z.string() });
const changeSchema = z.object({ path: z.string(), before: z.string(), after: z.string() });

export const wrapUpEvents = [
  /** `files` holds the code and the tests that met the completion criteria. */
  z.object({ type: z.literal("wrap-up-started"), files: z.record(z.string(), z.string()) }),
  /** `notes` name the tools that could not run. */
  z.object({ type: z.literal("linted"), findings: z.array(findingSchema), notes: z.array(z.string()) }),
  /** Recorded before any file is touched, so that a fix can be judged or undone after a crash. */
  z.object({
    type: z.literal("fix-proposed"),
    by: z.enum(["eslint", "prettier", ...roleSchema.options]),
    changes: z.array(changeSchema),
  }),
  z.object({ type: z.literal("fix-judged"), fault: z.string().optional() }),
  z.object({ type: z.literal("code-checked") }),
  z.object({ type: z.literal("written-up"), text: z.string(), notes: z.array(z.string()) }),
  z.object({ type: z.literal("post-mortem-saved") }),
  z.object({ type: z.literal("final-commit"), commit: z.string(), notes: z.array(z.string()) }),
] as const;

export type Finding = z.infer<typeof findingSchema>;
export type FileChange = z.infer<typeof changeSchema>;
