import { basename } from "node:path";
import { isGreen, ownName } from "../../../enforcer/runners/summary.ts";
import { isSameCode } from "../../../languages/language.ts";
import { render } from "../../../templates/render.ts";
import { note } from "../../exercise/learner/events.ts";
import { arePassed, describeExamples } from "../../exercise/learner/examples.ts";
import { describeResults } from "../../exercise/learner/results.ts";
import { untestedExamples } from "../../exercise/session/criteria.ts";
import { describeClaim } from "../../exercise/session/examples.ts";
import { exampleResults } from "../../exercise/session/oracle.ts";
import { aheadStep, handInSolution } from "./ahead.ts";
import { checkpointStep } from "./checkpoint.ts";
import { type Heard, listen } from "./conversation.ts";
import { giveFeedback } from "./feedback.ts";
import { agreedSuite, type Coaching, removeOurTodos, waitingTests } from "./files.ts";
import { asksForHelp, helpWithCode } from "./hints.ts";
import { ownershipOf } from "./ladders.ts";
import { handInTests, ownTestStep, takeTypedTests, testsInLine } from "./own-tests.ts";
import { respond, tell } from "./respond.ts";
import { currentResults } from "./standing.ts";
import { isPlanDue } from "./state.ts";
import { askAboutChanges, CHANGED_TESTS_PROMPT, keepChanges, restoreTests } from "./test-changes.ts";
import type { Prompt } from "./understand.ts";
import { testChallenge, testDueCase, testProposal } from "./written-tests.ts";

function hasNewCode(exercise: Coaching): boolean {
  const { language, state, scaffold } = exercise;
  return !isSameCode(language, exercise.read("implementation"), state.greenCode ?? scaffold.implementation);
}

/** The learner may have gone on editing after green, and a new test can only be judged beside passing ones. */
async function sayIfBroken(exercise: Coaching): Promise<boolean> {
  if (exercise.state.lessons.length === 0 || !hasNewCode(exercise)) return false;
  const run = await exercise.runTests(agreedSuite(exercise));
  if (isGreen(run)) return false;
  const advice = `Your code no longer passes the earlier tests. Fix ${basename(exercise.layout.implementation)} first.`;
  respond(exercise, [note(`${advice}\n${describeResults(exercise, run)}`)]);
  return true;
}

function helpWithTest(exercise: Coaching, { command }: Heard): void {
  const { problem, state } = exercise;
  const [example] = untestedExamples(problem, exercise.suite(agreedSuite(exercise)));
  const suggestion = example
    ? `This example has no test yet: ${describeClaim(problem, { args: example.args, answer: example.expected })}.`
    : "Read the constraints again. What is the smallest input that they allow, and which values are the most extreme?";
  const eases = command === "stuck" && ownershipOf(state.lesson) > 1 && !state.lesson.eased;
  if (eases)
    respond(exercise, [{ type: "eased" }, note(`The test step is one level easier for this cycle. ${suggestion}`)]);
  else respond(exercise, [note(suggestion)]);
}

/** `continue` or `done` with no new test. It is the code that is handed in. */
async function onCode(exercise: Coaching, isDone: boolean): Promise<void> {
  const { layout, state } = exercise;
  if (!isDone && !hasNewCode(exercise)) {
    const results = await currentResults(exercise);
    const advice = `Nothing is new in ${basename(layout.test)} or ${basename(layout.implementation)}. Have you saved it?`;
    return respond(exercise, [note([results?.text, advice].filter(Boolean).join("\n"))]);
  }
  const code = exercise.read("implementation");
  const examples = await exampleResults(exercise, code);
  const shown = await describeExamples(exercise, code, examples);
  if (arePassed(examples))
    return respond(exercise, [{ type: "attempt", code, passed: true }, note(shown), ...handInSolution(exercise)]);
  if (!examples.some(({ verdict }) => verdict === "wrong")) return respond(exercise, [{ type: "done-requested" }]);
  const results = `Your code does not pass the statement's examples yet.\n\n${shown}`;
  // Outside an interview, a test comes before its code, so nothing has failed that was due.
  const attempt = state.interview
    ? [{ type: "attempt", code, passed: false, failing: "the examples", results } as const]
    : [];
  respond(exercise, [...attempt, note(results)]);
}

async function onTestLine(exercise: Coaching, heard: Heard): Promise<void> {
  const { command, text, answer } = heard;
  if (asksForHelp(heard))
    return exercise.state.interview ? helpWithCode(exercise, heard) : helpWithTest(exercise, heard);
  if (command === "feedback") return giveFeedback(exercise);
  if (!answer && command !== "continue" && command !== "done")
    return respond(exercise, [note("That does not apply here. Type `help` for the commands.")]);
  if (askAboutChanges(exercise)) return;
  const { syntaxError } = exercise.suite();
  if (syntaxError)
    return respond(exercise, [
      tell(exercise, [{ code: "syntax-error", data: { path: exercise.layout.test, detail: syntaxError } }]),
    ]);
  if (await sayIfBroken(exercise)) return;
  if (answer && !takeTypedTests(exercise, text)) {
    const advice = "A test of your own is waiting, and only you change it. Make that change in the file.";
    return waitingTests(exercise).length > 0 ? respond(exercise, [note(advice)]) : testProposal(exercise, heard);
  }
  const handedIn = handInTests(exercise, command === "done");
  return handedIn.length > 0 ? respond(exercise, handedIn) : onCode(exercise, command === "done");
}

function promptFor(exercise: Coaching): Prompt {
  const { problem, layout, language } = exercise;
  const { lesson, wait, interview } = exercise.state;
  if (wait === "changed-tests") return { text: CHANGED_TESTS_PROMPT };
  const waiting = waitingTests(exercise).map(
    ({ name, node }) => `"${ownName(name)}" (line ${exercise.read("test").slice(0, node.start).split("\n").length})`,
  );
  if (waiting.length > 0) {
    const advice = "Correct or delete what was not accepted, save, and type `continue`.";
    return { text: `Waiting in ${basename(layout.test)}: ${waiting.join(", ")}.\n${advice}`, expects: "test" };
  }
  const [example] = problem.examples;
  const text = render("coach/next-test", {
    interview,
    cycle: lesson.number,
    [`level${ownershipOf(lesson)}`]: true,
    assertion: language.terms.assertion(problem.signature),
    test: language.terms.test,
    sample: lesson.number === 1 && example && describeClaim(problem, { args: example.args, answer: example.expected }),
    tests: basename(layout.test),
    code: basename(layout.implementation),
  });
  return { text: text.trim(), expects: "test" };
}

async function afterOwnTests(exercise: Coaching): Promise<void> {
  const isWhole =
    exercise.state.thenFinish && waitingTests(exercise).length === 0 && arePassed(await exampleResults(exercise));
  respond(exercise, [{ type: "tests-waiting", tests: [] }, ...(isWhole ? handInSolution(exercise) : [])]);
}

/** The cycle's test. The learner is asked only when none is due. */
export async function testStep(exercise: Coaching): Promise<void> {
  const { challenge, wait, faults, handedIn, aheadFrom, unmet, heard: pending } = exercise.state;
  if (isPlanDue(exercise.state)) {
    // An interview has no TODOs, not even the stub's.
    if (exercise.read("implementation") === exercise.scaffold.implementation) removeOurTodos(exercise);
    return checkpointStep(exercise);
  }
  if (faults.due) return testDueCase(exercise, faults.due);
  if (challenge) return testChallenge(exercise, challenge);
  if (pending === undefined && wait === undefined) {
    const [first, ...later] = testsInLine(exercise);
    if (first) return ownTestStep(exercise, [first, ...later]);
    if (handedIn.length > 0) return afterOwnTests(exercise);
    if (aheadFrom && unmet.length === 0 && waitingTests(exercise).length === 0) return aheadStep(exercise);
  }
  const heard = await listen(exercise, promptFor(exercise));
  if (!heard) return;
  if (wait === "changed-tests" && heard.command === "keep") return keepChanges(exercise);
  if (wait === "changed-tests" && heard.command === "restore") return restoreTests(exercise);
  return onTestLine(exercise, heard);
}
