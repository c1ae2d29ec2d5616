import type { Catalog, Finding } from "../../../enforcer/gates/finding.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import type { Briefing } from "../briefing.ts";
import type { EventOf } from "../events.ts";

export interface NewTest {
  kind: "test";
  confirming: boolean;
  /** What the cycle is, if it starts from no new test and no failure. */
  cycleKind?: string;
  test: EventOf<"red">["test"];
  required: string[];
  run: TestRun;
  /** The Driver wrote others with it, so its handoff may name any of them. */
  isOneOfSeveral?: boolean;
  /** Records the event, for a mode that has more to do or record with it. */
  lock?(red: EventOf<"red">): Promise<void>;
}

/** `isEnough`: the work has tests already, so a Driver that hands off with no more asks for the completion check. */
export type RedVerdict = NewTest | { kind: "no-test"; isEnough?: boolean } | { kind: "refused"; findings: Finding[] };
export type Ruling = Omit<EventOf<"ruled">, "type">;

/** A mode's checks, with the gathering of their evidence. The pair's steps are the same for every mode. */
export interface Pairing extends Briefing {
  wording: Catalog;
  /** What the Driver is asked for. */
  askForTests(): string;
  /** What the Navigator is asked for. */
  askForCode(): string;
  /** Whether each write is a whole attempt, so that a turn's earlier one may stand when its last breaks a test. */
  hasWholeVersions: boolean;
  /** Judges what the Driver has changed since the checkpoint `base`. `claimed` names a test that no runner names. */
  judgeRed(base: string, claimed?: string): Promise<RedVerdict>;
  /** Runs the tests, for GREEN and REFACTOR. */
  judgeGreen(): Promise<{ run: TestRun; findings: Finding[] }>;
  /** The checkpoint with the open cycle's tests, where a withdrawal is to leave them for the Driver to go on with. */
  testsToKeep?(): string | undefined;
  /** Settles a dispute over the open cycle's test from evidence, where there is some. */
  rule?(): Promise<Ruling | undefined>;
}
