import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { solve } from "../../../../api/sessions.ts";
import { git } from "../../../support/folders.ts";
import { CASES, CODE, code, honestReply, suite, TESTS, write } from "../../../support/gaps.ts";
import { pair, turns } from "../../../support/pair.ts";

const [first, second, third, fourth] = CASES;
const handOff = (next: string, ...calls) => ({ calls: [...calls, ["handoff", { next }]] });
const lists = (...tests) => handOff("continue", write(TESTS, suite(...tests)));
const body = (name: string, statements: string) => `  it('${name}', () => {\n    ${statements}\n  });\n`;
const namesOf = (session) => session.eventsOf("red").map(({ test }) => test.name.replace("Widest Gap > ", ""));

describe("the test list", () => {
  it("costs three requests and one for each red-green cycle, for a model that writes no text", async () => {
    const session = await pair(({ role, written }) => {
      if (role === "Driver") return lists(...CASES);
      const { calls } = honestReply(role, written);
      // A DONE does not skip the tests that are waiting.
      return role === "Navigator" ? handOff("done", ...calls) : { calls };
    });

    expect(await session.solve()).toMatchObject({ verified: true, cycles: { red: 3, confirming: 1 }, requests: 6 });
    const commits = git(session.root, "log", "--reverse", "--grep=^test: cycle", "--format=%H").split("\n");
    expect(commits.map((commit) => git(session.root, "show", `${commit}:${TESTS}`))).toEqual(
      CASES.map((_, index) => suite(...CASES.slice(0, index + 1)).trimEnd()),
    );
    expect(git(session.root, "log", "-1", "--format=%B", commits[1])).toBe(
      "test: cycle 2 (Green)\n\nProblem: 7001. Widest Gap\nTest: two posts",
    );
    const prompts = session.prompts("Navigator");
    expect(prompts.map((prompt) => [prompt.includes(fourth[0]), prompt.includes("every valid input")])).toEqual([
      [false, false],
      [false, false],
      [true, true],
    ]);
  });

  it("leaves out faulty tests, and asks the Driver again only for the value that is in question", async () => {
    const Driver = [
      lists(
        ["too far", [0, 2_000_000], 2_000_000],
        first,
        ["again", [4], 0],
        second,
        body("too long", "expect(widestGap(Array(251).fill(1))).toBe(0);"),
        third,
        fourth,
        ["slip", [2, 5], 4],
      ),
      lists(...CASES, ["slip", [2, 5], 3]),
    ];
    const session = await pair(turns({ Driver }));

    expect(await session.solve()).toMatchObject({ verified: true });
    expect(namesOf(session)).toEqual([...CASES.map(([name]) => name), "slip"]);
    expect(session.eventsOf("test-dropped").map(({ findings }) => findings[0].code)).toEqual([
      "outside-constraints",
      "case-repeated",
      "outside-constraints",
      "value-questioned",
    ]);
    expect([session.counts.Driver, session.faults()]).toEqual([2, []]);
    expect(session.prompts("Driver")[1]).toMatch(/"slip" was left out.*widestGap\(\[2,5\]\) is 3/);
  });

  it("keeps what the user adds to the file, and goes on with the list after a stop", async () => {
    const session = await pair(({ role, nth }) => {
      if (role === "Driver") return lists(...CASES);
      return role === "Navigator" && nth === 2 ? { status: 401 } : undefined;
    });
    const options = await session.sessionOptions();
    let isAdded = false;
    await solve(session.problemFile, {
      ...options,
      onEvent({ type }) {
        if (type === "committed" && !isAdded) appendFileSync(join(session.root, TESTS), "// Mine.\n");
        isAdded ||= type === "committed";
      },
    });

    expect(await session.resume()).toMatchObject({ verified: true, cycles: { red: 3, confirming: 1 } });
    expect([session.counts.Driver, session.read(TESTS)]).toEqual([1, `${suite(...CASES)}// Mine.\n`]);
  });

  it.each([
    ["one test at a time until it is done", undefined, 5],
    ["a list only once", lists(...CASES), 1],
  ])("with no oracle, asks a Driver that sends %s", async (_name, reply, count) => {
    const session = await pair(({ role }) => ({ Verifier: { text: "No idea." }, Driver: reply })[role]);

    expect(await session.solve()).toMatchObject({ status: "solved", verified: false });
    expect(session.counts.Driver).toBe(count);
  });

  it("brings a counterexample to the Driver, in a prompt that asks for nothing else", async () => {
    const Driver = [lists(first, second, third, ["far", [-1_000_000, 0], 1_000_000])];
    const session = await pair(({ role, nth }) =>
      role === "Driver" ? (Driver[nth - 1] ?? handOff("blocked")) : undefined,
    );
    await session.solve();

    const [, prompt] = session.prompts("Driver");
    expect(prompt).toContain("Verification says that widestGap(");
    expect(prompt).not.toMatch(/DONE|HANDOFF|cycles are needed/);
  });
});

describe("a problem with several right answers", () => {
  const statement = (task: string, output: string) => `---
number: 7001
difficulty: easy
---

# Widest Gap

${task}

\`\`\`ts
function widestGap(posts: number[]): number[]
\`\`\`

Input: posts = [1,6,7]
Output: ${output}

**Constraints:**

- \`2 <= posts.length <= 9\`
`;
  const writesOracle = (exports: string) => ({
    calls: [
      write(
        TESTS.replace(".test", ".oracle"),
        `const gaps = (posts) => posts.slice(1).map((post, i) => post - posts[i]);
        const posts = (count, int) => [Array.from({ length: count }, () => int(0, 9)).sort()];
        ${exports}
        export const fast = (posts) => solve(posts);
        export const sample = (int) => posts(int(2, 6), int);
        export const build = ({ size, int }) => posts(size(2, 9), int);
        export const largest = () => posts(9, () => 1);`,
      ),
    ],
  });

  it("locks no test that fixes a free order, however it is written", async () => {
    const Driver = [
      lists(
        body("plain", "expect(widestGap([1, 6, 7])).toEqual([5, 1]);"),
        body("joined", "expect(widestGap([1, 6, 7]).join()).toBe('5,1');"),
        body("last", "expect(widestGap([1, 6, 7])[0]).toBe(1);"),
        body("wrong", "expect(widestGap([1, 6, 8]).sort()).toEqual([1, 5]);"),
        body("sorted", "expect(widestGap([1, 6, 7]).sort()).toEqual([1, 5]);"),
      ),
    ];
    const session = await pair(turns({ Driver, Verifier: [writesOracle("export const solve = gaps;")] }), {
      statement: statement("Return the gaps between neighbouring posts, in any order.", "[5,1]"),
      settings: { limits: { requests: 2 } },
    });
    await session.solve();

    expect(session.eventsOf("test-dropped").map(({ findings }) => findings[0].code)).toEqual([
      "order-fixed",
      "order-fixed",
      "order-fixed",
      "value-questioned",
    ]);
    expect(namesOf(session)).toEqual(["sorted"]);
  });

  it("withdraws an example's test when the code gives another right answer", async () => {
    const oracle = `export const solve = (posts) => [posts[0]];
      export const accepts = ([posts], output) => output?.length === 1 && posts.includes(output[0]);`;
    const solution = code("return posts.slice(-1);").replace("): number", "): number[]");
    const script = turns({
      Verifier: [writesOracle(oracle)],
      Driver: [lists(body("example", "expect(widestGap([1, 6, 7])).toEqual([1]);")), handOff("blocked")],
      Navigator: [handOff("dispute", write(CODE, solution))],
    });
    const task = "Return one post in an array. If there are multiple answers, return any of them.";
    const session = await pair(script, { statement: statement(task, "[1]") });
    await session.solve();

    expect(session.eventsOf("ruled")).toMatchObject([{ withdrawn: true, by: "oracle" }]);
    expect(session.prompts("Driver")[1]).toMatch(/\+ +expect\(widestGap.*one of several right answers/s);
  });
});
