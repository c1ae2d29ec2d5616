import { z } from "zod";

/** What a check found, as data. Code decides by `code` and `data`, and never by the words that a reader gets. */
export const findingSchema = z.object({ code: z.string(), test: z.string().optional(), data: z.unknown() });
export type Finding = z.infer<typeof findingSchema>;

/** `agent` is pi's own agent under the enforcer, and `role` a model of the pair. They get different advice. */
export type Audience = "agent" | "role" | "learner" | "log";

export interface Wording {
  /** One line, which is all that the log shows. */
  cause: string;
  advice?: string | false;
  evidence?: string;
}

/** Words each code of finding. A layer's catalog includes those of the layers below it. */
export type Catalog = Record<string, (data: never, audience: Audience) => Wording>;

/** The findings that a catalog can word, each with the data that its wording takes. */
export type FindingIn<Words extends Catalog> = {
  [Code in keyof Words & string]: { code: Code; test?: string; data: Parameters<Words[Code]>[0] };
}[keyof Words & string];

/** A pure function of the evidence. No findings is a pass. */
export type Check<Evidence, Found extends Finding = Finding> = (evidence: Evidence) => Found[];

/** The findings of the first check that has any: later checks assume that the earlier ones passed. */
export function judge<Evidence, Found extends Finding>(checks: Check<Evidence, Found>[], evidence: Evidence): Found[] {
  for (const check of checks) {
    const findings = check(evidence);
    if (findings.length > 0) return findings;
  }
  return [];
}

export function wordingOf({ code, data }: Finding, audience: Audience, catalog: Catalog): Wording {
  const words = catalog[code];
  if (!words) throw new Error(`There is no wording for the finding "${code}".`);
  return words(data as never, audience);
}

export function word(findings: Finding[], audience: Audience, catalog: Catalog): string {
  const wordings = findings.map((finding) => wordingOf(finding, audience, catalog));
  if (audience === "log") return wordings.map(({ cause }) => cause).join(" ");
  const advised = wordings.map(({ cause, advice }) => (advice ? `${cause} ${advice}` : cause));
  return [[...new Set(advised)].filter(Boolean).join(" "), ...wordings.map(({ evidence }) => evidence)]
    .filter(Boolean)
    .join("\n\n");
}
