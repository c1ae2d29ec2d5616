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
import type { CaseResult, OracleOpinion, Verification } from "../judge/verification.ts";
import type { ExerciseEvent } from "./events.ts";
import { describeClaim, roundsTo } from "./examples.ts";
import type { Exercise } from "./exercise.ts";

// A session can do without an oracle, so the Verifier gets fewer attempts than the pair.
const VERIFIER_RETRIES = 2;
/** Each is for another reason: an omission, say, and then a fault in what was added. */
const MOST_ASKS_FOR_DEPTH = 2;

export async function askOracle({ judge, session }: Exercise, claim: Claim): Promise<OracleOpinion> {
  const { source } = session.journal.state.oracle;
  if (!source) return { verdict: "unknown" };
  const opinion = await judge.askOracle(source, claim.args, claim.answer, { signal: session.signal });
  return roundsTo(claim, opinion.answer) ? { ...opinion, verdict: "agrees" } : opinion;
}

export function timeLimit({ session: { settings, signal } }: Exercise): { timeoutMs: number; signal: AbortSignal } {
  return { timeoutMs: settings.limits.largestInputSeconds * 1000, signal };
}

export function verify(exercise: Exercise, oracle: string): Promise<Verification> {
  return exercise.judge.verify(exercise.read("implementation"), oracle, timeLimit(exercise));
}

export function exampleResults(exercise: Exercise, code = exercise.read("implementation")): Promise<CaseResult[]> {
  const { judge, state, session } = exercise;
  return judge.examples(code, { oracle: state.oracle.source, signal: session.signal });
}

/** The statement's examples that the implementation gets wrong right now. */
export async function failingExamples(exercise: Exercise): Promise<string[]> {
  return (await exampleResults(exercise)).filter(({ verdict }) => verdict === "wrong").map(({ detail }) => detail);
}

function instructionFor({ problem, layout, session, oracleLanguage }: Exercise): string {
  const { source, doubts } = session.journal.state.oracle;
  const task = `Write ${layout.oracle}.\n\n${oracleGuide(problem)}`;
  if (!source) return task;
  return `${task}\n\nYour last oracle is below. ${doubts.at(-1)?.reason} Read the statement again, and send the whole file, corrected or not.\n\n${fence(source, oracleLanguage.fence)}`;
}

async function getsOneAttempt({ session }: Exercise): Promise<boolean> {
  return whyUnfit(await session.models(session.settings.roles.verifier?.model), "second-oracle") !== undefined;
}

/** Sends back an oracle that covers small inputs only, unless the Verifier has heard this reason. */
export async function askForDepth(exercise: Exercise, gap: string | undefined): Promise<ExerciseEvent[]> {
  const reason = `It verifies small inputs only. ${gap}`;
  const asked = exercise.state.oracle.doubts.filter(({ about }) => about === "depth");
  const isHeard = asked.length >= MOST_ASKS_FOR_DEPTH || asked.some((doubt) => doubt.reason === reason);
  return !gap || isHeard || (await getsOneAttempt(exercise))
    ? []
    : [{ type: "oracle-doubted", reason, about: "depth" }];
}

/** Records the oracle if it is sound, and otherwise gives its fault. */
async function tryOracle(exercise: Exercise, source: string): Promise<string | undefined> {
  const { journal, signal } = exercise.session;
  const { fault, gap } = await exercise.judge.checkOracle(source, { signal });
  if (!fault)
    journal.record({ type: "oracle", source, depth: gap ? "small" : "full" }, ...(await askForDepth(exercise, gap)));
  return fault;
}

/** Records the oracle that the session came with, at whatever depth it has. Nothing is recorded if there is no sound one. */
export async function adoptOracle({ judge, session: { journal, signal } }: Exercise): Promise<boolean> {
  const source = journal.state.material?.oracle;
  if (!source) return false;
  const { fault, gap } = await judge.checkOracle(source, { signal });
  if (!fault) journal.record({ type: "oracle", source, depth: gap ? "small" : "full" });
  return !fault;
}

/** An oracle that comes with a reference solution has been checked against it, so whoever differs from it is wrong. */
export function isOracleCertain({ session }: Exercise): boolean {
  const { material, oracle } = session.journal.state;
  return material?.solution !== undefined && oracle.source !== undefined && oracle.source === material.oracle;
}

/** The Verifier writes the oracle, or checks it again. It stays in the journal, where the other roles cannot read it. */
export async function oracleStep(exercise: Exercise, briefing: Briefing): Promise<void> {
  const { journal, settings } = exercise.session;
  const { oracle, fix, rejections } = journal.state;
  const unjudgeable = whyUnjudgeable(exercise.problem);
  if (unjudgeable) return journal.record({ type: "no-oracle", reason: unjudgeable });
  const attempts = (rejections.verifier?.length ?? 0) + 1;
  const isFirstTry = !oracle.source && attempts === 1;
  if (isFirstTry && (await adoptOracle(exercise))) return;
  if (isFirstTry && fix?.oracle && !(await tryOracle(exercise, fix.oracle))) return;

  const path = exercise.layout.oracle;
  const turn = await takeTurn(exercise.session, briefing, {
    role: "verifier",
    instruction: instructionFor(exercise),
    endsWith: path,
  });
  const source = turn.drafts[path] ?? oracle.source;
  const fault = source === undefined ? "No oracle was written." : await tryOracle(exercise, source);
  if (!fault) return;

  if ((await getsOneAttempt(exercise)) || attempts > Math.min(VERIFIER_RETRIES, settings.limits.retries)) {
    const sound = oracle.doubts.at(-1)?.about && oracle.source;
    return journal.record(
      sound
        ? { type: "oracle", source: sound, depth: oracle.depth }
        : { type: "no-oracle", reason: `the Verifier gave no usable oracle (${firstLine(fault)})` },
    );
  }
  const sent = source ? [{ code: "sent", data: { text: source, language: exercise.oracleLanguage.fence } }] : [];
  journal.record(rejection("verifier", [unusable(fault), ...sent]));
}

/** The times that the oracle went back for its answers, or for being unusable. */
export function countDoubts({ state }: Exercise): number {
  return state.oracle.doubts.filter(({ about }) => !about).length;
}

/** Whether the Verifier has already checked this answer and kept it. */
export function isReaffirmed({ session }: Exercise, claim: Claim): boolean {
  return session.journal.state.oracle.doubts.some((doubt) => isDeepStrictEqual(doubt.claim, claim));
}

export function mayDoubt(exercise: Exercise, claim: Claim): boolean {
  if (isOracleCertain(exercise)) return false;
  return !isReaffirmed(exercise, claim) && countDoubts(exercise) < exercise.session.settings.limits.disputes;
}

/**
 * The oracle can be the wrong one. It goes back to the Verifier, and is set aside when that settles nothing. A certain
 * one is only recorded again, so a step that would then repeat itself has to ask `isOracleCertain` first.
 */
export function doubtOracle(exercise: Exercise, claim: Claim, why = ""): ExerciseEvent {
  const { source, depth } = exercise.state.oracle;
  if (source && isOracleCertain(exercise)) return { type: "oracle", source, depth };
  if (!mayDoubt(exercise, claim)) {
    const reason = `the pair and the oracle still differ; the oracle says that ${describeClaim(exercise.problem, claim)}`;
    return { type: "no-oracle", reason };
  }
  const reason =
    `Its answer for ${describeCall(exercise.problem, claim.args)}, ${describeValue(claim.answer)}, is in doubt. ${why}`.trim();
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
