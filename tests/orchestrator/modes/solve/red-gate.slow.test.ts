// The checks themselves are in exercise/checks.test.ts. These sessions show that they get real evidence, and are acted on.

import { describe, expect, it } from "vitest";
import { CASES, CODE, code, green, red, suite, TESTS, test, write } from "../../../support/gaps.ts";
import { pair, turns } from "../../../support/pair.ts";

const [first, second, third] = CASES;
const body = (statements: string) => `  it('new', () => {\n    ${statements}\n  });\n`;
const adds = (...tests) => ({ calls: [write(TESTS, suite(...tests))], text: red() });

describe("the RED gate", () => {
  it("undoes each faulty test, and tells the Driver why", async () => {
    const faults = [
      [adds(first), "You added no test"],
      [adds(second), "was changed or removed"],
      [adds(first, body("expect(widestGap(psots)).toBe(5);")), "a typo"],
      [adds(first, body("expect(typeof widestGap).toBe('function');")), "an empty stub, so it tests nothing"],
      [adds(first, body("for (;;);\n    expect(widestGap([1, 6])).toBe(5);")), "hangs even against an empty stub"],
    ];
    const limits = { retries: faults.length, requests: faults.length + 4, testSeconds: 2 };
    const session = await pair(turns({ Driver: [undefined, ...faults.map(([reply]) => reply)] }), {
      settings: { limits },
    });
    await session.solve();

    expect(session.faults()).toEqual(faults.map(([, fault]) => expect.stringContaining(fault)));
    for (const [index, prompt] of session.prompts("Driver").slice(2).entries()) {
      expect(prompt).toContain(faults[index][1]);
      expect(prompt).toContain(suite(first).trim());
    }
    expect(session.eventsOf("red")).toHaveLength(2);
  });

  it("holds a rounded value against the oracle, and keeps a good test while it refutes the HANDOFF", async () => {
    const closeTo = (value) => [write(TESTS, suite(test(["rounded", [2, 5], value]).replace("toBe", "toBeCloseTo")))];
    const Driver = [
      { calls: closeTo(3.1), text: red() },
      { calls: closeTo(3.001), text: red({ Cycle: "7" }) },
      { text: red() },
    ];
    const session = await pair(turns({ Driver }), { settings: { limits: { requests: 4 } } });
    await session.solve();

    expect(session.faults()).toEqual([
      expect.stringContaining("widestGap([2,5]) is 3"),
      expect.stringContaining("gives cycle 7"),
    ]);
    expect([session.eventsOf("red").length, session.read(TESTS)]).toEqual([
      1,
      expect.stringContaining("toBeCloseTo(3.001)"),
    ]);
  });

  it("takes a hook that fails in the stub for RED, and one that fails by itself for a fault", async () => {
    const withHook = (statement: string) =>
      adds(`  let gap;\n  beforeEach(() => { ${statement} });\n`, body("expect(gap).toBe(0);"));
    const Driver = [withHook("gap = null.length;"), withHook("gap = widestGap([4]);")];
    const session = await pair(turns({ Driver }), { settings: { limits: { requests: 3 } } });
    await session.solve();

    expect(session.faults()).toEqual([expect.stringContaining("A hook around the test failed")]);
    expect(session.eventsOf("red")).toMatchObject([{ confirming: false }]);
  });

  it("names the limit that ends a turn, and shows the next attempt what was read", async () => {
    const reads = { calls: [["read", { path: "README.md" }]] };
    const session = await pair(turns({ Driver: [reads] }), {
      settings: { limits: { requestsPerTurn: 1, requests: 3 } },
    });
    await session.solve();

    expect(session.eventsOf("rejected")[0].cause).toContain('"requestsPerTurn" (1)');
    expect(session.prompts("Driver")[1]).toMatch(/## read README.md\s+```\n# Practice/);
  });

  it("records a test that passes at once as confirming, and a hang in the code under test as RED", async () => {
    const script = turns({
      Navigator: [{ calls: [write(CODE, code("while (posts.length > 1);\n  return 0;"))], text: green() }],
      Driver: [undefined, { ...adds(first, third), text: red({ "Test output": "FAIL" }) }, adds(first, third, second)],
    });
    const session = await pair(script, { settings: { limits: { requests: 5, testSeconds: 2 } } });
    await session.solve();

    expect(session.eventsOf("red").map(({ confirming }) => confirming)).toEqual([false, true, false]);
    expect([session.counts.Navigator, session.faults()]).toEqual([1, []]);
    expect(session.eventsOf("red")[1].handoff).toContain("**Test output**: PASS at once");
  });
});
