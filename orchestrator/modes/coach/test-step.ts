import type { Finding } from "../../../enforcer/gates/finding.ts";
import { describeRun, isGreen, ownName, testId } from "../../../enforcer/runners/summary.ts";
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import { firstLine } from "../../../enforcer/text.ts";
import { render } from "../../../templates/render.ts";
import type { NewTest } from "../../engine/pair/pairing.ts";
import { redEvent } from "../../engine/pair/red.ts";
import { rejection, unusable } from "../../engine/rejection.ts";
import { takeTurn } from "../../engine/turn.ts";
import { describeCall } from "../../exercise/judge/describe.ts";
import { answerForm, testGuide } from "../../exercise/judge/guide.ts";
import type { VerificationOf } from "../../exercise/judge/verification.ts";
import { judgeDueCase } from "../../exercise/session/case-test.ts";
import { openCriteria, untestedExamples } from "../../exercise/session/criteria.ts";
import type { ExerciseEventOf } from "../../exercise/session/events.ts";
import { describeClaim } from "../../exercise/session/examples.ts";
import { judgeNewTest, sent } from "../../exercise/session/gates.ts";
import { coachBriefing } from "./consult.ts";
import { answerQuestion, listen, note, respond, tell } from "./conversation.ts";
import type { Contribution } from "./events.ts";
import { agreedSuite, amend, type Coaching, waitingTests } from "./files.ts";
import { CONTRIBUTIONS, ownershipOf } from "./ladders.ts";
import { askAboutChanges, CHANGED_TESTS_PROMPT, doubtCase, keepChanges, restoreTests } from "./test-changes.ts";
import { isQuestion, type Utterance } from "./utterance.ts";
import { COACH_WORDING } from "./wording.ts";

const DRIVER_ATTEMPTS = 3;
/** The first cycle in which the learner writes a whole test. Before it, the session ends only when they say so. */
const FIRST_L3_CYCLE = 5;

function lockTest(exercise: Coaching, verdict: NewTest, suite: string, contribution: Contribution): void {
  const { confirming, test } = verdict;
  const { lesson } = exercise.state;
  const parsed = exercise.suite(suite);
  const complete =
    lesson.number >= FIRST_L3_CYCLE && openCriteria(exercise.problem, parsed, lesson.number).length === 0;
  const source = parsed.tests.find(({ id }) => id === (test.id ?? testId(test)))?.source;
  const written = contribution !== CONTRIBUTIONS[3] && note(`The Driver added to ${test.file}:\n  ${source};`);
  respond(exercise, [
    ...(written ? [written] : []),
    { type: "suite-agreed", suite },
    { type: "test-owned", level: ownershipOf(lesson), contribution },
    redEvent(verdict, complete ? "done" : "red"),
    ...(confirming ? [note("Your code already passes it.")] : []),
  ]);
}

/** A test is judged as a draft, and only then added to whatever the file holds by that time. */
function addToFile(exercise: Coaching, agreed: string, draft: string, test: string): void {
  amend(exercise, "test", (current) => {
    if (current === agreed) return draft;
    return current.includes(firstLine(test)) ? current : exercise.language.addTest(current, test);
  });
}

async function driverAttempt(
  exercise: Coaching,
  instruction: string,
  contribution: Contribution,
): Promise<Finding[] | undefined> {
  const { session, layout } = exercise;
  const agreed = agreedSuite(exercise);
  const { drafts } = await takeTurn(session, coachBriefing(exercise), { role: "driver", instruction });
  const draft = drafts[layout.test] ?? agreed;
  const before = exercise.suite(agreed);
  const [test, ...more] = testsOnlyIn(exercise.suite(draft), before);
  if (test && more.length === 0 && contribution !== "none") {
    const twin = before.tests.find(({ caseFingerprint }) => caseFingerprint === test.caseFingerprint);
    const doubt = twin
      ? [tell([{ code: "case-repeated", data: { name: ownName(twin.name) } }])]
      : await doubtCase(exercise, test);
    if (doubt) return void respond(exercise, doubt);
  }
  const verdict = await judgeNewTest(exercise, agreed, draft);
  if (verdict.kind === "refused")
    return [...verdict.findings, ...(test ? [test, ...more] : []).map((one) => sent(exercise, one))];
  if (verdict.kind !== "test" || !test) return [unusable("You added no test.")];
  addToFile(exercise, agreed, draft, test.source);
  lockTest(exercise, verdict, draft, contribution);
  return undefined;
}

/** Whether the Driver could be given its turn, and gave a test or something to tell the learner. */
async function driverWrites(exercise: Coaching, request: object, contribution: Contribution): Promise<boolean> {
  const { journal, settings } = exercise.session;
  const instruction = render("coach/driver", {
    proposal: false,
    counterexample: false,
    guide: testGuide(exercise.problem),
    ...request,
  }).trim();
  while ((journal.state.rejections.driver?.length ?? 0) < Math.min(DRIVER_ATTEMPTS, settings.limits.retries + 1)) {
    const findings = await driverAttempt(exercise, instruction, contribution);
    if (!findings) return true;
    journal.record(rejection("driver", findings, COACH_WORDING));
  }
  return false;
}

/** The learner may have gone on editing after green, and a new test can only be judged beside passing ones. */
async function sayIfBroken(exercise: Coaching): Promise<boolean> {
  const { lessons, greenCode } = exercise.state;
  if (lessons.length === 0 || exercise.read("implementation") === greenCode) return false;
  const run = await exercise.runTests(agreedSuite(exercise));
  if (isGreen(run)) return false;
  respond(exercise, [
    note(
      `Your code no longer passes the earlier tests. Fix ${exercise.layout.implementation} first.\n${describeRun(run)}`,
    ),
  ]);
  return true;
}

/** A test that the learner wrote is reviewed and never rewritten, so it keeps its meaning. */
async function reviewOwnTest(exercise: Coaching): Promise<void> {
  const [agreed, current] = [agreedSuite(exercise), exercise.read("test")];
  const [test] = waitingTests(exercise, current);
  const doubt = test && (await doubtCase(exercise, test));
  if (doubt) return respond(exercise, doubt);
  const verdict = await judgeNewTest(exercise, agreed, current);
  if (verdict.kind === "test") return lockTest(exercise, verdict, current, CONTRIBUTIONS[3]);
  if (verdict.kind === "refused") return respond(exercise, [tell(verdict.findings)]);
  respond(exercise, [note(`There is no new test in ${exercise.layout.test}. Have you saved it?`)]);
}

function suggestCase(exercise: Coaching): string {
  const [example] = untestedExamples(exercise.problem, exercise.suite(agreedSuite(exercise)));
  if (example)
    return `This example has no test yet: ${describeClaim(exercise.problem, { args: example.args, answer: example.expected })}.`;
  return "Read the constraints again. What is the smallest input that they allow, and which values are the most extreme?";
}

async function onTestLine(exercise: Coaching, { command, text }: Utterance): Promise<void> {
  const { lesson } = exercise.state;
  const level = ownershipOf(lesson);

  if (command === "stuck" && level > 1 && !lesson.eased) {
    return respond(exercise, [
      { type: "eased" },
      note(`The test step is one level easier for this cycle. ${suggestCase(exercise)}`),
    ]);
  }
  if (command === "stuck" || command === "hint" || command === "reveal")
    return respond(exercise, [note(suggestCase(exercise))]);
  if (!command && isQuestion(text)) return answerQuestion(exercise, text);
  if (askAboutChanges(exercise) || (await sayIfBroken(exercise))) return;
  // A learner may write the whole test before their level asks for it.
  if (waitingTests(exercise).length > 0 || (command === "continue" && level === 3)) return reviewOwnTest(exercise);
  if (command === "done") return respond(exercise, [{ type: "done-requested" }]);
  if (command) return respond(exercise, [note("The next test comes first.")]);
  if (level === 3) return answerQuestion(exercise, text);
  if (await driverWrites(exercise, { proposal: text }, CONTRIBUTIONS[level])) return;
  respond(exercise, [
    note(
      "The Driver could not make a test of that. Give the exact input and the output that you expect, or write the test yourself and type `continue`.",
    ),
  ]);
}

/** What verification found becomes the next test, without a question. */
async function testChallenge(exercise: Coaching, { args, expected }: VerificationOf<"wrong">): Promise<void> {
  const { problem } = exercise;
  const request = { counterexample: describeClaim(problem, { args, answer: expected }), form: answerForm(problem) };
  if (await driverWrites(exercise, request, "none")) return;
  respond(exercise, [
    { type: "challenge-passed-on" },
    note(`Make the next test yourself, for ${describeCall(problem, args)}.`),
  ]);
}

async function testDueCase(exercise: Coaching, due: ExerciseEventOf<"case-due">): Promise<void> {
  const agreed = agreedSuite(exercise);
  const judged = await judgeDueCase(exercise, agreed, due);
  if ("type" in judged) return respond(exercise, [judged]);
  addToFile(exercise, agreed, judged.suite, judged.test);
  lockTest(exercise, judged.verdict, judged.suite, "none");
}

function promptFor(exercise: Coaching): string {
  const { problem, layout } = exercise;
  const { lesson, lessons, wait } = exercise.state;
  if (wait === "changed-tests") return CHANGED_TESTS_PROMPT;
  const level = ownershipOf(lesson);
  const [example] = problem.examples;
  return render("coach/next-test", {
    cycle: lesson.number,
    [`level${level}`]: true,
    name: problem.signature.name,
    sample: lesson.number === 1 && example && describeClaim(problem, { args: example.args, answer: example.expected }),
    file: layout.test,
    mayFinish: openCriteria(problem, exercise.suite(agreedSuite(exercise)), lessons.length).length === 0,
  }).trim();
}

/** The cycle's test, at the learner's level of ownership. */
export async function testStep(exercise: Coaching): Promise<void> {
  const { challenge, wait, faults } = exercise.state;
  if (faults.due) return testDueCase(exercise, faults.due);
  if (challenge) return testChallenge(exercise, challenge);
  const heard = await listen(exercise, promptFor(exercise));
  if (!heard) return;
  if (wait === "changed-tests" && heard.command === "keep") return keepChanges(exercise);
  if (wait === "changed-tests" && heard.command === "restore") return restoreTests(exercise);
  return onTestLine(exercise, heard);
}
