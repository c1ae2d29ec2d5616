// Where a session stands, and how it ended.
import { plural } from "../../api/basics.ts";
import {
  type AnyState,
  cycleNumber,
  isLearnerSession,
  type LearnerSession,
  type Prefix,
  type SessionStatus,
  type SessionSummary,
  solvedInPlainWords,
  timeSoFar,
  titleOf,
} from "../../api/reports.ts";
import { describeCriteria } from "./criteria.ts";
import { type Line, line } from "./line.ts";

export function spending(tokens: number, cost: number): string {
  return `${plural(tokens, "token")}, $${cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2)}`;
}

export function testCounts(state: AnyState): string {
  const { tests } = state;
  if (!tests) return "no tests yet";
  const { passed, failed, isIncomplete } = tests;
  if (isIncomplete && failed === 0) {
    if (passed > 0) return `${passed} passed, and others did not run`;
    // A project's own runner may fail without naming any test.
    return state.mode === "task" ? "the test run failed" : "the tests did not load or finish";
  }
  return passed + failed === 0 ? "no per-test results" : `${passed} passed, ${failed} failed`;
}

export function describeAbandoned(
  title: string,
  { keptOn, point, notes }: Omit<NonNullable<AnyState["abandoned"]>, "type">,
): Line {
  const kept = [
    keptOn && `Its commits are on ${keptOn}.`,
    point && `Its uncommitted files come back with: tdd-pair recover ${point}`,
  ];
  return line("plain", [`Abandoned ${title}.`, ...kept, ...notes].filter(Boolean).join("\n"));
}

export function hasClock(state: AnyState): boolean {
  return state.mode === "practice" || ("interview" in state && state.interview === true);
}

function clock(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function describeTurn(state: LearnerSession, role: string): string | undefined {
  if (role === "coach" || role === "screener")
    return state.stage === "wrap-up" ? "The Coach is writing your debrief…" : "The Coach is thinking…";
  if (role === "verifier") return "Preparing the checks for your solution…";
  if (role !== "driver" || state.mode !== "coach") return undefined;
  const isReading = !state.interview && state.handedIn.some((test) => !state.reviewed.includes(test));
  return isReading ? "The Driver is reading your tests…" : "The Driver is writing the test…";
}

/** What a learner is waiting for. */
function describeWork(state: LearnerSession): string {
  const { running, prepared, gaveUp, workedSolution, stage, mode } = state;
  if (gaveUp && workedSolution === undefined) return "Preparing the worked solution…";
  const turn = running && describeTurn(state, running.role);
  if (turn) return turn;
  if (!prepared) return "Preparing the problem…";
  if (stage === "wrap-up") return "Wrapping up…";
  return stage === "done" || mode === "practice" ? "Checking your solution…" : "Checking your work…";
}

/** Practice has no cycles. */
export function isInCycle({ mode, stage }: LearnerSession): boolean {
  return mode === "coach" && stage !== "done" && stage !== "wrap-up";
}

function learnerStatus(state: LearnerSession, isLive: boolean, isBusy: boolean): string {
  const { mode, usage, tests, activeMs } = state;
  const name = mode === "practice" ? "Practice" : hasClock(state) ? "Interview" : "Coaching";
  const time = clock(isLive && state.status === "running" ? timeSoFar(state) : activeMs);
  // What a learner waits for comes first, as a narrow terminal cuts the line short.
  return [
    isBusy && state.status === "running" && describeWork(state),
    hasClock(state) ? `${name} ${time}` : name,
    isInCycle(state) && `cycle ${cycleNumber(state)}`,
    // A check may run only some of the tests, and its counts would contradict those that the learner has seen.
    !isBusy && tests && testCounts(state),
    usage.requests > 0 && spending(usage.tokens, usage.cost),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Where the session stands, in one line.
 * `isLive`: it is running now, and so is its clock. `isBusy`: its learner is waiting for it.
 */
export function statusLine(state: AnyState, isLive = false, isBusy = isLive && state.running !== undefined): string {
  if (isLearnerSession(state)) return learnerStatus(state, isLive, isBusy);
  const { stage, running, blocked, usage, prepared } = state;
  const open = stage !== "done" && stage !== "wrap-up";
  return [
    `cycle ${open ? cycleNumber(state) : state.cycles.length}`,
    prepared ? stage.toUpperCase() : "SET-UP",
    running ? titleOf(running.role) : "orchestrator",
    testCounts(state),
    `${blocked} blocked`,
    spending(usage.tokens, usage.cost),
  ].join(" · ");
}

function howToGoOn({ question }: SessionSummary, resumeCommand: string): Line {
  return line("plain", question ? `To answer: ${resumeCommand} --say "your answer"` : `To go on: ${resumeCommand}`);
}

function describeSolved({ verification, depth }: SessionSummary, isLearners: boolean): string {
  if (!isLearners) return `Solved, ${verification}`;
  const { verdict, why } = solvedInPlainWords(depth);
  return `${verdict}. ${why}`;
}

function describeStanding({ state, summary, running }: SessionStatus, prefix: Prefix): string {
  if (summary.status === "solved") return describeSolved(summary, isLearnerSession(state));
  if (summary.closed && isLearnerSession(state))
    return `You gave up, so this session is over.\nTo try again: ${prefix}tdd-pair review ${state.problem.slug}`;
  if (running) return "Running.";
  if (summary.paused) return "Paused.";
  return `Stopped: ${summary.reason ?? "its process ended before it was done."}`;
}

/** What `status` says of a session. */
export function describeStatus(status: SessionStatus | undefined, resumeCommand: string, prefix: Prefix = ""): Line[] {
  if (!status) return [line("plain", "This workspace has no session.")];
  const { state, summary, running, isInBatch } = status;
  const { title, dir, branch } = summary;
  // A batch deletes a problem's branch once it has merged it.
  const place = isInBatch && summary.status === "solved" ? dir : `${dir} on ${branch}`;
  return [
    line("plain", state.mode === "task" ? `${title}, on ${branch}` : `${title}: ${place}`),
    line("quiet", statusLine(state, running)),
    line("plain", describeStanding(status, prefix)),
    ...describeCriteria(summary),
    ...((summary.question || (summary.paused && !running)) && !isInBatch ? [howToGoOn(summary, resumeCommand)] : []),
    ...(state.abandoned ? [describeAbandoned(title, { ...state.abandoned, notes: [] })] : []),
    ...(isInBatch
      ? [line("quiet", `It is part of a batch. ${prefix}tdd-pair report <problem> shows any of the batch's sessions.`)]
      : []),
  ];
}

function describeFigures(summary: SessionSummary, isLearners: boolean): Line[] {
  const { cycles, blockedWrites, requests, tokens, costUsd } = summary;
  const cost = `${plural(requests, "request")}, ${spending(tokens, costUsd)}`;
  if (isLearners) return requests > 0 ? [line("quiet", `Model use: ${cost}`)] : [];
  const counts = `${plural(cycles.red, "red-green cycle")}, ${cycles.confirming} confirming, ${cycles.other ? `${cycles.other} other, ` : ""}${plural(blockedWrites, "blocked write")}`;
  return [line("quiet", `${counts}; ${cost}`)];
}

export function describeSummary(summary: SessionSummary, resumeCommand: string, isLearners = false): Line[] {
  const figures = describeFigures(summary, isLearners);
  if (summary.status === "stopped") {
    if (summary.closed) return [line("plain", summary.reason ?? ""), ...figures];
    const standing = summary.paused
      ? line("plain", "The session is paused.")
      : line("bad", `Stopped: ${summary.reason}`);
    return [standing, ...describeCriteria(summary), ...figures, howToGoOn(summary, resumeCommand)];
  }
  const verdict = line(summary.verified || summary.criteria ? "good" : "warning", describeSolved(summary, isLearners));
  return [
    verdict,
    ...describeCriteria(summary),
    ...figures,
    line(
      "plain",
      `${isLearners ? "Your work" : summary.criteria ? "The work" : summary.dir} is committed on ${summary.branch}`,
    ),
    ...(summary.pullRequest ? [line("plain", `Pull request: ${summary.pullRequest}`)] : []),
    ...(summary.notes ?? []).map((note) => line("warning", note)),
  ];
}
