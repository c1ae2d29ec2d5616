// Gathers the evidence for the checks: runs the tests, and asks the oracle.

import { isDeepStrictEqual } from "node:util";
import { failsOnStub } from "../../../enforcer/gates/red.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import type { ExerciseTest } from "../../../languages/language.ts";
import type { Claim } from "../../../languages/signature.ts";
import type { RedVerdict, Ruling } from "../../engine/pair/pairing.ts";
import { shapeOf } from "../judge/shape.ts";
import { checkGreen, checkNewTest, checkSuite } from "./checks.ts";
import { describeClaim, exampleAgainst, exampleFor, stated } from "./examples.ts";
import type { Exercise } from "./exercise.ts";
import { checkCalls, checkOrder } from "./observe.ts";
import { askOracle, contradiction } from "./oracle.ts";
import type { ExerciseFinding } from "./wording.ts";

/** The first of a test's expected values that the oracle contradicts. */
export async function questionValue(
  exercise: Exercise,
  test: ExerciseTest,
): Promise<{ finding: ExerciseFinding; claim: Claim; oracle: Claim } | undefined> {
  const found = await contradiction(exercise, test.claims);
  if (!found) return undefined;
  const data = { ...stated(exercise.problem, found.oracle.args, found.oracle.answer), claim: found.claim };
  return { ...found, finding: { code: "value-questioned", test: test.id, data } };
}

/** An expected value is questioned once. If the Driver repeats it, it is accepted. */
function isNews({ state }: Exercise, finding: ExerciseFinding): boolean {
  return (
    finding.code !== "value-questioned" ||
    !state.list.questioned.some((claim) => isDeepStrictEqual(claim, finding.data.claim))
  );
}

/** Shows a role the test that was refused, where that is not in the file. */
export function sent({ language }: Exercise, { source }: ExerciseTest): ExerciseFinding {
  return { code: "sent", data: { text: source, language: language.fence } };
}

/** One run of the whole list serves each of its tests that the stub is seen to fail. */
async function listOnStub(exercise: Exercise, { fingerprint, id }: ExerciseTest): Promise<TestRun | undefined> {
  const { draft } = exercise.state.list;
  if (!exercise.suite(draft).tests.some((test) => test.fingerprint === fingerprint)) return undefined;
  const run = await exercise.runOnStub(draft);
  const results = run.tests.filter((result) => testId(result) === id);
  return results.length === 1 && results[0]?.failure?.kind === "thrown" ? run : undefined;
}

/** The RED and confirming gates, for a draft of the test file, against its text before the cycle. */
export async function judgeNewTest(
  exercise: Exercise,
  earlier: string,
  draft: string,
  { mayOthersFail = false } = {},
): Promise<RedVerdict> {
  const [before, after] = [exercise.suite(earlier), exercise.suite(draft)];
  const [test] = testsOnlyIn(after, before);
  const refuse = (findings: ExerciseFinding[]): RedVerdict => ({ kind: "refused", findings });

  const written = checkSuite(exercise.problem, before, after);
  if (written.length > 0) return refuse(written);
  if (!test) return { kind: "no-test" };
  const doubt = await questionValue(exercise, test);
  if (doubt && isNews(exercise, doubt.finding)) return refuse([doubt.finding]);

  const run = await exercise.runTests(draft);
  const { findings, result } = checkNewTest(after, test, run, { mayOthersFail });
  if (findings.length > 0 || !result) return refuse(findings);
  const confirming = result.status === "passed";
  if (confirming || result.failure?.kind === "timeout") {
    const onStub = (await listOnStub(exercise, test)) ?? (await exercise.runOnStub(draft));
    const empty = failsOnStub({ added: [result], onStub, stubWasUsed: true, names: "functions" });
    if (empty.length > 0) return refuse(empty);
  }
  const code = run.outcome === "completed" ? undefined : exercise.scaffold.implementation;
  const called = await checkCalls(exercise, draft, test, code);
  if (called.length > 0) return refuse(called);
  // A learner who insists on a value has no way to have it accepted here.
  const ordered = (await checkOrder(exercise, draft, test)).filter((finding) =>
    exercise.solver === "learner" ? finding.code === "order-fixed" : isNews(exercise, finding),
  );
  if (ordered.length > 0) return refuse(ordered);
  const { file, name } = result;
  const id = test.id === testId(result) ? undefined : test.id;
  return { kind: "test", confirming, test: { file, name, id }, required: run.tests.map(testId), run };
}

/** With `suite`, that text is run in place of the test file. */
export async function judgeGreen(
  exercise: Exercise,
  suite?: string,
): Promise<{ run: TestRun; findings: ExerciseFinding[] }> {
  const { state, layout, language, solver } = exercise;
  // A learner may rename or drop a test, after being asked.
  const ids = solver === "learner" ? [] : ((state.cycle ?? state.cycles.at(-1))?.required ?? []);
  const required = ids.map((id) => ({
    file: layout.test,
    name: id.slice(testId({ file: layout.test, name: "" }).length),
  }));
  const source = exercise.read("implementation");
  const [run, typeErrors] = await Promise.all([
    exercise.runTests(suite),
    exercise.judge.typeErrors(source, { signal: exercise.session.signal }),
  ]);
  return { run, findings: checkGreen(language.readCode(source), run, required, typeErrors) };
}

/** The examples settle a dispute for good. The oracle settles the first; a second goes to the Driver. */
export async function ruleOnDispute(exercise: Exercise): Promise<Ruling | undefined> {
  const { problem, state } = exercise;
  const { open } = state.faults;
  if (open?.isUsers) return { withdrawn: false, by: "examples", reason: "it is the failing case that the user gave." };
  if (open && state.cycle?.disputes.length === 1) {
    return { withdrawn: false, by: "oracle", reason: "its answer comes from an independent solution." };
  }
  const claims = exercise.openTest()?.claims ?? [];
  if (claims.length === 0) return undefined;
  const said = claims.map((claim) => describeClaim(problem, claim)).join(", and ");
  for (const claim of shapeOf(problem).severalAnswers ? claims : []) {
    const options = { oracle: state.oracle.source, signal: exercise.session.signal };
    const { isOtherAnswer, detail } = await exercise.judge.tryClaim(exercise.read("implementation"), claim, options);
    if (isOtherAnswer)
      return { withdrawn: true, by: "oracle", reason: `it demands one of several right answers: ${detail}` };
  }
  if (claims.every((claim) => exampleFor(problem, claim) && !exampleAgainst(problem, claim))) {
    return { withdrawn: false, by: "examples", reason: `the statement itself says that ${said}.` };
  }
  const against = await contradiction(exercise, claims);
  if (against) {
    const reason = `an independent brute force says that ${describeClaim(problem, against.oracle)}.`;
    return { withdrawn: true, by: "oracle", reason };
  }
  if (state.cycle?.disputes.length !== 1) return undefined;
  for (const claim of claims) if ((await askOracle(exercise, claim)).verdict !== "agrees") return undefined;
  return { withdrawn: false, by: "oracle", reason: `an independent brute force agrees that ${said}.` };
}
