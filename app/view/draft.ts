import { readCriterion } from "../../api/reports.ts";
import type { Draft } from "../../api/sessions.ts";
import { type Line, line } from "./line.ts";

/** What the user is asked to accept: every criterion in full, with the kind that it is read as. */
export function describeDraft({ plan, fault }: Draft): Line[] {
  if (!plan) return [line("warning", `This plan cannot be built yet, and your edit is kept. ${fault}`)];
  return plan.steps.flatMap(({ number, title, files, acceptanceCriteria }) => [
    line("plain", `Step ${number}: ${title}`),
    ...acceptanceCriteria.map(readCriterion).map(({ kind, text }) => line("plain", `  [${kind}] ${text}`)),
    ...(files.length > 0 ? [line("quiet", `  Files: ${files.join(", ")}`)] : []),
  ]);
}
