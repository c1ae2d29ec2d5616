import { plural } from "../../api/basics.ts";
import {
  type AnyEntry,
  type AnyState,
  currentCriterion,
  cycleNumber,
  describeGrowth,
  describeMutation,
  filesIn,
  isLearnerSession,
  ownName,
  titleOf,
} from "../../api/reports.ts";
import { flakyNote, surveyNotes, tagged } from "./criteria.ts";
import { describeForLearner } from "./learner-events.ts";
import { gist, type Line, line } from "./line.ts";
import { describeAbandoned, spending, testCounts } from "./status.ts";

/** The log line for an event, if it is worth one. `state` is the state after it. */
export function describeEvent(event: AnyEntry, state: AnyState): Line | undefined {
  return isLearnerSession(state) ? describeForLearner(event, state) : describeStep(event, state);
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
      return line("quiet", `  Wrote ${state.mode === "task" ? state.start.dir : filesIn(state).postMortem}`);
    default:
      return undefined;
  }
}
