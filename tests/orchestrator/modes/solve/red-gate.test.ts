import { describe, expect, it } from "vitest";
import { CASES, CODE, code, green, red, suite, TESTS, test, write } from "../../../support/gaps.ts";
import { pair, turns } from "../../../support/pair.ts";

const [first, second, third] = CASES;
const body = (statements: string) => `  it('new', () => {\n    ${statements}\n  });\n`;

/** Each entry is a second-cycle test file that must be refused, with the words of its refusal. */
const FAULTS: [file: string, fault: string][] = [
  [suite(first, second, third), "You added 2 tests"],
  [suite(first), "You added no test"],
  [suite(second), 'earlier test "one post" was changed or removed'],
  [suite(["one post", [5], 0], second), 'earlier test "one post" was changed or removed'],
  [suite(test(first).replace("it(", "it.skip("), second), "was changed or removed"],
  [suite(first, "  it('cut', () => {"), "syntax error"],
  [suite(first, body("expect(widestGap(psots)).toBe(5);")), "a fault of its own"],
  [suite(first, body("expect(widestGap([1, 6])).toBee(5);")), "a fault of its own"],
  [suite(first, body("widestGap([1, 6]);")), "a fault of its own"],
  [suite(first, body("expect(1).toBe(2);")), "must use widestGap"],
  [suite(first, body("expect(typeof widestGap).toBe('function');")), "passes even against the empty stub"],
  [suite(first, test(second).replace("it(", "it.skip(")), "did not run"],
  [suite(first, test(second).replace("it(", "it.only(")), "earlier test no longer passes"],
  [
    suite(first, "  it.each([2, 3])('row %d', (end) => {\n    expect(widestGap([0, end])).toBe(end);\n  });\n"),
    "2 new tests ran",
  ],
  [suite(first, ["again", [4], 0]), 'repeats the case of "one post"'],
  [suite(first, test(["again", [4], 0]).replace("toBe", "toEqual")), 'repeats the case of "one post"'],
  [suite(first, ["one post", [1, 6], 5]), 'repeats the name of "one post"'],
  [suite(first, ["too far", [0, 2_000_000], 2_000_000]), "breaks the constraint"],
  [
    suite(first, body("const posts = [1, 6];\n    const gap = widestGap(posts);\n    expect(gap).toEqual(6);")),
    "the statement says that widestGap([1,6]) is 5",
  ],
  [`${suite(first, second)}vi.mock('./widest-gap');\n`, "must not mock"],
  [suite(first, "  const widestGap = () => 0;\n", second), "must import widestGap"],
  [`import './missing';\n${suite(first, second)}`, "did not run cleanly"],
  [suite(first, body("for (;;);\n    expect(widestGap([1, 6])).toBe(5);")), "hangs even against the empty stub"],
];

describe("the RED gate", () => {
  it("refuses each kind of faulty test, undoes it, and tells the Driver why", async () => {
    const attempts = FAULTS.map(([file]) => ({ calls: [write(TESTS, file)], text: red() }));
    const limits = { retries: FAULTS.length, cycles: 2, testSeconds: 3 };
    const session = await pair(turns({ Driver: [undefined, ...attempts] }), { settings: { limits } });
    await session.solve();

    expect(session.faults()).toEqual(FAULTS.map(([, fault]) => expect.stringContaining(fault)));
    for (const [index, prompt] of session.prompts("Driver").slice(2, -1).entries()) {
      expect(prompt).toContain(FAULTS[index][1]);
      expect(prompt).toContain(suite(first).trim());
    }
    expect(session.subjects()).toEqual(["start", "test: cycle 1 (Green)", "test: cycle 2 (Green)"]);
  });

  it("holds a rounded value against the oracle at the test's own precision", async () => {
    const closeTo = (value) => ({
      calls: [write(TESTS, suite(test(["rounded", [2, 5], value]).replace("toBe", "toBeCloseTo")))],
      text: red(),
    });
    const session = await pair(turns({ Driver: [closeTo(3.1), closeTo(3.001)] }), {
      settings: { limits: { requests: 3 } },
    });
    await session.solve();

    expect(session.faults()).toEqual([expect.stringContaining("widestGap([2,5]) is 3")]);
    expect(session.read(TESTS)).toContain("toBeCloseTo(3.001)");
  });

  it("keeps a good test while it refutes the HANDOFF's claims", async () => {
    const Driver = [
      { calls: [write(TESTS, suite(first))], text: "Done!" },
      { text: red({ "New test": "something else" }) },
      { text: red({ Cycle: "7" }) },
      { text: red({ "Test file": "other.test.ts" }) },
      { text: red({ "Test output": "PASS 1 test" }) },
      { text: red({ Phase: "GREEN" }) },
      {
        text: red({
          Cycle: "1",
          "Test file": `\`${TESTS}\``,
          "New test": "'One post'",
          "Test output": "FAIL 1 failed",
        }),
      },
    ];
    const session = await pair(turns({ Driver }), { settings: { limits: { retries: 6, cycles: 1 } } });
    await session.solve();

    const faults = [
      "no HANDOFF",
      'names the test "something else"',
      "gives cycle 7",
      "names the file",
      "says that the tests pass",
      '"Phase" must be',
    ];
    expect(session.faults()).toEqual(faults.map((fault) => expect.stringContaining(fault)));
    expect(session.subjects()).toContain("test: cycle 1 (Green)");
  });

  it("accepts reformatted earlier tests, and a hang in the code under test", async () => {
    const hangsOnTwo = code("while (posts.length > 1);\n  return 0;");
    const reformatted = suite(
      `  // A comment.\n  it("one post", () => { expect(widestGap([ 4 ])).toBe(0) })\n`,
      second,
    );
    const script = turns({
      Navigator: [{ calls: [write(CODE, hangsOnTwo)], text: green() }],
      Driver: [undefined, { calls: [write(TESTS, reformatted)], text: red() }],
    });
    const session = await pair(script, { settings: { limits: { cycles: 2, testSeconds: 3 } } });

    expect((await session.solve()).cycles).toEqual({ red: 2, confirming: 0 });
    expect(session.faults()).toEqual([]);
  });

  it("records a test that passes at once as confirming, whatever the Driver expected", async () => {
    const expectsFailure = { calls: [write(TESTS, suite(first, third))], text: red({ "Test output": "FAIL" }) };
    const session = await pair(turns({ Driver: [undefined, expectsFailure] }), {
      settings: { limits: { requests: 4 } },
    });

    expect((await session.solve()).cycles).toEqual({ red: 1, confirming: 1 });
    expect(session.counts.Navigator).toBe(1);
    expect(session.eventsOf("red")[1].handoff).toContain("**Test output**: PASS at once");
  });
});
