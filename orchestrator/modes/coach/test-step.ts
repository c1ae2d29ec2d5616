import { describeRun, isGreen } from "../../../enforcer/runners/summary.ts";
import { appendTest } from "../../../languages/typescript/fenced-files.ts";
import { render } from "../../../templates/render.ts";
import type { SessionEvent } from "../../engine/events.ts";
import type { RedVerdict } from "../../engine/session.ts";
import { takeTurn } from "../../engine/turn.ts";
import { describeCall } from "../../exercise/judge/describe.ts";
import { answerForm } from "../../exercise/judge/guide.ts";
import { addedTests } from "../../exercise/session/checks.ts";
import { describeClaim, openCriteria, untestedExamples } from "../../exercise/session/examples.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { judgeNewTest } from "../../exercise/session/gates.ts";
import { coachSetting } from "./consult.ts";
import { answerQuestion, listen, note, respond, stateOf } from "./conversation.ts";
import type { Contribution } from "./events.ts";
import { agreedSuite, amend, readNow } from "./files.ts";
import { CONTRIBUTIONS, ownershipOf } from "./ladders.ts";
import { askAboutChanges, CHANGED_TESTS_PROMPT, doubtCase, keepChanges, restoreTests } from "./test-changes.ts";
import { isQuestion, type Utterance } from "./utterance.ts";

const DRIVER_ATTEMPTS = 3;
/** The first cycle in which the learner writes a whole test. Before it, the session ends only when they say so. */
const FIRST_L3_CYCLE = 5;

async function lockTest(
  bench: Workbench,
  verdict: Extract<RedVerdict, { kind: "test" }>,
  suite: string,
  contribution: Contribution,
): Promise<void> {
  const { confirming, test, required, run } = verdict;
  const { lesson } = stateOf(bench);
  const parsed = await bench.suite(suite);
  const complete = lesson.number >= FIRST_L3_CYCLE && openCriteria(bench.problem, parsed, lesson.number).length === 0;
  const source = parsed.tests.findLast(({ name }) => test.name.endsWith(name))?.source;
  const evidence = describeRun(run);
  const written = contribution !== CONTRIBUTIONS[3] && note(`The Driver added to ${test.file}:\n  ${source};`);
  respond(bench, [
    ...(written ? [written] : []),
    { type: "suite-agreed", suite },
    { type: "test-owned", level: ownershipOf(lesson), contribution },
    { type: "red", confirming, test, required, evidence, handoff: "", next: complete ? "done" : "red" },
    ...(confirming ? [note("Your code already passes it.")] : []),
  ]);
}

/** The Driver's test is judged as a draft, and only then added to whatever the file holds by that time. */
async function driverAttempt(
  bench: Workbench,
  instruction: string,
  contribution: Contribution,
): Promise<string | undefined> {
  const { session, layout } = bench;
  const agreed = agreedSuite(bench);
  const { drafts } = await takeTurn(session, coachSetting(bench), { role: "driver", instruction });
  const draft = drafts[layout.test] ?? agreed;
  const before = await bench.suite(agreed);
  const [test, ...more] = addedTests(before, await bench.suite(draft));
  if (test && more.length === 0 && contribution !== "none") {
    const twin = before.tests.find(({ body }) => body === test.body);
    const doubt = twin
      ? [note(`The test "${twin.name}" already covers that. What else could go wrong?`)]
      : await doubtCase(bench, test);
    if (doubt) return void respond(bench, doubt);
  }
  const verdict = await judgeNewTest(bench, agreed, draft);
  if (verdict.kind !== "test" || !test) return verdict.kind === "fault" ? verdict.fault : "You added no test.";
  amend(bench, "test", (current) => {
    if (current === agreed) return draft;
    return current.includes(test.source.split("\n")[0] as string) ? current : appendTest(current, test.source);
  });
  await lockTest(bench, verdict, draft, contribution);
  return undefined;
}

/** Whether the Driver could be given its turn, and gave a test or something to tell the learner. */
async function driverWrites(bench: Workbench, request: object, contribution: Contribution): Promise<boolean> {
  const { journal, settings } = bench.session;
  const instruction = render("coach/driver", {
    proposal: false,
    counterexample: false,
    slow: false,
    ...request,
  }).trim();
  while ((journal.state.rejections.driver?.length ?? 0) < Math.min(DRIVER_ATTEMPTS, settings.limits.retries + 1)) {
    const fault = await driverAttempt(bench, instruction, contribution);
    if (!fault) return true;
    journal.record({ type: "rejected", role: "driver", fault });
  }
  return false;
}

/** The learner may have gone on editing after green, and a new test can only be judged beside passing ones. */
async function sayIfBroken(bench: Workbench): Promise<boolean> {
  const { lessons, greenCode } = stateOf(bench);
  if (lessons.length === 0 || readNow(bench, "implementation") === greenCode) return false;
  const run = await bench.runTests(agreedSuite(bench));
  if (isGreen(run)) return false;
  respond(bench, [
    note(
      `Your code no longer passes the earlier tests. Mend ${bench.layout.implementation} first.\n${describeRun(run)}`,
    ),
  ]);
  return true;
}

/** A test that the learner wrote is reviewed and never rewritten, so it keeps its meaning. */
async function reviewOwnTest(bench: Workbench): Promise<void> {
  const [agreed, current] = [agreedSuite(bench), readNow(bench, "test")];
  const [test] = addedTests(await bench.suite(agreed), await bench.suite(current));
  const doubt = test && (await doubtCase(bench, test));
  if (doubt) return respond(bench, doubt);
  const verdict = await judgeNewTest(bench, agreed, current);
  if (verdict.kind === "test") return lockTest(bench, verdict, current, CONTRIBUTIONS[3]);
  const fault = verdict.kind === "fault" ? verdict.fault.split("\n\nYou sent:")[0] : undefined;
  respond(bench, [note(fault ?? `There is no new test in ${bench.layout.test}. Have you saved it?`)]);
}

async function suggestCase(bench: Workbench): Promise<string> {
  const [example] = untestedExamples(bench.problem, await bench.suite(agreedSuite(bench)));
  if (example)
    return `This example has no test yet: ${describeClaim(bench.problem, { args: example.args, answer: example.expected })}.`;
  return "Read the constraints again. What is the smallest input that they allow, and which values are the most extreme?";
}

async function onTestLine(bench: Workbench, { command, text }: Utterance): Promise<void> {
  const { lesson } = stateOf(bench);
  const level = ownershipOf(lesson);
  const ownTest = async (): Promise<boolean> =>
    addedTests(await bench.suite(agreedSuite(bench)), await bench.suite()).length > 0;
  if (command === "stuck" && level > 1 && !lesson.eased) {
    return respond(bench, [
      { type: "eased" },
      note(`One level down, for this cycle only. ${await suggestCase(bench)}`),
    ]);
  }
  if (command === "stuck" || command === "hint" || command === "reveal")
    return respond(bench, [note(await suggestCase(bench))]);
  if (!command && isQuestion(text)) return answerQuestion(bench, text);
  if ((await askAboutChanges(bench)) || (await sayIfBroken(bench))) return;
  // A learner who writes the test before the ladder asks for it is not held back.
  if ((await ownTest()) || (command === "continue" && level === 3)) return reviewOwnTest(bench);
  if (command === "done") return respond(bench, [{ type: "done-requested" }]);
  if (command) return respond(bench, [note("The next test comes first.")]);
  if (level === 3) return answerQuestion(bench, text);
  if (await driverWrites(bench, { proposal: text }, CONTRIBUTIONS[level])) return;
  respond(bench, [
    note(
      "The Driver could not make a test of that. Give the exact input and the output that you expect, or write the test yourself and type `continue`.",
    ),
  ]);
}

/** What verification found becomes the next test, without a question. */
async function testChallenge(bench: Workbench): Promise<void> {
  const { problem, session } = bench;
  const { challenge } = stateOf(bench);
  const request =
    challenge?.status === "wrong"
      ? {
          counterexample: describeClaim(problem, { args: challenge.args, answer: challenge.expected }),
          form: answerForm(problem),
        }
      : { slow: session.settings.limits.largestInputSeconds * 1000 };
  const events: SessionEvent[] = [{ type: "challenge-passed-on" }];
  if (challenge?.status === "wrong")
    events.push(note(`Make the next test yourself, for ${describeCall(problem, challenge.args)}.`));
  if (!(await driverWrites(bench, request, "none"))) respond(bench, events);
}

async function promptFor(bench: Workbench): Promise<string> {
  const { problem, layout } = bench;
  const { lesson, lessons, wait } = stateOf(bench);
  if (wait === "changed-tests") return CHANGED_TESTS_PROMPT;
  const level = ownershipOf(lesson);
  const [example] = problem.examples;
  return render("coach/next-test", {
    cycle: lesson.number,
    [`level${level}`]: true,
    name: problem.signature.name,
    sample: lesson.number === 1 && example && describeClaim(problem, { args: example.args, answer: example.expected }),
    file: layout.test,
    mayFinish: openCriteria(problem, await bench.suite(agreedSuite(bench)), lessons.length).length === 0,
  }).trim();
}

/** The cycle's test, at the learner's level of ownership. */
export async function testStep(bench: Workbench): Promise<void> {
  const { challenge, wait } = stateOf(bench);
  if (challenge) return testChallenge(bench);
  const heard = await listen(bench, await promptFor(bench));
  if (!heard) return;
  if (wait === "changed-tests" && heard.command === "keep") return keepChanges(bench);
  if (wait === "changed-tests" && heard.command === "restore") return restoreTests(bench);
  return onTestLine(bench, heard);
}
