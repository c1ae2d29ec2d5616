import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import type { ExerciseTest } from "../../../languages/language.ts";
import { indented } from "../../exercise/learner/results.ts";
import type { Exercise } from "../../exercise/session/exercise.ts";
import type { CoachEvent } from "./events.ts";
import { allLessons, type CoachState } from "./state.ts";
import { todoComments, withoutTodos } from "./todos.ts";

export type Coaching = Exercise<CoachState, CoachEvent>;

/**
 * How a coach session changes the learner's files, apart from adding a test. It works on the text as it is now, so
 * whatever they saved while a role was working stays.
 */
export function amend(
  exercise: Coaching,
  file: "implementation" | "test",
  change: (current: string) => string,
): string {
  const { store } = exercise.session.workspace;
  return store.changeUsersFile(exercise.layout[file], "before the Coach changed it", () => change(exercise.read(file)));
}

/** A test of `suite` as it stands there, with any semicolon that ends it, indented for a message. */
export function showTest(suite: string, { node, source }: ExerciseTest): string {
  const margin = /[ \t]*$/.exec(suite.slice(0, node.start))?.[0] ?? "";
  const end = suite[node.start + source.length] === ";" ? ";" : "";
  return indented(source.replaceAll(`\n${margin}`, "\n") + end);
}

/** The test file as it was last agreed. */
export function agreedSuite({ state, scaffold }: Coaching): string {
  return state.suite ?? scaffold.test;
}

/** The learner's own tests that have not been through the RED gate. */
export function waitingTests(exercise: Coaching, source?: string): ExerciseTest[] {
  const current = exercise.suite(source);
  const added = current.syntaxError ? [] : testsOnlyIn(current, exercise.suite(agreedSuite(exercise)));
  return added.filter(({ fingerprint }) => fingerprint !== exercise.state.adding);
}

/** The code without the Coach's TODO comments, or the stub's. */
export function withoutOurTodos({ language, state }: Coaching, code: string): string {
  return withoutTodos(
    language,
    code,
    allLessons(state).flatMap(({ todos }) => todoComments(language, todos ?? [])),
  );
}

export function removeOurTodos(exercise: Coaching): string {
  return amend(exercise, "implementation", (current) => withoutOurTodos(exercise, current));
}

/** The test file as it is run and committed while these tests wait for their cycles. */
export function suiteWithout({ language, scaffold }: Coaching, source: string, leftOut: ExerciseTest[]): string {
  return leftOut.length === 0
    ? source
    : language.finishSuite({ source, leftOut, scaffold: scaffold.test, kept: source });
}
