import { listed, plural } from "../../api/basics.ts";
import {
  type AnyEntry,
  type AnyState,
  currentCriterion,
  cycleNumber,
  describeGrowth,
  describeMutation,
  ownName,
  type SessionStatus,
  type SessionSummary,
  titleOf,
} from "../../api/reports.ts";
import { gist, type Line, line } from "./line.ts";

function spending(tokens: number, cost: number): string {
  return `${plural(tokens, "token")}, $${cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2)}`;
}

function testCounts({ tests }: AnyState): string {
  if (!tests) return "no tests yet";
  const { passed, failed, isIncomplete } = tests;
  if (isIncomplete && failed === 0)
    return passed > 0 ? `${passed} passed, and others did not run` : "the tests fail, with no count";
  return passed + failed === 0 ? "no per-test results" : `${passed} passed, ${failed} failed`;
}

/** A rename may touch every test of a file. */
function byFile(tests: string[]): string[] {
  return [...Map.groupBy(tests, (id) => id.split(" > ")[0])].map(([file, ids]) =>
    ids[0] === file ? `${file}` : `${file}: ${listed(ids.map(ownName))}`,
  );
}

function tagged(kind: string, criterion: string): string {
  return `${kind === "add" ? "" : `[${kind}] `}${gist(criterion)}`;
}

function flakyNote(tests: string[]): string {
  return `Flaky, since it failed and then passed on the same code: ${listed(tests)}`;
}

function surveyNotes({
  olderFailures = [],
  weakerGate,
}: Pick<SessionSummary, "olderFailures" | "weakerGate">): string[] {
  const older = olderFailures.length > 0 && `Failing before the task, and not counted: ${listed(olderFailures)}`;
  return [older, weakerGate].flatMap((note) => note || []);
}

/** A task's criteria, each with its commits and tests, and what else its reader should know. */
function describeCriteria(summary: SessionSummary): Line[] {
  const { fixes = [], changedTests = [], flakyTests = [], dismissedFindings = [], review } = summary;
  const criteria = (summary.criteria ?? []).map(({ step, kind, criterion, met, tests, commits, confirming }) => {
    const ids = commits.map((commit) => commit.slice(0, 7));
    const proof = [
      ...ids,
      listed(tests),
      met && ids.length === 0 && "needed no commit of its own",
      confirming && "(passed at once)",
      !met && (ids.length > 0 ? "(not finished)" : "not built yet"),
    ];
    return line(
      met ? "plain" : "quiet",
      `Step ${step}: ${tagged(kind, criterion)}\n  ${proof.filter(Boolean).join(" ")}`,
    );
  });
  const notes = [
    changedTests.length > 0 && `Earlier tests that were changed or deleted:\n  ${byFile(changedTests).join("\n  ")}`,
    ...dismissedFindings.map((finding) => `The pair withdrew the Reviewer's test ${finding}`),
    flakyTests.length > 0 && flakyNote(flakyTests),
    ...surveyNotes(summary),
  ];
  return [
    ...criteria,
    ...fixes.map(({ commit, tests }) => line("plain", `Found in review:\n  ${commit.slice(0, 7)} ${listed(tests)}`)),
    ...(review ? [line("plain", `Reviewer: ${review}`)] : []),
    ...notes.flatMap((note) => (note ? [line("warning", note)] : [])),
  ];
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

/** What passes between the roles may hold the solution, so a learner sees none of it. */
const HIDDEN_FROM_LEARNER = new Set([
  "turn-started",
  "blocked",
  "rejected",
  "researched",
  "oracle",
  "oracle-doubted",
  "refactored",
]);

function describeForLearner(event: AnyEntry, state: AnyState): Line | undefined {
  switch (event.type) {
    case "prepared":
      return line(
        "plain",
        `Read the problem in ${state.start.dir}/README.md, and open the solution and test files beside it in your editor.\nType \`help\` at any time. Your branch is ${state.start.branch}.`,
      );
    case "said":
      return line("plain", event.by === "coach" ? `Coach: ${event.text}` : event.text);
    case "case-due":
      return line("plain", "The next test builds a large input on which your code fails.");
    case "no-oracle":
      return line("warning", "There is no reliable brute force to compare with, so the solution will not be verified.");
    case "done-refused":
      return line("warning", ["Not done yet:", ...event.unmet].join("\n  "));
    default:
      return HIDDEN_FROM_LEARNER.has(event.type) ? undefined : describeStep(event, state);
  }
}

/** The log line for an event, if it is worth one. `state` is the state after it. */
export function describeEvent(event: AnyEntry, state: AnyState): Line | undefined {
  return state.mode === "coach" ? describeForLearner(event, state) : describeStep(event, state);
}

function describeStep(event: AnyEntry, state: AnyState): Line | undefined {
  const cycle = `Cycle ${cycleNumber(state)}`;
  switch (event.type) {
    case "started":
      return line("plain", event.title);
    case "resumed":
      return line("plain", `Resuming ${state.start.title} after ${plural(state.cycles.length, "cycle")}`);
    case "abandoned":
      return describeAbandoned(state.start.title, event);
    case "answered":
      return line("plain", `  Your ${event.question ? "answer" : "remark"} goes to the roles: ${gist(event.text)}`);
    case "planned": {
      const count = event.plan.steps.flatMap((step) => step.acceptanceCriteria).length;
      return line(
        "plain",
        `Planned: ${count} ${count === 1 ? "criterion" : "criteria"} in ${plural(event.plan.steps.length, "step")}`,
      );
    }
    case "surveyed": {
      const notes = surveyNotes(event);
      return notes.length > 0 ? line("warning", notes.map((note) => `  ${note}`).join("\n")) : undefined;
    }
    case "baseline": {
      const criterion = state.mode === "task" ? currentCriterion(state) : undefined;
      if (criterion?.proofs.length) return undefined;
      return criterion && line("plain", `Step ${criterion.step.number}: ${tagged(criterion.kind, criterion.text)}`);
    }
    case "flaky":
      return line("warning", `  ${flakyNote(event.tests)}`);
    case "review-passed":
      return line("good", "The Reviewer has written no failing test");
    case "prepared":
      if (state.mode === "task") return line("quiet", `  Working on the branch ${state.start.branch}`);
      return line("quiet", `  Set up ${state.start.dir} on the branch ${state.start.branch}`);
    case "turn-started":
      return line(
        "quiet",
        `  ${titleOf(event.role)} is working (${event.model}; ${spending(state.usage.tokens, state.usage.cost)} so far)`,
      );
    case "notice":
      return line("warning", `  ${gist(event.text)}`);
    case "blocked":
      return line("warning", `  Blocked: the ${titleOf(event.role)} may not write ${event.path}`);
    case "undone":
      return line("warning", `  Undone: ${gist(event.paths.join(", "))} (${event.reason}; see tdd-pair recover)`);
    case "rejected":
      return line("warning", `  Rejected, ${titleOf(event.role)}: ${gist(event.cause)}`);
    case "researched":
      return line("plain", `  Research: ${gist(event.question)}`);
    case "tests-listed":
      return line("plain", `  The Driver lists ${plural(event.waiting.length, "test")}`);
    case "test-dropped":
      return line("warning", `  Left out "${gist(event.name)}": ${gist(event.cause)}`);
    case "red":
      if (event.kind) return line("plain", `${cycle} ${event.kind.toUpperCase()}: no test has to fail first`);
      return line(
        event.confirming ? "plain" : "bad",
        `${cycle} ${event.confirming ? "CONFIRMING" : "RED"}: ${ownName(event.test.name)} (${testCounts(state)})`,
      );
    case "green":
      return line("good", `${cycle} GREEN: ${gist(event.approach) || "all tests pass"} (${testCounts(state)})`);
    case "refactored":
      return event.kept
        ? line("good", "  REFACTOR: still green")
        : line("warning", `  REFACTOR undone: ${gist(event.reason)}`);
    case "disputed":
      return line("warning", `  The Navigator disputes the test: ${gist(event.reason)}`);
    case "ruled":
      return line("plain", `  The test ${event.withdrawn ? "is withdrawn" : "stands"}: ${gist(event.reason)}`);
    case "committed":
      return line("quiet", `  Committed ${event.commit.slice(0, 7)} ${event.subject}`);
    case "done-refused":
      return line("warning", `Not done: ${event.unmet.map(gist).join(" ")}`);
    case "objected":
      return line("warning", `  Objection: ${gist(event.reason)}`);
    case "objection-ruled":
      return line("plain", `  The objection is ${event.upheld ? "upheld" : "overruled"}: ${gist(event.reason)}`);
    case "case-due":
      return line(
        "warning",
        `Not done: the code fails on ${event.isUsers ? "your" : "a large"} input, which becomes the next test`,
      );
    case "case-dropped":
      return line("warning", `  That input did not become a test: ${gist(event.reason)}`);
    case "suspected": {
      const open = event.suspicions.filter(({ outcome }) => !outcome).length;
      return line(
        open > 0 ? "warning" : "quiet",
        `  Ran ${plural(event.suspicions.length, "suspected fault")}; the code differs on ${open}`,
      );
    }
    case "suspicion-settled":
      return line("plain", `  Suspected fault ${event.index + 1} is ${event.outcome}`);
    case "mutated":
      return event.score && line("quiet", `  Mutation: ${gist(describeMutation(event.score))}`);
    case "cases-committed":
      return line("quiet", `  Committed ${event.commit.slice(0, 7)} with the cases that verification found`);
    case "growth-measured":
      return line("quiet", `  Measured growth: ${describeGrowth(event.growth)}`);
    case "oracle":
      return line("quiet", "  The oracle reproduces the statement's examples");
    case "oracle-doubted":
      return line("warning", `  The oracle goes back to the Verifier. ${gist(event.reason)}`);
    case "no-oracle":
      return line("warning", `  The solution will not be verified: ${gist(event.reason)}`);
    case "done":
      return line("good", "The completion criteria are met");
    case "fix-judged":
      return event.fault
        ? line("warning", `  A change to the finished code is undone: ${gist(event.fault)}`)
        : undefined;
    case "code-checked":
      return line("quiet", `  Quality checks done (${testCounts(state)})`);
    case "post-mortem-saved":
      return line("quiet", `  Wrote ${state.start.dir}/POST_MORTEM.md`);
    default:
      return undefined;
  }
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
