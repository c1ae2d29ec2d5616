// What a learner's code must pass: its tests, the type check, the statement's examples and verification.
import { posix } from "node:path";
import { word } from "../../../enforcer/gates/finding.ts";
import { isGreen } from "../../../enforcer/runners/summary.ts";
import { plural } from "../../../enforcer/text.ts";
import { valueAt } from "../../../languages/pattern.ts";
import { describeCall, describeValue } from "../../exercise/judge/describe.ts";
import type { VerificationOf } from "../../exercise/judge/verification.ts";
import { isTooLongToType, literalCase } from "../../exercise/judge/written-case.ts";
import { type LearnerEvent, note } from "../../exercise/learner/events.ts";
import { describeExamples, printsOn } from "../../exercise/learner/examples.ts";
import { describeResults, indented, showPrints } from "../../exercise/learner/results.ts";
import { exampleResults, timeLimit } from "../../exercise/session/oracle.ts";
import { EXERCISE_WORDING } from "../../exercise/session/wording.ts";
import type { Practising } from "./state.ts";
import { addCase } from "./tests.ts";

const VERIFYING = "Verification is now trying your code on many more inputs. That can take half a minute.";

interface Checked {
  passed: boolean;
  /** As the learner reads them. */
  results: string;
  failing?: string;
  events?: LearnerEvent[];
  /** What the learner has yet to be shown, if that is not all of `results`. */
  news?: string;
}

function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** The tests, and then the examples, which the judge runs itself since the learner may change or delete any test. */
async function checkTests(exercise: Practising, code: string): Promise<Checked & { isUnchecked?: boolean }> {
  const run = exercise.hasTests() ? await exercise.runTests() : undefined;
  const results = run && describeResults(exercise, run);
  if (run && !isGreen(run)) {
    const failing = run.tests.find(({ status }) => status === "failed")?.name;
    const isSkipped = !failing && run.tests.some(({ status }) => status === "skipped");
    return { passed: false, failing, results: paragraphs(results, isSkipped && "Run or remove the skipped tests.") };
  }
  const examples = await exampleResults(exercise, code);
  const wrong = examples.findIndex(({ verdict }) => verdict === "wrong");
  const areRight = examples.every(({ verdict }) => verdict === "right");
  return {
    passed: wrong < 0,
    failing: wrong < 0 ? undefined : `example ${wrong + 1}`,
    results: paragraphs(results, !(run && areRight) && (await describeExamples(exercise, code, examples))),
    isUnchecked: !areRight,
  };
}

/** Where the saved code stands, short of verification. */
export async function checkSaved(exercise: Practising, code: string): Promise<Checked & { isUnchecked?: boolean }> {
  const { judge, language, layout, session } = exercise;
  const file = posix.basename(layout.implementation);
  const { syntaxError, forbiddenImport: name } = language.readCode(code);
  if (name) {
    return {
      passed: false,
      results: word([{ code: "forbidden-import", data: { name } }], "learner", EXERCISE_WORDING),
    };
  }
  const [tested, typeErrors] = await Promise.all([checkTests(exercise, code), judge.typeErrors(code, session)]);
  // The results have shown a syntax error already.
  if (typeErrors.length === 0 || (syntaxError && !tested.passed)) return tested;
  const types = `${plural(typeErrors.length, "type error")} in ${file}:\n${indented(typeErrors.slice(0, 5).join("\n"))}`;
  return { ...tested, passed: false, results: paragraphs(tested.results, types) };
}

async function describeFailure(
  exercise: Practising,
  code: string,
  result: VerificationOf<"wrong" | "slow">,
): Promise<string> {
  const { problem, layout, judge, session } = exercise;
  const added = `It is now a test in ${posix.basename(layout.test)}; reload that file in your editor.`;
  if (result.status === "slow") {
    const args = result.case?.args.map((arg) => valueAt(arg));
    return paragraphs(
      `Your code fails on a large input:\n${indented(result.detail)}`,
      args && (await printsOn(exercise, code, args)),
      result.case && (await addCase(exercise, "answers a large input", result.case)) && added,
    );
  }
  const { args, expected } = result;
  const { prints, fault } = await judge.watch(code, args, session);
  const actual = fault ? `nothing (it ${fault})` : describeValue(result.actual);
  const facts = [describeCall(problem, args), `Expected: ${describeValue(expected)}`, `Actual: ${actual}`];
  const isLong = isTooLongToType({ args: JSON.stringify(args), expected: JSON.stringify(expected) });
  const written = isLong ? result.case : literalCase(args, expected);
  return paragraphs(
    `Your code fails on another input:\n${indented([...facts, showPrints(prints)].join("\n").trimEnd())}`,
    written && (await addCase(exercise, "found by verification", written)) && added,
  );
}

/** The stub throws, so a test that calls the solution fails on it. */
async function isTested(exercise: Practising): Promise<boolean> {
  if (!exercise.hasTests() || exercise.suite().assertions === 0) return false;
  const { tests } = await exercise.runOnStub(exercise.read("test"));
  return tests.some(({ status }) => status === "failed");
}

async function checkAll(exercise: Practising, code: string): Promise<Checked> {
  const { judge, state, layout, session } = exercise;
  const saved = await checkSaved(exercise, code);
  if (!saved.passed) return saved;
  const { source } = state.oracle;
  if (source) session.journal.record(note(paragraphs(saved.results, VERIFYING)));
  const result = source ? await judge.verify(code, source, timeLimit(exercise)) : undefined;
  const events: LearnerEvent[] = result ? [{ type: "verification", result }] : [];
  const ending = (fault?: string): Checked => ({
    passed: !fault,
    results: paragraphs(saved.results, fault),
    news: source ? (fault ?? "") : undefined,
    events,
  });
  if (result?.status === "wrong" || result?.status === "slow")
    return ending(await describeFailure(exercise, code, result));
  if (result?.status === "unusable") events.push({ type: "no-oracle", reason: result.reason });
  if (result?.status === "passed" || !saved.isUnchecked || (await isTested(exercise))) return ending();
  return ending(
    `The examples cannot settle whether your code is right. Write a test in ${posix.basename(layout.test)} that calls it and checks its answer.`,
  );
}

/** Records the attempt, and `done` if it passes every check. */
export async function handIn(exercise: Practising): Promise<void> {
  const { journal } = exercise.session;
  const [code, suite] = [exercise.read("implementation"), exercise.read("test")];
  const { events = [], passed, failing, results, news = results } = await checkAll(exercise, code);
  if (passed && (code !== exercise.read("implementation") || suite !== exercise.read("test"))) {
    return journal.record(note("You saved meanwhile, so the checks run again."), { type: "done-requested" });
  }
  journal.record(
    ...events,
    { type: "attempt", code, suite, passed, failing, results },
    ...(news ? [note(news)] : []),
    ...(passed ? [{ type: "done" } as const] : []),
  );
}
