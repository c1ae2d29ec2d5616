import { isDeepStrictEqual } from "node:util";
import { fence } from "../../../templates/fence.ts";
import type { Claim, SessionEvent } from "../../engine/events.ts";
import type { Setting } from "../../engine/session.ts";
import { takeTurn } from "../../engine/turn.ts";
import { describeCall, describeValue } from "../judge/describe.ts";
import { oracleGuide } from "../judge/guide.ts";
import { whyUnjudgeable } from "../judge/shape.ts";
import type { OracleOpinion } from "../judge/verification.ts";
import { describeClaim, roundsTo } from "./examples.ts";
import type { Workbench } from "./exercise.ts";

// A session can do without an oracle, so the Verifier gets fewer attempts than the pair.
const VERIFIER_RETRIES = 2;

export async function askOracle({ judge, session }: Workbench, claim: Claim): Promise<OracleOpinion> {
  const { source } = session.journal.state.oracle;
  if (!source) return { verdict: "unknown" };
  const opinion = await judge.askOracle(source, claim.args, claim.answer, { signal: session.signal });
  return roundsTo(claim, opinion.answer) ? { ...opinion, verdict: "agrees" } : opinion;
}

function instructionFor({ problem, layout, session }: Workbench): string {
  const { source, doubts } = session.journal.state.oracle;
  const task = `Write ${layout.oracle}.\n\n${oracleGuide(problem)}`;
  if (!source) return task;
  return `${task}\n\nYour last oracle is below. ${doubts.at(-1)?.reason} Read the statement again, and send the whole file, corrected or not.\n\n${fence(source, "ts")}`;
}

/** The Verifier writes the oracle, or goes over it again. It stays in the journal, out of the other roles' sight. */
export async function oracleStep(bench: Workbench, setting: Setting): Promise<void> {
  const { journal, settings, signal } = bench.session;
  const unjudgeable = whyUnjudgeable(bench.problem);
  if (unjudgeable) return journal.record({ type: "no-oracle", reason: unjudgeable });

  const turn = await takeTurn(bench.session, setting, { role: "verifier", instruction: instructionFor(bench) });
  const source = turn.drafts[bench.layout.oracle] ?? journal.state.oracle.source;
  const fault = source === undefined ? "No oracle was written." : await bench.judge.checkOracle(source, { signal });
  if (source !== undefined && !fault) return journal.record({ type: "oracle", source });

  const attempts = (journal.state.rejections.verifier?.length ?? 0) + 1;
  // A model without tools repeats its fault when told of it, and an attempt takes it a minute or more.
  const { callsTools } = await bench.session.models(settings.roles.verifier?.model);
  if (!callsTools || attempts > Math.min(VERIFIER_RETRIES, settings.limits.retries)) {
    return journal.record({
      type: "no-oracle",
      reason: `the Verifier gave no usable oracle (${fault?.split("\n")[0]})`,
    });
  }
  journal.record({
    type: "rejected",
    role: "verifier",
    fault: `${fault}${source ? `\n\nYou sent:\n${fence(source, "ts")}` : ""}`,
  });
}

/** Whether the Verifier has already gone over this very answer and kept it. */
export function isReaffirmed({ session }: Workbench, claim: Claim): boolean {
  return session.journal.state.oracle.doubts.some((doubt) => isDeepStrictEqual(doubt.claim, claim));
}

/** The oracle can be the wrong one. It goes back to the Verifier, and is set aside when that settles nothing. */
export function doubtOracle(bench: Workbench, claim: Claim): SessionEvent {
  const { journal, settings } = bench.session;
  if (isReaffirmed(bench, claim) || journal.state.oracle.doubts.length >= settings.limits.disputes) {
    const reason = `the pair and the oracle still differ; the oracle says that ${describeClaim(bench.problem, claim)}`;
    return { type: "no-oracle", reason };
  }
  const reason = `Its answer for ${describeCall(bench.problem, claim.args)}, ${describeValue(claim.answer)}, is in doubt.`;
  return { type: "oracle-doubted", reason, claim };
}

/** The first claim that the oracle contradicts, with the oracle's own. */
export async function contradiction(
  bench: Workbench,
  claims: Claim[],
): Promise<{ claim: Claim; oracle: Claim } | undefined> {
  for (const claim of claims) {
    const { verdict, answer } = await askOracle(bench, claim);
    if (verdict === "contradicts") return { claim, oracle: { args: claim.args, answer } };
  }
  return undefined;
}
