import { describe, expect, it } from "vitest";
import { word } from "../../../enforcer/gates/finding.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { parseProblem } from "../../../orchestrator/exercise/problem/parse.ts";
import { checkGreen, checkNewTest, checkSuite } from "../../../orchestrator/exercise/session/checks.ts";
import { openCriteria } from "../../../orchestrator/exercise/session/criteria.ts";
import { EXERCISE_WORDING } from "../../../orchestrator/exercise/session/wording.ts";
import { CASES, SOLUTION, STATEMENT, suite, test } from "../../support/gaps.ts";
import { codesOf, runOf } from "../../support/runs.ts";

const typescript = await loadLanguage("typescript");
const problem = parseProblem(STATEMENT);
const read = (source: string) => typescript.readTests("a.ts", source, "widestGap");
const said = (findings, audience = "role") => word(findings, audience, EXERCISE_WORDING);
const [first, second, third] = CASES;
const body = (statements: string) => `  it('new', () => {\n    ${statements}\n  });\n`;

describe("RED, from the test file", () => {
  it.each([
    [suite(first, second, third), "You added 2 tests"],
    [suite(second), '> one post" was changed or removed'],
    [suite(["one post", [5], 0], second), '> one post" was changed or removed'],
    [suite(test(first).replace("it(", "it.skip("), second), "was changed or removed"],
    [suite(first, "  it('cut', () => {"), "syntax error"],
    [suite(first, body("expect(1).toBe(2);")), "must use widestGap"],
    [suite(first, body("expect('widestGap').toBe(2);")), "must use widestGap"],
    [suite(first, ["again", [4], 0]), 'repeats the case of "one post"'],
    [
      suite(
        first,
        test(["again", [4], 0])
          .replace("toBe", "toEqual")
          .replace("it(", "test("),
      ),
      'repeats the case of "one post"',
    ],
    [suite(first, ["one post", [1, 6], 5]), 'repeats the name of "one post"'],
    [suite(first, ["too far", [0, 2_000_000], 2_000_000]), "breaks the constraint"],
    [
      suite(first, body("const posts = [1, 6];\n    const gap = widestGap(posts);\n    expect(gap).toEqual(6);")),
      "the statement says that widestGap([1,6]) is 5",
    ],
    [`${suite(first, second)}vi.mock('./widest-gap');\n`, "must not mock"],
    [suite(first, "  const widestGap = () => 0;\n", second), "must import widestGap"],
  ])("refuses %j", (file, words) => {
    expect(said(checkSuite(problem, read(suite(first)), read(file)))).toContain(words);
  });

  it("takes reformatted and regrouped tests and new helpers, and no changed helper", () => {
    const helper = "  const gap = (posts) => widestGap(posts);\n";
    const before = read(suite(helper, first));
    const reformatted = `  // A comment.\n  describe("small", () => { it("one post", () => { expect(widestGap([ 4 ])).toBe(0) }) })\n`;
    expect(
      checkSuite(
        problem,
        before,
        read(suite("  const other = 1;\n", helper, reformatted, body("expect(gap([1, 6])).toBe(5);"))),
      ),
    ).toEqual([]);
    expect(
      codesOf(checkSuite(problem, before, read(suite(helper.replace("(posts);", "([]);"), first, second)))),
    ).toEqual(["support-changed"]);
  });

  it("does not tell a learner the right value", () => {
    const findings = checkSuite(problem, read(suite()), read(suite(["two", [1, 6], 4])));
    expect(said(findings, "learner")).toMatch(/^\D*widestGap\(\[1,6\]\)\D*$/);
  });
});

describe("RED, from the run", () => {
  const file = read(suite(first, second));
  const failingAs = (kind, more = {}) => {
    const run = runOf("+a/one -a/two");
    run.tests[1].failure.kind = kind;
    return { ...run, ...more };
  };

  it.each([
    ["a failure", runOf("+a/one -a/two"), []],
    ["a pass", runOf("+a/one +a/two"), []],
    ["a hang in the code under test", failingAs("timeout", { outcome: "timeout", endedInTest: true }), []],
    ["a hang outside any test", { ...runOf("?a/one ?a/two"), outcome: "timeout" }, ["timed-out"]],
    [
      "a hang in an earlier test",
      { ...runOf("-a/one ?a/two"), outcome: "timeout", endedInTest: true },
      ["other-tests-broken"],
    ],
    ["a typo", failingAs("broken"), ["broken-test"]],
    [
      "a file that does not load",
      runOf("", { errors: [{ file: "a.ts", kind: "missing-module", message: "no" }] }),
      ["broken-test"],
    ],
    ["a skip", runOf("+a/one ~a/two"), ["new-test-skipped"]],
    ["an earlier test that is hidden", runOf("~a/one -a/two"), ["other-tests-broken"]],
    ["a table", runOf("+a/one -a/row1 -a/row2"), ["several-results"]],
  ])("judges %s", (_name, run, codes) => {
    expect(codesOf(checkNewTest(file, file.tests[1], run).findings)).toEqual(codes);
  });
});

describe("GREEN", () => {
  const required = runOf("+a/one +a/two").tests;
  const crash = { errors: [{ file: "a.ts", kind: "other", message: "Unhandled error." }] };

  it.each([
    [SOLUTION, runOf("+a/one +a/two"), []],
    [SOLUTION, runOf("+a/one -a/two"), ["tests-fail"]],
    [SOLUTION, runOf("+a/one +a/two", crash), ["tests-fail"]],
    [SOLUTION, { ...runOf("+a/one -a/two"), outcome: "timeout", endedInTest: true }, ["tests-fail"]],
    [SOLUTION, runOf("+a/one"), ["tests-absent"]],
    [SOLUTION, runOf("+a/one +a/two ~a/three"), ["tests-absent"]],
    [`import { expect } from 'vitest';\n${SOLUTION}`, runOf("+a/one +a/two"), ["forbidden-import"]],
    ["export { solve as widestGap } from './widest-gap.oracle';", runOf("+a/one +a/two"), ["forbidden-import"]],
  ])("judges case %#", (source, run, codes) => {
    expect(codesOf(checkGreen(typescript.readCode(source), run, required, []))).toEqual(codes);
  });
});

it("names each completion criterion that is open", () => {
  expect(openCriteria(problem, read(suite(first)), 1).map((finding) => said([finding]))).toEqual([
    "This example has no test: widestGap([1,6]) is 5.",
    expect.stringContaining("An edge case is missing"),
    "At least 4 cycles are needed, with one test each; so far there are 1.",
  ]);
  expect(openCriteria(problem, read(suite(...CASES)), 4)).toEqual([]);
});
