// The tests that are written for the learner: from their case, and from what verification found.
import type { Finding } from "../../../enforcer/gates/finding.ts";
import { ownName } from "../../../enforcer/runners/summary.ts";
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import { render } from "../../../templates/render.ts";
import { rejection, unusable } from "../../engine/rejection.ts";
import { takeTurn } from "../../engine/turn.ts";
import { describeCall } from "../../exercise/judge/describe.ts";
import { answerForm, testGuide } from "../../exercise/judge/guide.ts";
import type { VerificationOf } from "../../exercise/judge/verification.ts";
import { note } from "../../exercise/learner/events.ts";
import { judgeDueCase } from "../../exercise/session/case-test.ts";
import type { ExerciseEventOf } from "../../exercise/session/events.ts";
import { describeClaim } from "../../exercise/session/examples.ts";
import { judgeNewTest, sent } from "../../exercise/session/gates.ts";
import { coachBriefing, conversationOf } from "./consult.ts";
import type { Heard } from "./conversation.ts";
import { CONTRIBUTIONS, type Contribution, type Recorded } from "./events.ts";
import { agreedSuite, type Coaching } from "./files.ts";
import { ownershipOf } from "./ladders.ts";
import { addToFile, lockTest } from "./lock-test.ts";
import { respond, tell } from "./respond.ts";
import { doubtCase } from "./test-changes.ts";
import { COACH_WORDING } from "./wording.ts";

const DRIVER_ATTEMPTS = 3;
const LINES_FOR_DRIVER = 6;

function remarksOn({ state, problem, language }: Coaching, contribution: Contribution): Recorded[] {
  if (state.interview || contribution !== CONTRIBUTIONS[1] || ownershipOf(state.lesson) === 1) return [];
  return [
    note(
      `That is a case with no assertion, so this test counts as L1. L2 is a line such as ${language.terms.assertion(problem.signature)}.`,
    ),
  ];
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
      ? [tell(exercise, [{ code: "case-repeated", data: { name: ownName(twin.name) } }])]
      : await doubtCase(exercise, test);
    if (doubt) return void respond(exercise, doubt);
  }
  const verdict = await judgeNewTest(exercise, agreed, draft);
  if (verdict.kind === "refused")
    return [...verdict.findings, ...(test ? [test, ...more] : []).map((one) => sent(exercise, one))];
  if (verdict.kind !== "test" || !test) return [unusable("You added no test.")];
  const suite = addToFile(exercise, agreed, draft, test.source);
  lockTest(exercise, verdict, suite, { contribution }, remarksOn(exercise, contribution));
  return undefined;
}

/** Whether the Driver could be given its turn, and gave a test or something to tell the learner. */
async function driverWrites(exercise: Coaching, request: object, contribution: Contribution): Promise<boolean> {
  const { journal, settings } = exercise.session;
  const { language, scaffold, problem } = exercise;
  const helpers = language.terms.guide && language.helpersIn(scaffold.test).join("; ");
  const values = { proposal: false, counterexample: false, guide: testGuide(problem), helpers, ...request };
  const instruction = render("coach/driver", values).trim();
  while ((journal.state.rejections.driver?.length ?? 0) < Math.min(DRIVER_ATTEMPTS, settings.limits.retries + 1)) {
    const findings = await driverAttempt(exercise, instruction, contribution);
    if (!findings) return true;
    journal.record(rejection("driver", findings, COACH_WORDING));
  }
  return false;
}

/** The learner owns the test as far as they wrote it, whatever the cycle asked for. */
export async function testProposal(exercise: Coaching, { text, answer }: Heard): Promise<void> {
  const request = { proposal: text, conversation: conversationOf(exercise, LINES_FOR_DRIVER).slice(0, -1) };
  if (await driverWrites(exercise, request, CONTRIBUTIONS[answer?.intent === "assertion" ? 2 : 1])) return;
  respond(exercise, [
    note(
      "The Driver could not make a test of that. Give the exact input and the output that you expect, or write the test yourself and type `continue`.",
    ),
  ]);
}

/** What verification found becomes the next test, without a question. */
export async function testChallenge(exercise: Coaching, { args, expected }: VerificationOf<"wrong">): Promise<void> {
  const { problem } = exercise;
  const request = { counterexample: describeClaim(problem, { args, answer: expected }), form: answerForm(problem) };
  if (await driverWrites(exercise, request, "none")) return;
  respond(exercise, [
    { type: "challenge-passed-on" },
    note(`Make the next test yourself, for ${describeCall(problem, args)}.`),
  ]);
}

export async function testDueCase(exercise: Coaching, due: ExerciseEventOf<"case-due">): Promise<void> {
  const agreed = agreedSuite(exercise);
  const judged = await judgeDueCase(exercise, agreed, due);
  if ("type" in judged) return respond(exercise, [judged]);
  addToFile(exercise, agreed, judged.suite, judged.test);
  lockTest(exercise, judged.verdict, judged.suite, { contribution: "none" });
}
