import {
  type Audience,
  type Catalog,
  type Finding,
  type FindingIn,
  word,
  wordingOf,
} from "../../enforcer/gates/finding.ts";
import { GATE_WORDING } from "../../enforcer/gates/wording.ts";
import { firstLine } from "../../enforcer/text.ts";
import type { Role } from "../../roles/card.ts";
import { fence } from "../../templates/fence.ts";
import type { CoreEvent, EventOf } from "./events.ts";
import type { State } from "./state.ts";

export const TURN_WORDING = {
  ...GATE_WORDING,
  "no-handoff": (_: object) => ({
    cause: "The turn ended with no HANDOFF.",
    advice: "Call `handoff`, or end your reply with `## HANDOFF` and a `Next step:` line.",
  }),
  "requests-per-turn": ({ limit }: { limit: number }) => ({
    cause: `The turn reached the limit "requestsPerTurn" (${limit}) with no HANDOFF.`,
    advice: "Read less, and put several calls in one reply.",
  }),
  "bad-handoff": ({ faults }: { faults: string[] }) => ({ cause: `In the HANDOFF, ${faults.join(", and ")}.` }),
  "no-ruling": (_: object) => ({ cause: "Your HANDOFF gives neither KEEP nor WITHDRAW as the next step." }),
  "no-test": (_: object) => ({ cause: "You added no test.", advice: "Add one, or say why not in your handoff." }),
  "wrong-cycle": ({ claimed, cycle }: { claimed: number; cycle: number }) => ({
    cause: `The HANDOFF is refuted: it gives cycle ${claimed}, and this is cycle ${cycle}.`,
  }),
  "wrong-file": ({ claimed, files }: { claimed: string; files: string[] }) => ({
    cause: `The HANDOFF is refuted: it names the file ${claimed}, and the work is in ${files.join(", ")}.`,
  }),
  "wrong-test": ({ claimed, name }: { claimed: string; name: string }) => ({
    cause: `The HANDOFF is refuted: it names the test "${claimed}", and the new test is "${name}".`,
  }),
  "wrong-outcome": ({ claimed }: { claimed: "pass" | "fail" }) => ({
    cause: `The HANDOFF is refuted: it says that ${claimed === "pass" ? "all tests pass, and they do not" : "a test fails, and all of them pass"}.`,
  }),
  /** For a reason that comes in words already, such as a judge's or a linter's. */
  unusable: ({ reason, evidence }: { reason: string; evidence?: string }) => ({ cause: reason, evidence }),
  "work-kept": (_: object) => ({ cause: "Your edit is kept." }),
  "work-unfinished": (_: object) => ({
    cause: "Your edits so far are kept.",
    advice: "Finish the work, then hand off.",
  }),
  sent: ({ text, language }: { text: string; language: string }, audience) => ({
    cause: "",
    evidence: audience === "role" ? `You sent:\n${fence(text, language)}` : undefined,
  }),
} satisfies Catalog;

export type TurnFinding = FindingIn<typeof TURN_WORDING>;

/** The event that sends a turn back. The first finding is its cause. */
export function rejection(role: Role, findings: Finding[], catalog: Catalog = TURN_WORDING): EventOf<"rejected"> {
  const fault = word(findings, "role", catalog);
  const cause = firstLine(word(findings.slice(0, 1), "log", catalog));
  const shown = findings.map((finding) => wordingOf(finding, "log", catalog));
  return { type: "rejected", role, findings, fault, cause, evidence: shown.find(({ evidence }) => evidence)?.evidence };
}

export function unusable(reason: string, evidence?: string): TurnFinding {
  return { code: "unusable", data: { reason, evidence } };
}

export function doneRefusal(
  owner: "driver" | "navigator",
  findings: Finding[],
  audience: Audience,
  catalog: Catalog,
): EventOf<"done-refused"> {
  return {
    type: "done-refused",
    owner,
    findings,
    unmet: findings.map((finding) => word([finding], audience, catalog)),
  };
}

/** A Driver that asked for the check in place of a test has used an attempt, so it cannot ask for ever. */
export function backToDriver({ ended }: State, findings: Finding[], audience: Audience, catalog: Catalog): CoreEvent[] {
  const refusal = doneRefusal("driver", findings, audience, catalog);
  if (!ended) return [refusal];
  const rejected = rejection("driver", [unusable(`DONE is refused. ${word(findings.slice(0, 1), "log", catalog)}`)]);
  return [refusal, { ...rejected, fault: "DONE is refused, for the reasons above." }];
}

/** The turn's instruction, unless the role has done that already and only its handoff is wanting. */
export function unlessWorkKept({ rejections }: State, role: Role, instruction: string): string {
  const isKept = rejections[role]?.at(-1)?.findings.some(({ code }) => code === "work-kept");
  return isKept ? "Change nothing more. Send only a correct handoff." : instruction;
}
