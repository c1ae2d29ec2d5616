import { basename } from "node:path";
import { doneRefusal } from "../../engine/rejection.ts";
import { note } from "../../exercise/learner/events.ts";
import { doneVerdict } from "../../exercise/session/done-gate.ts";
import { checkpointStep } from "./checkpoint.ts";
import { allowance, coachWords } from "./consult.ts";
import { leavesUnanswered, listen } from "./conversation.ts";
import type { Recorded } from "./events.ts";
import { type Coaching, removeOurTodos } from "./files.ts";
import { asksForHelp, helpWithQuestion } from "./hints.ts";
import { checkpointIsOver, checkpointResult, ownershipOf } from "./ladders.ts";
import { CLOSING_QUESTION, HOW_TO_ANSWER } from "./questions.ts";
import { coachSays, respond } from "./respond.ts";
import { type CoachState, verdictsOn } from "./state.ts";
import { askAboutChanges, remindOfWaiting } from "./test-changes.ts";
import { todoLines } from "./todos.ts";
import { COACH_WORDING, type CoachFinding } from "./wording.ts";

const EXPLANATION_TRIES = 2;
const FOLLOW_UPS = 2;

function hasExplained({ judged }: CoachState): boolean {
  const answers = judged.filter((answer) => answer.type === "explained");
  return (
    answers.length >= EXPLANATION_TRIES || answers.some(({ verdict }) => verdict === "right" || verdict === "unjudged")
  );
}

/** The closing question, or an interview's follow-up. */
async function answerStep(exercise: Coaching, followUp: string | undefined): Promise<void> {
  const { state } = exercise;
  const question = followUp ?? CLOSING_QUESTION;
  const teaches = followUp !== undefined || verdictsOn(state, "explained").length === EXPLANATION_TRIES - 1;
  const label = followUp ? `Follow-up ${verdictsOn(state, "followed-up").length + 1} of ${FOLLOW_UPS}: ` : "";
  const text = `${label}${question}\n${HOW_TO_ANSWER}`;
  const heard = await listen(exercise, { text, expects: followUp ? "follow-up" : "explanation", teaches });
  if (!heard) return;
  const judged = { type: followUp ? "followed-up" : "explained", question, answer: heard.text } as const;
  if (heard.answer) {
    const { verdict = "unjudged", words } = heard.answer;
    return respond(exercise, [{ ...judged, verdict }, ...coachSays(words)]);
  }
  if (leavesUnanswered(exercise, heard)) {
    const words = await coachWords(exercise, "unanswered", { question }, allowance(exercise, 2));
    return respond(exercise, [{ ...judged, verdict: "unjudged", passed: true }, ...coachSays(words)]);
  }
  if (asksForHelp(heard) && (await helpWithQuestion(exercise, heard, question))) return;
  const advice = "Say what you can, even if it is a guess. Or type `skip`, and the debrief counts it as unanswered.";
  respond(exercise, [
    note(`${asksForHelp(heard) ? "There are no more hints for it." : "Only this question is left."} ${advice}`),
  ]);
}

function refuse(owner: "driver" | "navigator", ...findings: CoachFinding[]): Recorded {
  return doneRefusal(owner, findings, "learner", COACH_WORDING);
}

/** The first time that the code is too slow, the learner gets a test that shows it. */
function withSlowTest({ state }: Coaching, events: Recorded[]): Recorded[] {
  const result = events.find((event) => event.type === "verification")?.result;
  if (result?.status !== "slow" || !result.case || state.wasSlow) return events;
  const refusal = refuse("driver", { code: "slow-test", data: { detail: result.detail } });
  const due = { type: "case-due", case: result.case } as const;
  return events.flatMap((event) => (event.type === "done-refused" ? [refusal, due] : event));
}

/** What coach mode asks of the files beyond a right solution. That the learner wrote all the code holds by construction. */
function coachRefusal({ state, language, layout }: Coaching, code: string): Recorded | undefined {
  const wasAsked = !state.interview && ownershipOf({ number: state.aheadFrom ?? Infinity, eased: false }) > 1;
  if (wasAsked && !state.lessons.some(({ level = 1 }) => level >= 2))
    return refuse("driver", { code: "own-test-needed", data: {} });
  const lines = todoLines(language, code);
  if (lines.length === 0) return undefined;
  return refuse("navigator", { code: "todos-left", data: { path: basename(layout.implementation), lines } });
}

/** The next closing question, if one is left. Where the Coach gives no follow-up that may be shown, there is none. */
async function nextQuestion(exercise: Coaching): Promise<Recorded | undefined> {
  const { state } = exercise;
  const latest = state.lessons.map(checkpointResult).findLast((result) => result !== "SKIP");
  if (latest !== "PASS" && !checkpointIsOver(state.lesson)) return { type: "closing", question: "checkpoint" };
  if (!hasExplained(state)) return { type: "closing", question: "explanation" };
  if (!state.interview || verdictsOn(state, "followed-up").length >= FOLLOW_UPS) return undefined;
  const text = await coachWords(exercise, "ask-follow-up", {}, allowance(exercise, 2));
  return text ? { type: "closing", question: "follow-up", text } : undefined;
}

/** The completion check, with the closing questions. It runs again after the last, as the code may have changed meanwhile. */
export async function closingStep(exercise: Coaching): Promise<void> {
  const { closing, aheadFrom, oracle, isClosing } = exercise.state;
  const isAhead = aheadFrom !== undefined;
  if (closing) return closing.question === "checkpoint" ? checkpointStep(exercise) : answerStep(exercise, closing.text);
  const next = isClosing && (await nextQuestion(exercise));
  if (next) return respond(exercise, [next]);
  if (askAboutChanges(exercise, [refuse("driver", { code: "tests-changed", data: {} })])) return;
  const waiting = remindOfWaiting(exercise);
  if (waiting.length > 0) return respond(exercise, [refuse("driver", ...waiting)]);
  if (isAhead && exercise.suite().tests.length === 0)
    return respond(exercise, [refuse("driver", { code: "one-test-needed", data: {} })]);
  const code = removeOurTodos(exercise);
  // Verification stands in for the tests that a learner who is ahead has not written.
  const events = withSlowTest(exercise, await doneVerdict(exercise, isAhead && oracle.source !== undefined));
  if (!events.some(({ type }) => type === "done")) return respond(exercise, events);
  const checks = events.filter(({ type }) => type !== "done");
  const refusal = coachRefusal(exercise, code);
  if (refusal) return respond(exercise, [...checks, refusal]);
  const question = isClosing ? undefined : await nextQuestion(exercise);
  if (!question) return exercise.session.journal.record(...events);
  const isVerified = checks.some((event) => event.type === "verification" && event.result.status === "passed");
  const passed = note(
    `Your code passes the tests${isVerified ? " and verification" : ""}. Now for the closing questions.`,
  );
  respond(exercise, [...checks, passed, question]);
}
