import type { Catalog, Finding } from "../../../enforcer/gates/finding.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import type { Briefing } from "../briefing.ts";
import type { EventOf } from "../events.ts";

export interface NewTest {
  kind: "test";
  confirming: boolean;
  test: EventOf<"red">["test"];
  required: string[];
  run: TestRun;
  /** The Driver wrote others with it, so its handoff may name any of them. */
  isOneOfSeveral?: boolean;
  /** Records the event, for a mode that has more to do or record with it. */
  lock?(red: EventOf<"red">): Promise<void>;
}

export type RedVerdict = NewTest | { kind: "no-test" } | { kind: "refused"; findings: Finding[] };
export type Ruling = Omit<EventOf<"ruled">, "type">;

/** A mode's checks, with the gathering of their evidence. The pair's steps are the same for every mode. */
export interface Pairing extends Briefing {
  wording: Catalog;
  /** What the Driver is asked for. */
  askForTests(): string;
  /** What the Navigator is told when no later test is planned, since the least code would then be the last. */
  askToFinish(): string | undefined;
  /** Judges what the Driver has changed since the checkpoint `base`. `claimed` names a test that no runner names. */
  judgeRed(base: string, claimed?: string): Promise<RedVerdict>;
  /** Runs the tests, for GREEN and REFACTOR. */
  judgeGreen(): Promise<{ run: TestRun; findings: Finding[] }>;
  /** Settles a dispute over the open cycle's test from evidence, where there is some. */
  rule?(): Promise<Ruling | undefined>;
}
