import { isDeepStrictEqual } from "node:util";
import { firstLine } from "../../../enforcer/text.ts";
import type { Claim } from "../../../languages/signature.ts";
import { whyUnfit } from "../../../roles/tool-less/style.ts";
import { fence } from "../../../templates/fence.ts";
import type { Briefing } from "../../engine/briefing.ts";
import { rejection, unusable } from "../../engine/rejection.ts";
import { takeTurn } from "../../engine/turn.ts";
import { describeCall, describeValue } from "../judge/describe.ts";
import { oracleGuide } from "../judge/guide.ts";
import { whyUnjudgeable } from "../judge/shape.ts";
import type { OracleOpinion, Verification } from "../judge/verification.ts";
import type { ExerciseEvent } from "./events.ts";
import { describeClaim, roundsTo } from "./examples.ts";
import type { Exercise } from "./exercise.ts";

// A session can do without an oracle, so the Verifier gets fewer attempts than the pair.
const VERIFIER_RETRIES = 2;

export async function askOracle({ judge, session }: Exercise, claim: Claim): Promise<OracleOpinion> {
  const { source } = session.journal.state.oracle;
  if (!source) return { verdict: "unknown" };
  const opinion = await judge.askOracle(source, claim.args, claim.answer, { signal: session.signal });
  return roundsTo(claim, opinion.answer) ? { ...opinion, verdict: "agrees" } : opinion;
}

export function verify(exercise: Exercise, oracle: string): Promise<Verification> {
  const { settings, signal } = exercise.session;
  const timeoutMs = settings.limits.largestInputSeconds * 1000;
  return exercise.judge.verify(exercise.read("implementation"), oracle, { timeoutMs, signal });
}

/** The statement's examples that the implementation gets wrong right now. */
export async function failingExamples(exercise: Exercise): Promise<string[]> {
  const { judge, problem, state, session } = exercise;
  const results = await judge.examples(exercise.read("implementation"), {
    oracle: state.oracle.source,
    signal: session.signal,
  });
  return results
    .filter(({ verdict }) => verdict === "wrong")
    .map(({ args, detail }) => `${describeCall(problem, args)}: ${detail}`);
}

function instructionFor({ problem, layout, session, oracleLanguage }: Exercise): string {
  const { source, doubts } = session.journal.state.oracle;
  const task = `Write ${layout.oracle}.\n\n${oracleGuide(problem)}`;
  if (!source) return task;
  return `${task}\n\nYour last oracle is below. ${doubts.at(-1)?.reason} Read the statement again, and send the whole file, corrected or not.\n\n${fence(source, oracleLanguage.fence)}`;
}

/** The Verifier writes the oracle, or checks it again. It stays in the journal, where the other roles cannot read it. */
export async function oracleStep(exercise: Exercise, briefing: Briefing): Promise<void> {
  const { journal, settings, signal } = exercise.session;
  const unjudgeable = whyUnjudgeable(exercise.problem);
  if (unjudgeable) return journal.record({ type: "no-oracle", reason: unjudgeable });

  const turn = await takeTurn(exercise.session, briefing, { role: "verifier", instruction: instructionFor(exercise) });
  const source = turn.drafts[exercise.layout.oracle] ?? journal.state.oracle.source;
  const fault = source === undefined ? "No oracle was written." : await exercise.judge.checkOracle(source, { signal });
  if (source !== undefined && !fault) return journal.record({ type: "oracle", source });

  const attempts = (journal.state.rejections.verifier?.length ?? 0) + 1;
  const isUnfit = whyUnfit(await exercise.session.models(settings.roles.verifier?.model), "second-oracle");
  if (isUnfit || attempts > Math.min(VERIFIER_RETRIES, settings.limits.retries)) {
    return journal.record({
      type: "no-oracle",
      reason: `the Verifier gave no usable oracle (${firstLine(fault ?? "")})`,
    });
  }
  const sent = source ? [{ code: "sent", data: { text: source, language: exercise.oracleLanguage.fence } }] : [];
  journal.record(rejection("verifier", [unusable(fault ?? ""), ...sent]));
}

/** Whether the Verifier has already checked this answer and kept it. */
export function isReaffirmed({ session }: Exercise, claim: Claim): boolean {
  return session.journal.state.oracle.doubts.some((doubt) => isDeepStrictEqual(doubt.claim, claim));
}

/** The oracle can be the wrong one. It goes back to the Verifier, and is set aside when that settles nothing. */
export function doubtOracle(exercise: Exercise, claim: Claim): ExerciseEvent {
  const { journal, settings } = exercise.session;
  if (isReaffirmed(exercise, claim) || journal.state.oracle.doubts.length >= settings.limits.disputes) {
    const reason = `the pair and the oracle still differ; the oracle says that ${describeClaim(exercise.problem, claim)}`;
    return { type: "no-oracle", reason };
  }
  const reason = `Its answer for ${describeCall(exercise.problem, claim.args)}, ${describeValue(claim.answer)}, is in doubt.`;
  return { type: "oracle-doubted", reason, claim };
}

/** The first claim that the oracle contradicts, with the oracle's own. */
export async function contradiction(
  exercise: Exercise,
  claims: Claim[],
): Promise<{ claim: Claim; oracle: Claim } | undefined> {
  for (const claim of claims) {
    const { verdict, answer } = await askOracle(exercise, claim);
    if (verdict === "contradicts") return { claim, oracle: { args: claim.args, answer } };
  }
  return undefined;
}
