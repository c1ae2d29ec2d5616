// The log as a learner reads it. Only what is listed here is shown, since what passes between the roles may hold the solution.
import { basename } from "node:path";
import {
  type AnyEntry,
  cycleNumber,
  describeGrowth,
  filesIn,
  type LearnerSession,
  ownName,
  UNANSWERED,
} from "../../api/reports.ts";
import { gist, type Line, line, markdown } from "./line.ts";
import { describeAbandoned, isInCycle } from "./status.ts";

/** A list, a heading, a quotation, a table or fenced code has to start its own line. */
const OPENS_A_BLOCK = /^\s*(```|~~~|[-*+]\s|[#>|]|\d+[.)]\s)/;

const VERDICTS = {
  right: line("good", "Right."),
  partly: line("warning", "Partly right."),
  wrong: line("warning", "Not right."),
  unjudged: line("plain", "That counts neither way."),
};
const COLOURS = "RED means that a test fails, and GREEN that your code has made all of them pass.";

/** The folder is named here once, so that later lines can name a file alone. */
function describeFiles(state: LearnerSession): string {
  const { readme, implementation, test } = filesIn(state);
  const files = Object.entries({ "the problem": readme, "your code": implementation, "the tests": test });
  const width = Math.max(...files.map(([, path]) => basename(path).length));
  return [
    `Open ${state.start.dir} in your editor:`,
    ...files.map(([what, path]) => `  ${basename(path).padEnd(width)}  ${what}`),
    "Type `help` at any time.",
  ].join("\n");
}

export function describeForLearner(event: AnyEntry, state: LearnerSession): Line | undefined {
  const { title } = state.start;
  const cycle = `Cycle ${cycleNumber(state)}`;
  switch (event.type) {
    case "started":
      return line("plain", title);
    case "resumed": {
      const place = isInCycle(state) ? ` at cycle ${cycleNumber(state)}` : "";
      return line("plain", `Resuming ${title}${place}${state.prepared ? `\n${describeFiles(state)}` : ""}`);
    }
    case "prepared":
      return line("plain", describeFiles(state));
    case "abandoned":
      return describeAbandoned(title, event);
    case "said":
      if (event.by === "coach")
        return markdown(`**Coach:**${OPENS_A_BLOCK.test(event.text) ? "\n\n" : " "}${event.text}`);
      return event.isMarkdown ? markdown(event.text) : line("plain", event.text);
    case "checkpoint":
    case "explained":
    case "followed-up":
      return event.passed ? line("plain", UNANSWERED) : VERDICTS[event.verdict];
    case "worked-solution":
      return markdown(`## Worked solution\n\n${event.text}`);
    case "notice":
      return line("warning", gist(event.text));
    case "undone":
      return line("warning", `Undone: ${gist(event.paths.join(", "))} (${event.reason}; see tdd-pair recover)`);
    case "red": {
      const test = `the new test "${ownName(event.test.name)}"`;
      if (event.confirming) return line("plain", `${cycle} CONFIRMING: your code already passes ${test}`);
      const isFirst = state.cycles.every(({ confirming }) => confirming);
      return line("bad", `${cycle} RED: ${test} fails, as it should for now${isFirst ? `\n${COLOURS}` : ""}`);
    }
    case "green":
      return line("good", `${cycle} GREEN: all tests pass`);
    case "test-dropped":
      return line("warning", `The test "${gist(event.name)}" is left out: ${gist(event.cause)}`);
    case "ruled":
      return line("plain", `The test ${event.withdrawn ? "is withdrawn" : "stands"}: ${gist(event.reason)}`);
    case "committed":
      return line("quiet", `Saved in git as ${event.commit.slice(0, 7)}`);
    case "case-due":
      return line("plain", "The next test builds a large input on which your code fails.");
    case "case-dropped":
      return line("warning", `That input did not become a test: ${gist(event.reason)}`);
    case "no-oracle":
      return line("warning", "There is no reference solution to compare yours with, so only the tests can check it.");
    case "done-refused":
      return line("warning", ["Not done yet:", ...event.unmet].join("\n  "));
    case "done":
      return line("good", "Your solution passes its checks.");
    case "growth-measured":
      return line("quiet", `Measured growth: ${describeGrowth(event.growth)}`);
    case "post-mortem-saved":
      // A coach session names the file with its debrief.
      if (state.mode === "coach") return undefined;
      return line("plain", `Your summary is in ${basename(filesIn(state).postMortem)}`);
    default:
      return undefined;
  }
}
