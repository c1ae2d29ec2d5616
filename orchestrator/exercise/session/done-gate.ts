import { DRIVER_BLOCK, parseHandoff, requestOf } from "../../../roles/replies/blocks.ts";
import type { SessionEvent } from "../../engine/events.ts";
import { Stop } from "../../engine/limits.ts";
import { describeValue } from "../judge/describe.ts";
import type { Verification } from "../judge/verification.ts";
import { failingExamples } from "./briefing.ts";
import { describeClaim, openCriteria } from "./examples.ts";
import type { Workbench } from "./exercise.ts";
import { greenFault } from "./gates.ts";
import { contradiction, doubtOracle, isReaffirmed } from "./oracle.ts";

/** A Driver that asked for the check in place of a test has used an attempt, so it cannot ask for ever. */
function backToDriver({ session }: Workbench, unmet: string[]): SessionEvent[] {
  const refusal: SessionEvent = { type: "done-refused", unmet, owner: "driver" };
  if (!session.journal.state.ended) return [refusal];
  return [refusal, { type: "rejected", role: "driver", fault: `DONE is refused. ${unmet[0]}` }];
}

function backToNavigator({ session }: Workbench, unmet: string): SessionEvent[] {
  if (session.journal.state.reworks > session.settings.limits.retries) {
    throw new Stop(`The limit "retries" is reached: the Navigator did not mend this. ${unmet}`, "retries");
  }
  return [{ type: "done-refused", unmet: [unmet], owner: "navigator" }];
}

function afterDifference(
  bench: Workbench,
  { args, expected, actual }: Extract<Verification, { status: "wrong" }>,
): SessionEvent[] {
  const { ended, message } = bench.session.journal.state;
  const claim = { args, answer: expected };
  const unmet = `Verification says that ${describeClaim(bench.problem, claim)}, and the code gives ${describeValue(actual)}. Add that as the next test, or give \`DISPUTE — reason\` as the next step if the statement says otherwise.`;
  const handoff = ended && parseHandoff(DRIVER_BLOCK, ended.text).handoff;
  // A Driver that has heard the counterexample and still says DONE earns the oracle one second look.
  const unconvinced =
    handoff && message?.includes(unmet) && (requestOf(handoff).kind === "dispute" || !isReaffirmed(bench, claim));
  return unconvinced ? [doubtOracle(bench, claim)] : backToDriver(bench, [unmet]);
}

function afterVerification(bench: Workbench, result: Verification): SessionEvent[] {
  switch (result.status) {
    case "passed":
      return [{ type: "done" }];
    case "wrong":
      return afterDifference(bench, result);
    // Speed goes to the Navigator as a refactoring: a timed test would make the suite flaky.
    case "slow":
      return backToNavigator(bench, `The code fails on the largest input that the constraints allow: ${result.detail}`);
    case "unusable":
      return bench.session.journal.state.oracle.doubts.length === 0
        ? [{ type: "oracle-doubted", reason: `It could not be used: ${result.reason}` }]
        : [{ type: "no-oracle", reason: result.reason }];
  }
}

/** Checks the completion criteria, and gives the events that follow. A role's DONE only asks for this check. */
export async function doneVerdict(bench: Workbench): Promise<SessionEvent[]> {
  const { problem, judge } = bench;
  const { journal, settings, signal } = bench.session;
  const { cycles, oracle } = journal.state;
  const suite = await bench.suite();
  const open = openCriteria(problem, suite, cycles.length);
  if (open.length > 0) return backToDriver(bench, open);
  const notGreen = greenFault(await bench.runTests(), bench.requiredTests());
  if (notGreen) return backToNavigator(bench, notGreen);
  const failing = (await failingExamples(bench)).map((line) => `This example fails: ${line}`);
  if (failing.length > 0) return backToDriver(bench, failing);
  if (!oracle.source) return [{ type: "done" }];

  // A locked test that the oracle contradicts was insisted on by the Driver, so the oracle is heard again first.
  const claims = suite.tests.flatMap((test) => test.claims);
  const disagreement = await contradiction(bench, claims);
  if (disagreement) return [doubtOracle(bench, disagreement.oracle)];
  const timeoutMs = settings.limits.largestInputSeconds * 1000;
  const result = await judge.verify(await bench.read("implementation"), oracle.source, { timeoutMs, signal });
  return [{ type: "verification", result }, ...afterVerification(bench, result)];
}
