import { describe, expect, it } from "vitest";
import { addTest, coached, RIGHT } from "../../../support/coach.ts";
import { git } from "../../../support/folders.ts";
import { CODE, code, DIR, FIRST_200, SOLUTION, TESTS, test } from "../../../support/gaps.ts";

const POST_MORTEM = `${DIR}/POST_MORTEM.md`;
const EXPLANATION = "O(n) time and O(1) space: widest is the largest gap seen.";
const FIVE = [
  ["two posts", [1, 6], 5],
  ["one post", [4], 0],
  ["none", [], 0],
  ["in the middle", [0, 1, 8, 9], 7],
  ["at the end", [0, 1, 9], 8],
].map((one) => test(one));

describe("a learner who is ahead", () => {
  it("hands in five tests and a solution at once, and goes on to the closing questions", async () => {
    const session = await coached();
    const summary = await session.coach(addTest(FIVE.join("")), { [CODE]: SOLUTION }, "continue", RIGHT, EXPLANATION);

    expect(summary).toMatchObject({ status: "solved", verified: true, cycles: { confirming: 5 } });
    expect(session.counts.Driver).toBe(1);
    const committed = session
      .eventsOf("committed")
      .map(({ commit }) => git(session.root, "show", `${commit}:${TESTS}`));
    expect(committed.map((text) => text.match(/\bit\(/g).length)).toEqual([1, 2, 3, 4, 5]);
    expect(session.read(POST_MORTEM)).toContain("Of 5 tests with a cycle, the learner wrote 5 whole (L3).");
  });

  it("is told at the end that their code still prints", async () => {
    const session = await coached();
    const noisy = SOLUTION.replace("let widest", "console.log(posts);\n  let widest");
    const summary = await session.coach({ [CODE]: noisy }, "done", RIGHT, EXPLANATION);
    expect(summary.notes).toEqual([expect.stringContaining("still prints")]);
  });

  it("has the code that they handed in with their tests seen by the debrief", async () => {
    const session = await coached();
    await session.coach(
      addTest(FIVE[0] + FIVE[1]),
      { [CODE]: FIRST_200 },
      "done",
      RIGHT,
      { [CODE]: SOLUTION },
      "continue",
      EXPLANATION,
    );
    expect(session.prompts("Coach").at(-1)).toContain(
      `An earlier version of their code, oldest first:\n\`\`\`ts\n${FIRST_200}`,
    );
  });

  it("keeps a test that is refused, while the others have their cycles", async () => {
    const session = await coached();
    const nested = `  describe('wrong', () => {\n${test(["mistaken", [0, 2, 9], 2])}  });\n`;
    await session.coach(addTest(nested + FIVE[0] + FIVE[1]), "continue", { [CODE]: SOLUTION }, "continue");

    expect(session.eventsOf("red").map(({ test, confirming }) => [test.name, confirming])).toEqual([
      ["Widest Gap > two posts", false],
      ["Widest Gap > one post", true],
    ]);
    expect(session.said()).toMatch(/"mistaken" is not accepted yet.*\nYour expected value differs/);
    expect(session.read(TESTS)).toContain(nested);
    expect(session.history()).not.toContain("mistaken");
    expect(session.asked.at(-1)).toContain('Waiting in widest-gap.test.ts: "mistaken" (line 8)');

    const corrected = { [TESTS]: (current) => current.replace("9])).toBe(2)", "9])).toBe(7)") };
    expect(await session.resume(corrected, "done", RIGHT, EXPLANATION)).toMatchObject({ status: "solved" });
    expect(session.read(POST_MORTEM)).toMatch(/questioned for widestGap\(.*0,2,9/);
  });

  it("owns a whole test that is typed at the prompt", async () => {
    const session = await coached();
    await session.coach("it('typed', () => { expect(widestGap([2, 5])).toBe(3); })");
    expect(session.eventsOf("test-owned")).toMatchObject([{ level: 1, contribution: "authored full `it()` block" }]);
    expect(session.read(TESTS).match(/typed/g)).toHaveLength(1);
  });

  it("is not done with a solution that only passes the examples", async () => {
    const session = await coached();
    const first = await session.coach({ [CODE]: code("return 0;") }, "done", { [CODE]: FIRST_200 }, "continue");
    expect(first).toMatchObject({ paused: true, verified: false });
    expect(session.said()).toContain("does not pass the statement's examples yet");
    expect(session.read(TESTS)).toMatch(/example 1[\s\S]*answers a large input/);
    expect(await session.resume(RIGHT, { [CODE]: SOLUTION }, "continue", EXPLANATION)).toMatchObject({
      status: "solved",
      depth: "full",
    });
  });
});

describe("an interview", () => {
  it("has a clock, the plan first, no TODOs, hints on request only, and follow-up questions", async () => {
    const session = await coached();
    await session.interview(
      "continue",
      RIGHT,
      "[1,6] gives 5",
      { [CODE]: code("return 0;") },
      "continue",
      "continue",
      "continue",
    );
    expect(session.asked.slice(0, 2)).toEqual(
      Array(2).fill(expect.stringMatching(/^\[.* of 45 min\] Before you write any code/)),
    );
    expect(session.eventsOf("hint")).toEqual([]);
    expect(session.said()).not.toContain("TODO");

    const summary = await session.resume(
      "hint",
      "hint",
      { [CODE]: SOLUTION },
      "continue",
      "done",
      EXPLANATION,
      "Sort, then the widest.",
      "no clue",
    );
    expect(summary).toMatchObject({ status: "solved", verified: true });
    expect(session.eventsOf("hint").map(({ level }) => level)).toEqual([1, 2]);
    expect([session.eventsOf("todos"), session.eventsOf("checkpoint").length]).toEqual([[], 1]);
    expect(session.eventsOf("followed-up").map(({ verdict }) => verdict)).toEqual(["right", "wrong"]);
    expect(session.read(POST_MORTEM)).toMatch(
      /of the interview's 45 min[\s\S]*Follow-up\*\*: What if the posts came unsorted/,
    );
  });
});
