import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Print } from "../../../enforcer/process/prints.ts";
import { excerpt } from "../../../enforcer/runners/failures.ts";
import type { Failure, TestCase, TestRun } from "../../../enforcer/runners/result.ts";
import { describeCounts, ownName } from "../../../enforcer/runners/summary.ts";
import { plural } from "../../../enforcer/text.ts";
import type { Learning } from "./state.ts";

const TESTS_SHOWN = 3;
const FAULT_LENGTH = 800;
const LINES_SHOWN = 20;
/** The printed lines that the tests of one result share, so that it fits a screen. */
export const LINES_SHARED = 12;
const HEADINGS = { passed: "PASS", failed: "FAIL", skipped: "SKIPPED", unfinished: "UNFINISHED" };

export function indented(text: string): string {
  return text.replace(/^(?=.)/gm, "  ");
}

/** Empty if nothing was printed. */
export function showPrints(prints: Print[], heading = "Printed:", most = LINES_SHOWN): string {
  if (prints.length === 0) return "";
  const lines = stripVTControlCharacters(prints.map(({ text }) => text).join(""))
    .replace(/\r?\n$/, "")
    .split(/\r?\n/);
  const rest = prints.some(({ isCut }) => isCut)
    ? ["[much more was printed, and is left out]"]
    : lines.length > most
      ? [`[${plural(lines.length - most, "more line")} left out]`]
      : [];
  return `${heading}\n${indented([...lines.slice(0, most), ...rest].join("\n"))}`;
}

/** Without a test, those from outside any. */
function printsOf({ prints = [], tests }: TestRun, test?: TestCase): Print[] {
  return prints.filter((print) => print.test === (test && tests.indexOf(test)));
}

/** The tests whose prints are shown, the lines that each may take, and what stands before and after them. */
function choosePrints(
  run: TestRun,
  tests: TestCase[],
): { shown: TestCase[]; most: number; outside: string; rest: string } {
  const printing = tests.filter((test) => printsOf(run, test).length > 0);
  const hasFailure = tests.some(({ status }) => status === "failed");
  const shown = printing.filter(({ status }) => !hasFailure || status !== "passed");
  const places = Math.min(shown.length, TESTS_SHOWN) + Number(printsOf(run).length > 0);
  const most = Math.floor(LINES_SHARED / Math.max(1, places));
  const hidden = printing.length - shown.length;
  return {
    shown,
    most,
    outside: showPrints(printsOf(run), "Printed outside the tests:", most),
    rest: hidden > 0 ? `${plural(hidden, "passing test")} printed too, which is left out while a test fails.` : "",
  };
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
  const text = message.replaceAll(`${layout.dir}/`, "").replace(place, "").trim();
  return `${heading}${place}\n${indented(excerpt(text, FAULT_LENGTH))}`;
}

function describeTest(exercise: Learning, run: TestRun, test: TestCase, most: number): string {
  const heading = `${HEADINGS[test.status]} ${ownName(test.name)}`;
  const result = test.failure ? describeFault(exercise, heading, test.failure) : heading;
  return `${result}\n${indented(showPrints(printsOf(run, test), "Printed:", most))}`.trimEnd();
}

/** Code that is pasted over the stub takes its node class or its `export` away, and the tests' errors do not say so. */
function describeLostExports(exercise: Learning): string[] {
  const { language, layout, scaffold, problem } = exercise;
  const { exports, syntaxError } = language.readCode(exercise.read("implementation"));
  const { imports } = exercise.suite();
  const lost = language
    .readCode(scaffold.implementation)
    .exports.filter(({ name }) => !syntaxError && imports.includes(name) && !exports.some((own) => own.name === name));
  const { exportWord } = language.terms;
  return lost.map(({ name, text }) => {
    const lack = exportWord ? `exports ${name}, which the tests import` : `defines ${name}, which the tests use`;
    const cause = `${posix.basename(layout.implementation)} no longer ${lack}.`;
    // The solution may be a method, of a class with another name.
    if (!text.split(/[^\w$]+/).includes(problem.signature.name) && name !== problem.signature.name)
      return `${cause} It must hold this, as the stub did:\n${indented(text)}`;
    return `${cause} Keep that name${exportWord ? `, with \`${exportWord}\` in front of it` : ""}.`;
  });
}

/** A test run as a learner reads it: the counts, the failures, and the prints of the failing tests or else of all. */
export function describeResults(exercise: Learning, run: TestRun): string {
  const { shown, most, outside, rest } = choosePrints(run, run.tests);
  const failed = run.tests.filter(({ status }) => status === "failed");
  const others = run.tests.filter(
    (test) => test.status === "skipped" || (!failed.includes(test) && shown.includes(test)),
  );
  return [
    describeCounts(run),
    ...firstFew(run.errors.map((error) => describeFault(exercise, "ERROR", error))),
    outside,
    ...[failed, others].flatMap((tests) => firstFew(tests.map((test) => describeTest(exercise, run, test, most)))),
    rest,
    ...(failed.length + run.errors.length > 0 ? describeLostExports(exercise) : []),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** What the learner's code printed in a run, for where the rest of the run is not shown. Empty if it printed nothing. */
export function describePrints(run: TestRun, tests = run.tests): string {
  const { shown, most, outside, rest } = choosePrints(run, tests);
  const inTests = shown.map((test) => showPrints(printsOf(run, test), `Printed in "${ownName(test.name)}":`, most));
  return [outside, ...firstFew(inTests), rest].filter(Boolean).join("\n\n");
}
