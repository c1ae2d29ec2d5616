// Where a session stands, and how it ended.
import { plural } from "../../api/basics.ts";
import { type AnyState, cycleNumber, type SessionStatus, type SessionSummary, titleOf } from "../../api/reports.ts";
import { describeCriteria } from "./criteria.ts";
import { type Line, line } from "./line.ts";

export function spending(tokens: number, cost: number): string {
  return `${plural(tokens, "token")}, $${cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2)}`;
}

export function testCounts({ tests }: AnyState): string {
  if (!tests) return "no tests yet";
  const { passed, failed, isIncomplete } = tests;
  if (isIncomplete && failed === 0)
    return passed > 0 ? `${passed} passed, and others did not run` : "the tests fail, with no count";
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

/** Where the session stands, in one line. */
export function statusLine(state: AnyState): string {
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

/** What `status` says of a session. */
export function describeStatus(status: SessionStatus | undefined, resumeCommand: string): Line[] {
  if (!status) return [line("plain", "This workspace has no session.")];
  const { state, summary, running, isInBatch } = status;
  const { title, dir, branch } = summary;
  const stopped = `Stopped: ${summary.reason ?? "its process ended before it was done."}`;
  // A batch deletes a problem's branch once it has merged it.
  const place = isInBatch && summary.status === "solved" ? dir : `${dir} on ${branch}`;
  return [
    line("plain", state.mode === "task" ? `${title}, on ${branch}` : `${title}: ${place}`),
    line("quiet", statusLine(state)),
    line("plain", summary.status === "solved" ? `Solved, ${summary.verification}` : running ? "Running." : stopped),
    ...describeCriteria(summary),
    ...(summary.question && !isInBatch ? [howToGoOn(summary, resumeCommand)] : []),
    ...(state.abandoned ? [describeAbandoned(title, { ...state.abandoned, notes: [] })] : []),
    ...(isInBatch
      ? [line("quiet", "It is part of a batch. tdd-pair report <problem> shows any of the batch's sessions.")]
      : []),
  ];
}

export function describeSummary(summary: SessionSummary, resumeCommand: string): Line[] {
  const { cycles, blockedWrites, requests, tokens, costUsd } = summary;
  const counts = `${plural(cycles.red, "red-green cycle")}, ${cycles.confirming} confirming, ${cycles.other ? `${cycles.other} other, ` : ""}${plural(blockedWrites, "blocked write")}`;
  const figures = line("quiet", `${counts}; ${plural(requests, "request")}, ${spending(tokens, costUsd)}`);
  if (summary.status === "stopped") {
    if (summary.closed) return [line("plain", summary.reason ?? ""), figures];
    const standing = summary.paused
      ? line("plain", "The session is paused.")
      : line("bad", `Stopped: ${summary.reason}`);
    return [standing, ...describeCriteria(summary), figures, howToGoOn(summary, resumeCommand)];
  }
  const verdict = line(summary.verified || summary.criteria ? "good" : "warning", `Solved, ${summary.verification}`);
  return [
    verdict,
    ...describeCriteria(summary),
    figures,
    line("plain", `${summary.criteria ? "The work" : summary.dir} is committed on ${summary.branch}`),
    ...(summary.pullRequest ? [line("plain", `Pull request: ${summary.pullRequest}`)] : []),
    ...(summary.notes ?? []).map((note) => line("warning", note)),
  ];
}
