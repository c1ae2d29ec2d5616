// Journals are never rewritten. An old one gains new lines when it is resumed, so each line is upgraded by its shape.
import { z } from "zod";
import { firstLine } from "../../enforcer/text.ts";

const rejectedV1 = z.looseObject({ type: z.literal("rejected"), fault: z.string(), findings: z.never().optional() });
const doneRefusedV1 = z.looseObject({ type: z.literal("done-refused"), findings: z.never().optional() });

/** Format 1 kept only the words of a finding, apart from a questioned value. */
export function migrate(line: unknown): unknown {
  const rejected = rejectedV1.safeParse(line).data;
  if (rejected) {
    const findings = rejected.questioned ? [{ code: "value-questioned", data: { claim: rejected.questioned } }] : [];
    return { ...rejected, findings, cause: firstLine(rejected.fault) };
  }
  const refused = doneRefusedV1.safeParse(line).data;
  return refused ? { ...refused, findings: [] } : line;
}
