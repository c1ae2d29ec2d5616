// A fault that somebody reports counts once code has run it.
import { isDeepStrictEqual } from "node:util";
import type { Claim } from "../../../languages/signature.ts";
import { isAnswer, readAnswer } from "../judge/compare.ts";
import { describeValue } from "../judge/describe.ts";
import { invalidity } from "../judge/oracle.ts";
import { shapeOf } from "../judge/shape.ts";
import type { Tried } from "../judge/verification.ts";
import { asJson, isTooLongToType, literalCase, writtenCase } from "../judge/written-case.ts";
import { writtenCall } from "./case-test.ts";
import type { Suspicion } from "./events.ts";
import { exampleAgainst, stated } from "./examples.ts";
import type { Exercise } from "./exercise.ts";
import { askOracle, doubtOracle, isOracleCertain, mayDoubt, timeLimit } from "./oracle.ts";
import { type Events, hasDeclined, toDriver, toTest } from "./send-back.ts";

/** The test file is part of every prompt. */
const MOST_LITERAL_CHARACTERS = 20_000;

function tryClaim(exercise: Exercise, claim: Claim): Promise<Tried> {
  const { judge, state, session } = exercise;
  return judge.tryClaim(exercise.read("implementation"), claim, {
    oracle: state.oracle.source,
    signal: session.signal,
  });
}

/** Records those that are new. One on which the solution does differ sends the session back to the Done gate. */
export async function suspect(exercise: Exercise, reported: Omit<Suspicion, "outcome">[]): Promise<Events> {
  const { problem, state } = exercise;
  const shape = shapeOf(problem);
  const suspicions: Suspicion[] = [];
  for (const { claim: given, why } of reported) {
    const claim = { args: given.args, answer: readAnswer(shape, given.answer) };
    const known = [...state.faults.suspicions, ...suspicions].filter(({ outcome }) => outcome !== "fixed");
    if (known.some((one) => isDeepStrictEqual(one.claim, claim))) continue;
    const isInvalid =
      invalidity(problem, claim.args) || !isAnswer(shape, claim.answer) || exampleAgainst(problem, claim);
    const passes = !isInvalid && (await tryClaim(exercise, claim)).verdict !== "wrong";
    suspicions.push({ claim, why, outcome: isInvalid ? "invalid" : passes ? "passes" : undefined });
  }
  if (suspicions.length === 0) return [];
  const reopened = suspicions.some(({ outcome }) => !outcome) ? [{ type: "done-requested" } as const] : [];
  return [{ type: "suspected", suspicions }, ...reopened];
}

/** The next step for the first open suspicion, if there is one. */
export async function pursueSuspicion(exercise: Exercise): Promise<Events | undefined> {
  const { problem, state } = exercise;
  const index = state.faults.suspicions.findIndex(({ outcome }) => !outcome);
  const { claim, why } = state.faults.suspicions[index] ?? {};
  if (!claim || why === undefined) return undefined;
  const settle = (outcome: NonNullable<Suspicion["outcome"]>): Events => [
    { type: "suspicion-settled", index, outcome },
  ];
  const result = await tryClaim(exercise, claim);
  if (result.verdict !== "wrong") return settle("fixed");

  const opinion = await askOracle(exercise, claim);
  const own = { args: claim.args, answer: opinion.answer };
  if (opinion.verdict === "contradicts") {
    // The solution and the oracle can share a misreading, so the Verifier reads the statement again.
    const view = `A reviewer expects ${describeValue(claim.answer)}: ${why}`;
    if (mayDoubt(exercise, own)) return [doubtOracle(exercise, own, view)];
    if ((await tryClaim(exercise, own)).verdict !== "wrong") return settle("overruled");
  }
  const held = opinion.verdict === "contradicts" ? own : claim;
  const written = isTooLongToType(asJson(held)) ? writtenCase(shapeOf(problem), asJson(held)) : undefined;
  const isBacked = opinion.verdict !== "unknown";
  if (isBacked && isTooLongToType(asJson(held)))
    return toTest(exercise, { claim: held, actual: result.actual ?? "", written });

  const call = written ? { call: writtenCall(exercise, written) } : {};
  const finding = { code: "reported", data: { ...stated(problem, held.args, held.answer), ...call, why } } as const;
  if (!hasDeclined(exercise, finding) || (isBacked && isOracleCertain(exercise))) return toDriver(exercise, [finding]);
  return isBacked ? [doubtOracle(exercise, held)] : settle("declined");
}

/** The user's failing case is never in doubt. */
export async function pursueUsersCase(exercise: Exercise, claim: Claim): Promise<Events | undefined> {
  const { verdict, actual = "", timedOut } = await tryClaim(exercise, claim);
  if (verdict !== "wrong") return undefined;
  const limitMs = timedOut ? timeLimit(exercise).timeoutMs : undefined;
  const literal = { ...literalCase(claim.args, claim.answer), limitMs };
  const isShort = JSON.stringify(claim).length <= MOST_LITERAL_CHARACTERS;
  const written = writtenCase(shapeOf(exercise.problem), asJson(claim), limitMs) ?? (isShort ? literal : undefined);
  return toTest(exercise, { claim, actual, written, isUsers: true });
}
