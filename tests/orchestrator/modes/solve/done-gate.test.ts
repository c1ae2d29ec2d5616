import { describe, expect, it } from "vitest";
import {
  CASES,
  type Case,
  CODE,
  code,
  DONE,
  FIRST_GAP,
  green,
  ORACLE,
  oracle,
  red,
  SOLUTION,
  suite,
  TESTS,
  write,
} from "../../../support/gaps.ts";
import { pair, type Script, turns } from "../../../support/pair.ts";

/** Four cycles that meet every countable criterion, and that the wrong FIRST_GAP passes. */
const WEAK: Case[] = [...CASES.slice(0, 3), ["a wide first gap", [0, 8, 9], 8]];
const adds = (...cases: Case[]) => ({ calls: [write(TESTS, suite(...cases))], text: red() });
const writesOracle = (source: string) => ({ calls: [write(ORACLE, source)], text: "Written." });
// Right on the examples and the tests, and wrong when a post stands at -9.
const WRONG_ORACLE = writesOracle(oracle("posts[i] - posts[i - 1] + (posts[0] === -9 ? 1 : 0)"));

function weakPair(afterwards: Script): Script {
  return (move) => (move.role === "Driver" && move.written === 3 ? adds(...WEAK) : afterwards(move));
}

describe("the done gate", () => {
  it("names each criterion that an early DONE misses", async () => {
    const Navigator = [{ calls: [write(CODE, code("return 0;"))], text: green({ "Next step": "DONE" }) }];
    const session = await pair(turns({ Navigator, Driver: [undefined, DONE, DONE] }), {
      settings: { limits: { retries: 1 } },
    });

    expect(await session.solve()).toMatchObject({ status: "stopped", limit: "retries" });
    expect(session.eventsOf("done-refused")[0].unmet).toEqual([
      "This example has no test: widestGap([1,6]) is 5.",
      expect.stringContaining("An edge case is missing"),
      "At least 4 cycles are needed; 1 are complete.",
    ]);
  });

  it("feeds a counterexample back as the next RED test", async () => {
    const session = await pair(
      weakPair(({ role, prompt }) => {
        const [, posts, gap] = /Verification says that widestGap\((.*?)\) is (\d+)/.exec(prompt) ?? [];
        return role === "Driver" && posts
          ? adds(...WEAK, ["counterexample", JSON.parse(posts), Number(gap)])
          : undefined;
      }),
    );

    expect(await session.solve()).toMatchObject({
      status: "solved",
      verified: true,
      cycles: { red: 3, confirming: 2 },
    });
    expect(session.eventsOf("verification").map(({ result }) => result.status)).toEqual(["wrong", "passed"]);
    expect(session.read(CODE)).toBe(SOLUTION);
  });

  it("never calls a wrong solution solved because the Driver keeps saying DONE", async () => {
    const session = await pair(
      weakPair(() => undefined),
      { settings: { limits: { retries: 2 } } },
    );

    expect(await session.solve()).toMatchObject({ status: "stopped", verified: false, limit: "retries" });
    expect(session.read(CODE)).toBe(FIRST_GAP);
    expect(session.counts.Verifier).toBe(2);
  });

  it("sends a quadratic solution back to the Navigator", async () => {
    const quadratic = SOLUTION.replace(
      "posts[i] - posts[i - 1]",
      "posts[i] - posts.slice(0, i).reduce((a, b) => Math.max(a, b))",
    );
    const session = await pair(
      turns({ Navigator: [undefined, undefined, { calls: [write(CODE, quadratic)], text: green() }] }),
    );

    expect(await session.solve()).toMatchObject({ status: "solved", verified: true });
    expect(session.prompts("Navigator")[3]).toContain("largest input");
    expect(session.subjects()).toContain("refactor: after cycle 4");
    expect(session.read(CODE)).toBe(SOLUTION);
  });
});

describe("a wrong oracle", () => {
  const disputes = { text: red({ "Next step": "DISPUTE — the statement says otherwise" }) };
  const disputing =
    (Verifier): Script =>
    (move) =>
      move.role === "Driver" && move.prompt.includes("Verification says") ? disputes : turns({ Verifier })(move);

  it("is sent back when it misses an example, and the session ends unverified without one", async () => {
    const missesExamples = writesOracle(oracle("1"));
    const session = await pair(({ role }) => (role === "Verifier" ? missesExamples : undefined));

    expect(await session.solve()).toMatchObject({
      status: "solved",
      verified: false,
      verification: expect.stringMatching(/^not verified/),
    });
    expect(session.counts.Verifier).toBe(3);
    expect(session.read(ORACLE)).toBeUndefined();
  });

  it("is mended after the Driver disputes its counterexample", async () => {
    const session = await pair(disputing([WRONG_ORACLE]));

    expect(await session.solve()).toMatchObject({ status: "solved", verified: true });
    expect(session.prompts("Verifier")[1]).toContain("is in doubt");
    expect(session.prompts("Verifier").join()).not.toContain("let widest");
  });

  it("is set aside when the Verifier stands by it, and the right solution stays", async () => {
    const session = await pair(disputing([WRONG_ORACLE, WRONG_ORACLE]));

    expect(await session.solve()).toMatchObject({
      status: "solved",
      verified: false,
      verification: expect.stringContaining("still differ"),
    });
    expect(session.read(CODE)).toBe(SOLUTION);
  });
});
