// Checks what a role says of its turn against what the orchestrator saw.

import { basename } from "node:path";
import { ownName } from "../../../enforcer/runners/summary.ts";
import { type Role, titleOf } from "../../../roles/card.ts";
import type { Handoff } from "../../../roles/replies/reply.ts";
import { Stop } from "../limits.ts";
import type { TurnFinding } from "../rejection.ts";
import type { Session } from "../session.ts";
import type { Turn } from "../turn.ts";
import type { Pairing } from "./pairing.ts";

export interface Observed {
  cycle: number;
  /** The files in which the role's work may lie. */
  files: string[];
  newTest?: string;
  /** The outcome that a claim may not state. */
  untrue?: "pass" | "fail";
}

function comparable(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

export function checkHandoff(
  { handoff, faults, reachedLimit }: Pick<Turn, "handoff" | "faults" | "reachedLimit">,
  { cycle, files, newTest, untrue }: Observed,
): TurnFinding[] {
  if (!handoff && reachedLimit) return [{ code: "requests-per-turn", data: { limit: reachedLimit } }];
  if (!handoff)
    return [faults.length > 0 ? { code: "bad-handoff", data: { faults } } : { code: "no-handoff", data: {} }];
  const { test, file, outcomes, cycle: claimedCycle = cycle } = handoff.claims;
  if (
    test &&
    newTest &&
    !comparable(newTest).includes(comparable(test)) &&
    !comparable(test).includes(comparable(ownName(newTest)))
  ) {
    return [{ code: "wrong-test", data: { claimed: test, name: newTest } }];
  }
  if (untrue && outcomes.includes(untrue)) return [{ code: "wrong-outcome", data: { claimed: untrue } }];
  if (claimedCycle !== cycle) return [{ code: "wrong-cycle", data: { claimed: claimedCycle, cycle } }];
  const isElsewhere = file !== undefined && files.length > 0 && !files.some((path) => file.includes(basename(path)));
  return isElsewhere ? [{ code: "wrong-file", data: { claimed: file, files } }] : [];
}

/** Work in several files may pass its gate when it is half done, and only a handoff says that it is whole. */
export function workKept({ hasWholeVersions }: Pairing, handoff: Handoff | undefined): TurnFinding {
  return { code: handoff || hasWholeVersions ? "work-kept" : "work-unfinished", data: {} };
}

/** A role that needs the user stops the session at once. It is asked afresh when the session resumes. */
export function stopIfBlocked({ journal }: Session, role: Role, handoff: Handoff | undefined): void {
  if (handoff?.next !== "blocked") return;
  const reason = handoff.reason ?? "it gave no reason.";
  journal.record({ type: "needs-user", role, reason });
  throw new Stop(`The ${titleOf(role)} is blocked: ${reason}`);
}
