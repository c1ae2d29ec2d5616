// Tests that code writes, for cases that are too long or too exact to leave to a model.
import { readIfThere } from "../../../enforcer/disk.ts";
import { word } from "../../../enforcer/gates/finding.ts";
import { ownName } from "../../../enforcer/runners/summary.ts";
import { firstLine } from "../../../enforcer/text.ts";
import type { CaseTest } from "../../../languages/language.ts";
import { valueAt, type WrittenCase } from "../../../languages/pattern.ts";
import type { NewTest } from "../../engine/pair/pairing.ts";
import { redEvent } from "../../engine/pair/red.ts";
import { DEFAULT_TOLERANCE } from "../judge/compare.ts";
import { shapeOf } from "../judge/shape.ts";
import { hasFraction } from "../judge/written-case.ts";
import type { ExerciseEvent, ExerciseEventOf } from "./events.ts";
import type { Exercise } from "./exercise.ts";
import { judgeNewTest } from "./gates.ts";
import { EXERCISE_WORDING } from "./wording.ts";

/** The call as code that builds its input. */
export function writtenCall({ problem, language }: Exercise, { args }: WrittenCase): string {
  return `${problem.signature.name}(${args.map(language.writeValue).join(", ")})`;
}

async function caseTestOf(exercise: Exercise, name: string, cases: WrittenCase[]): Promise<CaseTest> {
  const { judge, problem, state, session } = exercise;
  const { source } = state.oracle;
  const shape = shapeOf(problem);
  const isInexact = cases.some(({ expected }) => expected && hasFraction(valueAt(expected)));
  const code = readIfThere(session.root, exercise.layout.implementation) ?? "";
  return {
    name,
    cases,
    code: code === "" || exercise.language.readCode(code).syntaxError ? exercise.scaffold.implementation : code,
    isBrief: exercise.solver === "learner",
    paramNames: problem.signature.params.map((param) => param.name),
    shape: { ...shape, tolerance: shape.tolerance || (isInexact ? DEFAULT_TOLERANCE : 0) },
    validator: source && (await judge.usesAccepts(source, { signal: session.signal })) ? source : undefined,
  };
}

/** Where several answers are right, a test would refuse some of them, or hold the oracle's code for the learner to read. */
async function isWithheld({ solver, problem, judge, state, session }: Exercise): Promise<boolean> {
  if (solver !== "learner") return false;
  const { source } = state.oracle;
  return shapeOf(problem).severalAnswers || (source !== undefined && (await judge.usesAccepts(source, session)));
}

/** One test for these cases, under a name that `suite` does not have. Undefined where none can be written. */
export async function testOf(
  exercise: Exercise,
  suite: string,
  title: string,
  cases: WrittenCase[],
): Promise<string | undefined> {
  const { language, layout, session } = exercise;
  if (await isWithheld(exercise)) return undefined;
  const taken = exercise.suite(suite).tests.map(({ name }) => ownName(name));
  const written = await caseTestOf(exercise, title, cases);
  // A language may make an identifier of the title.
  const isTaken = (test: string): boolean => taken.includes(ownName(exercise.suite(test).tests[0]?.name ?? ""));
  let test = language.writeTest(written);
  for (let number = 2; test && isTaken(test) && number <= taken.length + 1; number++)
    test = language.writeTest({ ...written, name: `${title} (${number})` });
  // Only the new test is formatted, so that the earlier ones keep their text.
  const formatted =
    test && (await language.formatter.format(session.root, layout.test, test, session.signal).catch(() => test));
  return formatted?.trim().replace(/;$/, "");
}

/** The due case as a failing test beside those of `earlier`, or the event that gives it up. */
export async function judgeDueCase(
  exercise: Exercise,
  earlier: string,
  due: ExerciseEventOf<"case-due">,
): Promise<{ verdict: NewTest; test: string; suite: string } | ExerciseEvent> {
  const drop = (reason: string): ExerciseEvent => ({ type: "case-dropped", reason });
  if (await isWithheld(exercise)) return drop("several answers are right, so no test can name the answer");
  const title = due.isUsers ? "answers the reported input" : "answers a large input";
  const test = await testOf(exercise, earlier, title, [due.case]);
  if (!test) return drop("no test can build this problem's values");
  const suite = exercise.language.addTest(earlier, test);
  // The fault that a user reports may break earlier tests too. GREEN then requires them all.
  const verdict = await judgeNewTest(exercise, earlier, suite, { mayOthersFail: due.isUsers });
  if (verdict.kind === "test" && !verdict.confirming) return { verdict, test, suite };
  return drop(
    verdict.kind === "refused" ? firstLine(word(verdict.findings, "log", EXERCISE_WORDING)) : "its test passes",
  );
}

/** For a cycle that begins without a turn. Its checkpoint is taken once, so that the step can be run again. */
export async function suiteBeforeCycle({ session: { journal, workspace }, layout }: Exercise): Promise<string> {
  if (!journal.state.base) journal.record({ type: "case-started", snapshot: await workspace.checkpoint("base") });
  return (await workspace.store.read(journal.state.base as string, layout.test)) ?? "";
}

/** RED without a Driver. */
export async function dueCaseStep(exercise: Exercise, due: ExerciseEventOf<"case-due">): Promise<void> {
  const { journal, workspace } = exercise.session;
  const judged = await judgeDueCase(exercise, await suiteBeforeCycle(exercise), due);
  if ("type" in judged) return journal.record(judged);
  await workspace.write(exercise.layout.test, judged.suite);
  journal.record(redEvent(judged.verdict, "done"));
}
