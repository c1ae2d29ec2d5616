import { z } from "zod";
import type { Finding } from "../../../enforcer/gates/finding.ts";
import { type Claim, claimSchema } from "../../../languages/signature.ts";
import type { CoreEvent } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { ExerciseEvent, ExerciseEventOf } from "./events.ts";

export interface ListState extends Omit<ExerciseEventOf<"tests-listed">, "type"> {
  /** Since the Driver was last asked for tests. */
  dropped: ExerciseEventOf<"test-dropped">[];
  /** The expected values that have been questioned in this session. */
  questioned: Claim[];
}

export const NO_LIST: ListState = { draft: "", waiting: [], dropped: [], questioned: [] };

const questionedSchema = z.object({ code: z.literal("value-questioned"), data: z.object({ claim: claimSchema }) });

export function questionedIn(findings: Finding[]): Claim[] {
  return findings.flatMap((finding) => questionedSchema.safeParse(finding).data?.data.claim ?? []);
}

export function listChange(list: ListState, { stage }: State, event: CoreEvent | ExerciseEvent): Partial<ListState> {
  switch (event.type) {
    case "tests-listed":
      return { draft: event.draft, waiting: event.waiting };
    case "test-entered":
      return { waiting: list.waiting.slice(1) };
    case "test-dropped":
      return {
        waiting: list.waiting.slice(1),
        dropped: [...list.dropped, event],
        questioned: [...list.questioned, ...questionedIn(event.findings)],
      };
    case "rejected":
      return { questioned: [...list.questioned, ...questionedIn(event.findings)] };
    case "turn-ended":
      return event.role === "driver" && stage === "red" ? { dropped: [] } : {};
    default:
      return {};
  }
}
