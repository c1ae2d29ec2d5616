import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Print } from "../../../enforcer/process/prints.ts";
import { excerpt } from "../../../enforcer/runners/failures.ts";
import type { Failure, TestCase, TestRun } from "../../../enforcer/runners/result.ts";
import { describeCounts, ownName } from "../../../enforcer/runners/summary.ts";
import { plural } from "../../../enforcer/text.ts";
import type { Learning } from "./state.ts";

const TESTS_SHOWN = 5;
const FAULT_LENGTH = 800;
const LINES_SHOWN = 20;
const HEADINGS = { passed: "PASS", failed: "FAIL", skipped: "SKIPPED", unfinished: "UNFINISHED" };

export function indented(text: string): string {
  return text.replace(/^(?=.)/gm, "  ");
}

/** Empty if nothing was printed. */
export function showPrints(prints: Print[], heading = "Printed:"): string {
  if (prints.length === 0) return "";
  const lines = stripVTControlCharacters(prints.map(({ text }) => text).join(""))
    .replace(/\r?\n$/, "")
    .split(/\r?\n/);
  const rest = prints.some(({ isCut }) => isCut)
    ? ["[much more was printed, and is left out]"]
    : lines.length > LINES_SHOWN
      ? [`[${plural(lines.length - LINES_SHOWN, "more line")} left out]`]
      : [];
  return `${heading}\n${indented([...lines.slice(0, LINES_SHOWN), ...rest].join("\n"))}`;
}

/** Without a test, those from outside any. */
function printsOf({ prints = [], tests }: TestRun, test?: TestCase): Print[] {
  return prints.filter((print) => print.test === (test && tests.indexOf(test)));
}

function printsOutside(run: TestRun): string {
  return showPrints(printsOf(run), "Printed outside the tests:");
}

function firstFew(parts: string[]): string[] {
  const rest = parts.length - TESTS_SHOWN;
  return rest > 0 ? [...parts.slice(0, TESTS_SHOWN), `... and ${rest} more.`] : parts;
}

function describeFault(
  { layout }: Learning,
  heading: string,
  { message, at }: Pick<Failure, "message" | "at">,
): string {
  const place = at ? ` (${posix.basename(at.file)}:${at.line})` : "";
  return `${heading}${place}\n${indented(excerpt(message.replaceAll(`${layout.dir}/`, "").trim(), FAULT_LENGTH))}`;
}

function describeTest(exercise: Learning, run: TestRun, test: TestCase): string {
  const heading = `${HEADINGS[test.status]} ${ownName(test.name)}`;
  const result = test.failure ? describeFault(exercise, heading, test.failure) : heading;
  return `${result}\n${indented(showPrints(printsOf(run, test)))}`.trimEnd();
}

/** A test run as a learner reads it: the counts, the failures, and each test's prints. */
export function describeResults(exercise: Learning, run: TestRun): string {
  const failed = run.tests.filter(({ status }) => status === "failed");
  const others = run.tests.filter(
    (test) => test.status === "skipped" || (test.status !== "failed" && printsOf(run, test).length > 0),
  );
  return [
    describeCounts(run),
    ...firstFew(run.errors.map((error) => describeFault(exercise, "ERROR", error))),
    printsOutside(run),
    ...[failed, others].flatMap((tests) => firstFew(tests.map((test) => describeTest(exercise, run, test)))),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** What the learner's code printed in a run, for where the rest of the run is not shown. Empty if it printed nothing. */
export function describePrints(run: TestRun, tests = run.tests): string {
  const inTests = tests.map((test) => showPrints(printsOf(run, test), `Printed in "${ownName(test.name)}":`));
  return [printsOutside(run), ...firstFew(inTests.filter(Boolean))].filter(Boolean).join("\n\n");
}
