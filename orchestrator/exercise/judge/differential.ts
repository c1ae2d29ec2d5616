// A disagreement with `fast` convicts nobody by itself: it is shrunk, and the brute force decides.

import { CALL_LIMIT_MS } from "../../../languages/harness.ts";
import { isAnswer } from "./compare.ts";
import { describeCall } from "./describe.ts";
import { type Bench, type Failure, failuresOf, isBySize, limitFor, passes, reduced, type Times } from "./failures.ts";
import { refutation, withoutFast } from "./full-range.ts";
import { tryAnswer } from "./oracle.ts";
import { shapeOf } from "./shape.ts";
import type { Depth, Verification, VerificationOf } from "./verification.ts";
import { isTooLongToType, writtenCase } from "./written-case.ts";

const MOST_DISAGREEMENTS = 4;

export function depthOf({ examined }: Pick<Bench, "examined">): Depth {
  return examined.gap ? "small" : "full";
}

function difference(bench: Bench, { trial, outcome }: Failure): Omit<VerificationOf<"wrong">, "status"> {
  return {
    depth: depthOf(bench),
    args: JSON.parse(trial.args),
    expected: JSON.parse(trial.expected ?? "null"),
    actual: outcome.ok ? JSON.parse(outcome.json) : outcome.fault,
    case: isTooLongToType(trial) ? writtenCase(shapeOf(bench.examined.oracle.problem), trial) : undefined,
  };
}

function slow(bench: Bench, { trial, outcome }: Failure): Verification {
  const { problem } = bench.examined.oracle;
  const limitMs = limitFor(bench, trial);
  return {
    status: "slow",
    depth: depthOf(bench),
    limitMs,
    detail: `${describeCall(problem, JSON.parse(trial.args))} ${outcome.ok ? "" : outcome.fault}.`,
    fastMs: trial.fastMs && Math.ceil(trial.fastMs),
    case: writtenCase(shapeOf(problem), trial, limitMs),
  };
}

export async function compareWithOracle(bench: Bench, times: Times): Promise<Verification> {
  times.clear();
  const { examined } = bench;
  const { oracle } = examined;
  const undecided: Failure[] = [];
  for await (const found of failuresOf(bench, times)) {
    const failure = await reduced(bench, found);
    const { trial, outcome } = failure;
    if (isBySize(failure)) return slow(bench, failure);
    if (trial.isCertain) return { status: "wrong", ...difference(bench, failure) };

    const expected = await tryAnswer(
      oracle,
      "solve",
      trial.args,
      undecided.length > 0 ? CALL_LIMIT_MS / 4 : 2 * CALL_LIMIT_MS,
    );
    if (expected && (await passes(bench, { ...trial, expected }, outcome))) {
      Object.assign(examined, withoutFast(examined, refutation(trial.args, trial.expected ?? "null", expected)));
      return compareWithOracle(bench, times);
    }
    if (expected) return { status: "wrong", ...difference(bench, { trial: { ...trial, expected }, outcome }) };
    // A throw or a NaN is wrong whatever the answer is.
    const isWrongAnyway =
      found.trial.isCertain || !outcome.ok || !isAnswer(shapeOf(oracle.problem), JSON.parse(outcome.json));
    if (isWrongAnyway) return { status: "wrong", ...difference(bench, found.trial.isCertain ? found : failure) };
    if (undecided.push(failure) === MOST_DISAGREEMENTS) break;
  }
  const [open] = undecided.sort((one, other) => one.trial.args.length - other.trial.args.length);
  if (open) return { status: "unsettled", ...difference(bench, open) };
  return {
    status: "passed",
    depth: depthOf(bench),
    gap: examined.gap,
    samples: examined.samples.length,
    fullRange: examined.ranged.length,
    largest: times.size,
    largestMs: Math.round(Math.max(0, ...times.values())),
  };
}
