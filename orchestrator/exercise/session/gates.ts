import { isDeepStrictEqual } from "node:util";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { describeRun, isGreen, testId } from "../../../enforcer/runners/summary.ts";
import { importedModules } from "../../../languages/typescript/syntax.ts";
import type { WrittenTest } from "../../../languages/typescript/test-file.ts";
import { fence } from "../../../templates/fence.ts";
import type { EventOf } from "../../engine/events.ts";
import type { RedVerdict } from "../../engine/session.ts";
import { addedTests, newResult, newTestFault, suiteFault } from "./checks.ts";
import { describeClaim, exampleAgainst, exampleFor } from "./examples.ts";
import type { Workbench } from "./exercise.ts";
import { askOracle, contradiction } from "./oracle.ts";

const OUT_OF_BOUNDS = /^(@?vitest|chai)(\/|$)|\.(test|oracle)(\.[jt]s)?$/;

/** An expected value that the oracle contradicts is questioned once. A Driver that repeats it is heard. */
async function questionValue(bench: Workbench, test: WrittenTest): Promise<RedVerdict | undefined> {
  const rejections = bench.session.journal.state.rejections.driver ?? [];
  const found = await contradiction(bench, test.claims);
  if (!found || rejections.some(({ questioned }) => isDeepStrictEqual(questioned, found.claim))) return undefined;
  const doubt = `Your expected value is in question: an independent brute force says that ${describeClaim(bench.problem, found.oracle)}.`;
  const fault = `${doubt}\nWork it out again from the statement, and send the test again, corrected or unchanged:\n${fence(test.source, "ts")}`;
  return { kind: "fault", fault, questioned: found.claim };
}

/** The RED and confirming gates, for the test file or a draft of it, against its text before the cycle. */
export async function judgeNewTest(bench: Workbench, earlierSource: string, draft?: string): Promise<RedVerdict> {
  const { problem } = bench;
  const [before, after] = await Promise.all([bench.suite(earlierSource), bench.suite(draft)]);
  const added = addedTests(before, after);
  const [test] = added;
  const broken = suiteFault(problem, before, after);
  if (broken) return { kind: "fault", fault: broken };
  if (!test) return { kind: "no-test" };
  if (added.length > 1) return { kind: "fault", fault: `You added ${added.length} tests. Add exactly one.` };
  const refuse = (fault: string): RedVerdict => ({
    kind: "fault",
    fault: `${fault}\n\nYou sent:\n${fence(test.source, "ts")}`,
  });

  const flaw = newTestFault(problem, before, after, test);
  if (flaw) return refuse(flaw);
  const question = await questionValue(bench, test);
  if (question) return question;
  const run = await bench.runTests(draft);
  const result = newResult(run, before, after, test);
  if (typeof result === "string") return refuse(result);

  const confirming = result.status === "passed";
  // A pass proves nothing if the stub passes too, and a hang may be the test's own.
  if (confirming || result.failure?.kind === "timeout") {
    const onStub = (await bench.runOnStub(draft)).tests.find(({ name }) => name === result.name);
    if (onStub?.status !== "failed")
      return refuse("The new test passes even against the empty stub, so it tests nothing.");
    if (onStub.failure?.kind === "timeout")
      return refuse("The new test hangs even against the empty stub, which is not RED.");
  }
  return {
    kind: "test",
    confirming,
    test: { file: result.file, name: result.name },
    required: run.tests.map(testId),
    run,
  };
}

export function greenFault(run: TestRun, required: string[]): string | undefined {
  if (!isGreen(run)) return `The tests are not green: ${describeRun(run)}`;
  const ran = new Set(run.tests.map(testId));
  const missing = required.filter((id) => !ran.has(id));
  return missing.length > 0 ? `These tests did not run: ${missing.join("; ")}` : undefined;
}

/** Code that reaches the test runner can make any test pass, and code that reaches the oracle verifies itself. */
export function importFault(implementation: string): string | undefined {
  const reached = importedModules(implementation).find((name) => OUT_OF_BOUNDS.test(name));
  return reached && `The solution must stand on its own: remove its import of "${reached}".`;
}

/** The examples settle a dispute for good. The oracle settles the first; a second goes to the Driver. */
export async function ruleOnDispute(bench: Workbench): Promise<Omit<EventOf<"ruled">, "type"> | undefined> {
  const { problem, session } = bench;
  const { cycle } = session.journal.state;
  const claims = (await bench.suite()).tests.findLast(({ name }) => cycle?.test.name.endsWith(name))?.claims ?? [];
  if (claims.length === 0) return undefined;
  const said = claims.map((claim) => describeClaim(problem, claim)).join(", and ");
  if (claims.every((claim) => exampleFor(problem, claim) && !exampleAgainst(problem, claim))) {
    return { withdrawn: false, by: "examples", reason: `the statement itself says that ${said}.` };
  }
  const against = await contradiction(bench, claims);
  if (against) {
    return {
      withdrawn: true,
      by: "oracle",
      reason: `an independent brute force says that ${describeClaim(problem, against.oracle)}.`,
    };
  }
  if (cycle?.disputes.length !== 1) return undefined;
  for (const claim of claims) if ((await askOracle(bench, claim)).verdict !== "agrees") return undefined;
  return { withdrawn: false, by: "oracle", reason: `an independent brute force agrees that ${said}.` };
}
