// What a session came to, why, and what to do now.
import { duration } from "../../../enforcer/text.ts";
import { countCycles } from "../../engine/summary.ts";
import { depthOf, describeVerification } from "../../exercise/session/state.ts";
import type { Decision } from "../../modes/coach/events.ts";
import type { AnyJournal, AnyState } from "../../modes/registry.ts";
import { taskVerdict } from "../../modes/task/summary.ts";
import { isLearnerSession } from "../progress/learner-modes.ts";
import { solvedInPlainWords } from "../wording.ts";
import { htmlOf } from "./markdown.ts";
import { TERMS, type Term } from "./terms.ts";

type Tone = "good" | "warning" | "bad" | "plain";

export interface Outcome {
  tone: Tone;
  verdict: string;
  /** What kind of verdict it is. */
  about: string;
  /** Both HTML. */
  reason?: string;
  advice?: string;
  /** Plain sentences on how far the work got. */
  standing: string[];
  steps: { text: string; command?: string }[];
}

export interface Figure extends Term {
  value: string | number;
}

const DECISION_TONES: Record<Decision, Tone> = {
  "Strong Hire": "good",
  Hire: "good",
  "Lean Hire": "good",
  "Lean No Hire": "warning",
  "No Hire": "bad",
};

function statusOf(state: AnyState): { tone: Tone; verdict: string; why: string } {
  if (state.abandoned)
    return { tone: "plain", verdict: "Abandoned", why: "The session was ended before it was finished." };
  if (state.closed) return { tone: "warning", verdict: "Not solved", why: state.closed.reason };
  if (state.status !== "solved")
    return {
      tone: "plain",
      verdict: "Not finished",
      why: state.stop?.reason ?? "The session is running, or was cut short.",
    };
  if (state.mode === "task") return { tone: "good", verdict: "Finished", why: `${taskVerdict(state).verification}.` };
  const depth = depthOf(state);
  const plain = solvedInPlainWords(depth);
  if (depth) return { ...plain, tone: "good" };
  const why = isLearnerSession(state) ? plain.why : `The code passes its tests, but is ${describeVerification(state)}.`;
  return { ...plain, tone: "warning", why };
}

function stepsOf(state: AnyState): Outcome["steps"] {
  const { solved, abandoned, closed, openQuestion, start } = state;
  if (!solved && !abandoned && !closed) {
    const question =
      openQuestion && !isLearnerSession(state) ? [{ text: `Answer this when you resume: ${openQuestion}` }] : [];
    return [...question, { text: "Go on where the session stopped:", command: "tdd-pair resume" }];
  }
  if (isLearnerSession(state)) return [{ text: "Get your next problem or review:", command: "tdd-pair next" }];
  if (!solved) return abandoned?.keptOn ? [{ text: `The work so far is on the branch ${abandoned.keptOn}.` }] : [];
  const review = solved.pullRequest
    ? `the pull request ${solved.pullRequest}`
    : `the work on the branch ${start.branch}`;
  return [...(solved.notes ?? []).map((text) => ({ text })), { text: `Review ${review}.` }];
}

export function outcomeOf(state: AnyState): Outcome {
  const { tone, verdict, why } = statusOf(state);
  const { decision, reason, nextSteps } = (state.mode === "coach" && state.debrief) || {};
  const hasCounts = state.mode === "solve" && state.status === "solved" && depthOf(state);
  const counts = hasCounts ? [`It is ${describeVerification(state)}.`] : [];
  const rest = { reason: reason && htmlOf(reason), advice: nextSteps && htmlOf(nextSteps), steps: stepsOf(state) };
  if (!decision) return { ...rest, tone, verdict, about: "Result", standing: [why, ...counts] };
  const about = "Verdict, as if this were a job interview";
  return { ...rest, tone: DECISION_TONES[decision], verdict: decision, about, standing: [`${verdict}. ${why}`] };
}

export function figuresOf({ state, entries }: AnyJournal): Figure[] {
  const count = (type: string): number => entries.filter((entry) => entry.type === type).length;
  const { red, confirming } = countCycles(state);
  const cycles = [
    { name: "Red-green cycles", value: red, meaning: "A new test failed, then code made it pass." },
    { name: "Confirming cycles", value: confirming, meaning: "A new test passed at once." },
  ];
  if (!isLearnerSession(state)) {
    return [
      ...cycles,
      { ...TERMS.rejection, name: "Rejections", value: count("rejected") },
      { ...TERMS.blocked, name: "Blocked writes", value: state.blocked },
    ];
  }
  return [
    ...(state.mode === "coach"
      ? cycles
      : [{ name: "Attempts", value: count("attempt"), meaning: "The times that you handed in code." }]),
    { name: "Hints", value: count("hint"), meaning: "From level 1, a question, to level 3, pseudocode." },
    { name: "Time", value: duration(state.activeMs), meaning: "Pauses do not count." },
  ];
}
