import { describe, expect, it } from "vitest";
import { cli } from "../../../support/cli.ts";
import { addTest, coached, RIGHT } from "../../../support/coach.ts";
import { git, writeFiles } from "../../../support/folders.ts";
import {
  CODE,
  code,
  DIR,
  FIRST_200,
  FIRST_GAP,
  ORACLE,
  SOLUTION,
  suite,
  TESTS,
  test,
  write,
} from "../../../support/gaps.ts";
import { startPi } from "../../../support/pi.ts";

const POST_MORTEM = `${DIR}/POST_MORTEM.md`;
const ZERO = code("return 0;");
const EXPLANATION = "O(n) time and O(1) space: widest is the largest gap seen.";

describe("a strong learner", () => {
  it("climbs to L3, has a counterexample become a test, and is hired", async () => {
    const session = await coached();
    const summary = await session.coach(
      "[4] gives 0",
      RIGHT,
      { [CODE]: (current) => current.replace("throw new Error('Not implemented');", "// TODO: mine\n  return 0;") },
      "Continue",
      "[1,6] should give 5",
      RIGHT,
      { [CODE]: (current) => current.replace("return 0;", "return posts.length < 2 ? 0 : posts[1] - posts[0];") },
      "continue",
      "expect(widestGap([])).toBe(0)",
      "expect(widestGap([0,8,9])).toBe(1)",
      "expect(widestGap([0,8,9])).toBe(8)",
      addTest(test(["one", [1, 3], 2])),
      "continue",
      RIGHT,
      { [CODE]: `// TODO: mine\n${SOLUTION}` },
      "continue",
      { [CODE]: SOLUTION },
      "continue",
      EXPLANATION,
    );

    expect(summary).toMatchObject({ status: "solved", verified: true, cycles: { red: 3, confirming: 3 } });
    expect(session.eventsOf("test-owned").map(({ level }) => level)).toEqual([1, 1, 2, 2, 3, 3]);
    expect(session.subjects()).toEqual(
      expect.arrayContaining(["learn: cycle 1 - gap of [4]", "learn: cycle 5 - one (confirming)"]),
    );
    expect(git(session.root, "show", `${session.eventsOf("committed")[0].commit}:${CODE}`)).toMatch(
      /\{\n {2}\/\/ TODO: mine\n {2}return 0;/,
    );
    expect(session.said()).toContain("If you work widestGap([0,8,9]) through by hand, what do you get?");
    expect(session.said()).toContain("The Driver, on your test: The names could say more.");
    expect(session.said()).toMatch(/That holds at each post.[\s\S]*Here is a second sentence/);
    expect(session.eventsOf("done-refused").map(({ unmet }) => unmet[0])).toEqual([
      expect.stringContaining("That is the next test"),
      expect.stringContaining("TODO comments of your own"),
    ]);

    const debrief = session.read(POST_MORTEM);
    expect(debrief.match(/^## .*/gm)).toHaveLength(6);
    expect(debrief).toMatch(/\| 6 \| .* \| none \| 0 \| PASS \| \d+ s \| test from verification \|/);
    expect(debrief).toContain("- **Hiring decision**: Hire");
    expect(debrief).toContain('"I keep the widest gap so far"');
    expect(debrief).not.toContain("invented");
    expect(summary.notes).toEqual([]);

    const review = await session.coach("quit");
    expect(review).toMatchObject({ dir: "reviews/7001-widest-gap/1", branch: "review/7001-widest-gap-1" });
    expect(session.read(`${review.dir}/widest-gap.ts`)).toContain("Not implemented");
    expect(session.read(CODE)).toBe(SOLUTION);
  });
});

describe("a struggling learner", () => {
  it("gets every hint level, and a capped verdict whatever the model says", async () => {
    const session = await coached();
    const summary = await session.coach(
      ...["[4] gives 0", "continue", "no pattern", "a guess", "another", "continue", "continue", "continue"],
      ...[
        "I'm stuck",
        "the first",
        "REVEAL",
        "feedback",
        { [CODE]: code("return (0;") },
        "continue",
        { [CODE]: ZERO },
        "continue",
      ],
      ...["[1,6] gives 5", "a guess", "a guess", "a guess", "hint", "reveal 2", { [CODE]: SOLUTION }, "continue"],
      ...[
        "i am stuck",
        "[] gives 0",
        "[0,1,8,9] gives 7",
        "done",
        "expect(widestGap([2,4])).toBe(2)",
        "a guess",
        RIGHT,
        "it is fast",
        EXPLANATION,
      ],
    );

    expect(summary.status).toBe("solved");
    expect(session.eventsOf("hint").map(({ cause, level, todo }) => [cause, level, todo])).toEqual([
      ["mini-lesson", 2, undefined],
      ["failure", 1, 2],
      ["failure", 1, 2],
      ["repeated-failure", 2, 2],
      ["stuck", 2, 1],
      ["reveal", 3, 1],
      ["mini-lesson", 2, undefined],
      ["hint", 1, 1],
      ["reveal", 3, 2],
    ]);
    expect(session.eventsOf("todos")).toHaveLength(2);
    expect(session.asked).toEqual(expect.arrayContaining([expect.stringContaining("Which TODO")]));
    expect(session.said()).toMatch(/checkpoint comes first[\s\S]*Not true yet: TODO 2[\s\S]*Coding, 3\/5/);
    expect(session.said()).toContain("this test counts as L1");
    expect(session.read(POST_MORTEM)).toContain(
      "Of 5 tests with a cycle, the learner gave the assertion for 1 (L2), gave the case for 4 (L1).",
    );
    expect(session.read(POST_MORTEM)).toContain("1 of 3 ended right, 0 at the first try");
    expect(session.read(POST_MORTEM)).toMatch(/Summary\*\*: The outcome is Lean No Hire at best/);
    expect(session.read(POST_MORTEM)).toMatch(
      /Lean No Hire at best[\s\S]*recommendation\*\*: Lean No\n.*decision\*\*: Lean No Hire\n.*forward\*\*: No\n/,
    );
  });
});

describe("the learner's work", () => {
  it("survives saves during a role's turn, and a stale buffer is asked about", async () => {
    const session = await coached(({ role, nth }) => {
      if (role === "Driver" && nth === 1) writeFiles(session.root, { [TESTS]: `// my note\n${session.read(TESTS)}` });
      if (role === "Coach" && nth === 2)
        writeFiles(session.root, { [CODE]: `// my idea\r\n${ZERO.replaceAll("\n", "\r\n")}` });
    });
    await session.coach("[4] gives 0", RIGHT);
    expect(session.read(TESTS)).toMatch(/my note[\s\S]*gap of \[4\]/);
    expect(session.read(CODE)).toMatch(/my idea[\s\S]*TODO\(coach 1\).*\r\n[\s\S]*return 0/);
    expect(session.read(ORACLE)).toBeUndefined();

    const edited = { [TESTS]: (current) => current.replace("([4])", "([5])") };
    await session.resume(
      { [TESTS]: suite() },
      "continue",
      "keep",
      "restore",
      "continue",
      edited,
      "[1,6] gives 5",
      "keep",
    );
    expect(session.said()).toMatch(
      /is missing. Did you mean that\?[\s\S]*own test has to stay[\s\S]*has changed[\s\S]*now the agreed one/,
    );
    expect(session.read(TESTS)).toContain("widestGap([5])");
    expect(session.read(CODE)).toBe(`// my idea\r\n${ZERO.replaceAll("\n", "\r\n")}`);
    expect(session.eventsOf("undone")).toEqual([]);
  });

  it("is not written by a Coach that tries, and its leaks are not shown", async () => {
    const leak = { calls: [write(CODE, SOLUTION)], text: `Use a sliding window:\n\`\`\`ts\n${SOLUTION}\`\`\`` };
    const session = await coached(({ role }) => (role === "Coach" ? leak : undefined));
    await session.coach("[4] gives 0", RIGHT, "continue", "hint", "reveal", "feedback", "how do I solve it?");

    expect(session.counts.Coach).toBe(16);
    expect(session.said() + session.read(CODE)).not.toMatch(/Math\.max|sliding/);
    expect(session.read(CODE)).toContain('// TODO(coach 1): The test "gap of [4]" passes');
    expect(session.eventsOf("hint")).toEqual([]);
  });
});

describe("a test that the learner adds while coding", () => {
  it("waits for its own cycle, and meets the RED gate there", async () => {
    const session = await coached();
    const empty = "  it('nothing', () => {\n    expect(typeof widestGap).toBe('function');\n  });\n";
    await session.coach(
      ...["[4] gives 0", RIGHT, { [CODE]: ZERO }, addTest(empty), "continue"],
      ...[{ [TESTS]: (current) => current.replace(empty, test(["two", [1, 3], 2])) }, "done"],
    );

    expect(git(session.root, "show", `HEAD:${TESTS}`)).toMatch(/gap of \[4\]/);
    expect(session.history()).not.toContain("nothing");
    expect(session.said()).toMatch(/"nothing" is not accepted yet[\s\S]*so it tests nothing/);
    expect(session.eventsOf("red").map(({ test }) => test.name)).toEqual([
      "Widest Gap > gap of [4]",
      "Widest Gap > two",
    ]);
  });
});

describe("a learner who quits", () => {
  it("resumes in the other front end, at the same prompt", async () => {
    const session = await coached();
    const options = { cwd: session.root, env: session.model.env };
    const first = await cli(["coach", session.problemFile], { ...options, input: "help\n[4] gives 0\nQuit\n" });
    expect([first.exitCode, first.stdout]).toEqual([
      1,
      expect.stringMatching(/Cycle 1 RED[\s\S]*What pattern are you using[\s\S]*The session is paused/),
    ]);

    const pi = startPi(options);
    const shown = (words: string) => pi.until((event) => JSON.stringify(event).includes(words));
    await pi.say("/tdd-pair resume");
    await shown("TODO 2: Earlier inputs keep theirs");
    await shown("What pattern are you using");
    writeFiles(session.root, { [CODE]: FIRST_GAP });
    for (const line of [RIGHT, "continue", "quit"]) await pi.say(line);
    await shown("The session is paused");

    expect(session.subjects()).toContain("learn: cycle 1 - gap of [4]");
    expect(session.counts).toMatchObject({ Verifier: 1, Driver: 1, Coach: 4 });
  });
});

describe("a learner whose code fails only on a large input", () => {
  it("gets a test that builds it, and is verified once it passes", async () => {
    const session = await coached();
    const cases = ["[1,6] gives 5", "[] gives 0", "expect(widestGap([0,1,8,9])).toBe(7)", "done"];

    expect(
      await session.coach("[4] gives 0", RIGHT, "continue", { [CODE]: FIRST_200 }, "continue", ...cases),
    ).toMatchObject({
      paused: true,
      verified: false,
    });
    expect(session.read(TESTS)).toContain("answers a large input");
    expect(
      await session.resume(RIGHT, { [CODE]: SOLUTION }, "continue", "done", "O(n), as widest covers all."),
    ).toMatchObject({
      status: "solved",
      depth: "full",
    });
  });
});
