// The tests that the learner writes. They stay in the file, and go through the gate one a cycle.
import { basename } from "node:path";
import { ownName } from "../../../enforcer/runners/summary.ts";
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import { plural } from "../../../enforcer/text.ts";
import type { ExerciseTest } from "../../../languages/language.ts";
import { fence } from "../../../templates/fence.ts";
import { render } from "../../../templates/render.ts";
import { NO_FILES } from "../../engine/briefing.ts";
import { takeTurn } from "../../engine/turn.ts";
import { note } from "../../exercise/learner/events.ts";
import { judgeNewTest } from "../../exercise/session/gates.ts";
import { allowance, coachBriefing, levelReached } from "./consult.ts";
import { CONTRIBUTIONS, type Recorded } from "./events.ts";
import { agreedSuite, amend, type Coaching, suiteWithout, waitingTests } from "./files.ts";
import { lockTest } from "./lock-test.ts";
import { respond, tell } from "./respond.ts";
import { whyWithheld } from "./screening.ts";
import { doubtCase } from "./test-changes.ts";

/** Hands in the file's new tests. After several, or with `isDone`, code that passes the examples follows them. */
export function handInTests(exercise: Coaching, isDone = false): Recorded[] {
  const tests = waitingTests(exercise).map(({ fingerprint }) => fingerprint);
  const several =
    tests.length > 1 ? [note(`You have ${plural(tests.length, "new test")}. Each gets a cycle of its own.`)] : [];
  return tests.length > 0 ? [{ type: "tests-waiting", tests, thenFinish: isDone || tests.length > 1 }, ...several] : [];
}

/** Whole tests that were typed at the prompt go into the file. Says whether the line was such. */
export function takeTypedTests(exercise: Coaching, line: string): boolean {
  const { language } = exercise;
  const agreed = agreedSuite(exercise);
  const typed = exercise.suite(language.addTest(agreed, line));
  const tests = typed.syntaxError ? [] : testsOnlyIn(typed, exercise.suite(agreed));
  if (tests.length === 0) return false;
  amend(exercise, "test", (current) =>
    testsOnlyIn(typed, exercise.suite(current)).some((test) => tests.includes(test))
      ? language.addTest(current, line)
      : current,
  );
  return true;
}

/** The Driver reads them and may comment. It never rewrites one, so each keeps its meaning. */
async function driverReviews(exercise: Coaching, tests: ExerciseTest[]): Promise<void> {
  const { session, language } = exercise;
  const sources = fence(tests.map(({ source }) => source).join("\n\n"), language.fence);
  const { prose, handoff } = await takeTurn(
    session,
    { ...coachBriefing(exercise), scope: () => NO_FILES },
    { role: "driver", instruction: render("coach/review-tests", { sources }).trim() },
  );
  const words = handoff?.summary ?? prose;
  const isShown = words !== "" && !(await whyWithheld(exercise, words, allowance(exercise, levelReached(exercise))));
  const text = `The Driver, on your ${tests.length > 1 ? "tests" : "test"}: ${words}`;
  respond(exercise, [
    { type: "tests-reviewed", tests: tests.map(({ fingerprint }) => fingerprint) },
    ...(isShown ? [{ ...note(text), isMarkdown: true }] : []),
  ]);
}

/** Those that were handed in, and still stand in the file as they did then. */
export function testsInLine(exercise: Coaching): ExerciseTest[] {
  return waitingTests(exercise).filter(({ fingerprint }) => exercise.state.handedIn.includes(fingerprint));
}

/** RED for the first of them. One that the gate refuses is left in the file, and the others go on. */
export async function ownTestStep(exercise: Coaching, inLine: [ExerciseTest, ...ExerciseTest[]]): Promise<void> {
  const { reviewed, handedIn, thenFinish, interview } = exercise.state;
  const unread = inLine.filter(({ fingerprint }) => !reviewed.includes(fingerprint));
  if (unread.length > 0 && !interview) return driverReviews(exercise, unread);
  const [test] = inLine;
  const file = exercise.read("test");
  const waiting = waitingTests(exercise, file);
  const first = waiting.find(({ fingerprint }) => fingerprint === test.fingerprint);
  const suite = suiteWithout(
    exercise,
    file,
    waiting.filter((other) => other !== first),
  );
  let doubt = await doubtCase(exercise, test);
  if (!doubt) {
    const verdict = await judgeNewTest(exercise, agreedSuite(exercise), suite);
    if (verdict.kind === "test") return lockTest(exercise, verdict, suite, { contribution: CONTRIBUTIONS[3] });
    doubt = verdict.kind === "refused" ? [tell(exercise, verdict.findings)] : [];
  }
  respond(exercise, [
    { type: "tests-waiting", tests: handedIn.filter((other) => other !== test.fingerprint), thenFinish },
    note(`Your test "${ownName(test.name)}" is not accepted yet. It stays in ${basename(exercise.layout.test)}.`),
    ...doubt,
  ]);
}
