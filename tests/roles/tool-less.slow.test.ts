import { describe, expect, it } from "vitest";
import { CASES, code, green, oracle, red, SOLUTION, suite, TESTS, test } from "../support/gaps.ts";
import { pair, turns } from "../support/pair.ts";

const fenced = (text: string, handoff = "") => ({ text: `\`\`\`ts\n${text}\`\`\`\n\n${handoff}` });

describe("a model without tools", () => {
  it("is asked for one small thing at a time, and meets the same gates", async () => {
    const driver = [
      fenced(test(["one post", [4], 7]), red()),
      fenced(test(CASES[0]), red()),
      fenced(test(CASES[1])),
      { text: red() },
      fenced(test(CASES[2]) + test(CASES[3]), red()),
    ];
    const session = await pair(
      ({ role, nth }) => {
        if (role === "Driver") return driver[nth - 1];
        if (role === "Navigator") return fenced(nth === 1 ? code("return 31337;") : SOLUTION, green());
        return role === "Verifier" ? fenced(oracle()) : undefined;
      },
      { callsTools: false, settings: { roles: { driver: { instructions: "Name tests in French." } } } },
    );

    expect(await session.solve()).toMatchObject({ status: "solved", verified: true });
    expect(session.read(TESTS)).toBe(suite(...CASES));
    const rejected = session.eventsOf("rejected").filter(({ role }) => role === "driver" || role === "navigator");
    expect(rejected.map(({ fault }) => fault)).toEqual([
      expect.stringContaining("The new test is wrong"),
      expect.stringContaining("do not pass"),
      expect.stringContaining("no HANDOFF"),
    ]);

    const asked = session.prompts("Driver");
    expect(asked[0]).toBe("Test that widestGap([4]) is 0.");
    expect(asked[1]).toContain("the statement says");
    expect(asked[1]).not.toContain("toBe(7)");
    expect(asked[2]).toBe("Test that widestGap([1,6]) is 5.");
    expect(asked[4]).toMatch(/Posts stand along a road[\s\S]*widestGap\(\[\]\)/);
    expect(asked).toHaveLength(driver.length);
    expect(session.prompts("Navigator")[1]).toContain("expected 31337 to be");
    expect(session.prompts("Verifier").join()).not.toContain("expect(");
    expect(session.model.requests.find(({ role }) => role === "Driver").system).toContain("Name tests in French.");
  });

  it("is offered a dispute over a test of the Driver's own, which the Driver then reviews", async () => {
    const replies = {
      Verifier: [fenced("export function solve() {}\n")],
      Driver: [fenced(test(["no posts", [], 9]), red()), { text: red({ "Next step": "WITHDRAW - it is 0" }) }],
      Navigator: [fenced(SOLUTION, green()), fenced(SOLUTION, green({ "Next step": "DISPUTE - there is no gap" }))],
    };
    const session = await pair(turns(replies), { callsTools: false, settings: { limits: { requests: 5 } } });

    await session.solve();
    expect(session.prompts("Verifier")).toHaveLength(1);
    expect(session.prompts("Navigator").map((prompt) => prompt.includes("DISPUTE"))).toEqual([false, true]);
    expect(session.prompts("Driver")[1]).toMatch(/there is no gap[\s\S]*toBe\(9\)[\s\S]*WITHDRAW/);
    expect(session.eventsOf("ruled")).toMatchObject([{ withdrawn: true, by: "driver" }]);
  });
});
