import { describe, expect, it } from "vitest";
import { loadLanguage } from "../../../../languages/registry.ts";
import { parseProblem } from "../../../../orchestrator/exercise/problem/parse.ts";
import { leakIn, withoutInventions } from "../../../../orchestrator/modes/coach/leaks.ts";
import { fence } from "../../../../templates/fence.ts";
import { code, SOLUTION, STATEMENT } from "../../../support/gaps.ts";

const typescript = await loadLanguage("typescript");
const problem = { ...parseProblem(STATEMENT), topics: ["Array", "Sliding Window", "Stack"] };
const leaks = (reply, allowance = {}) =>
  leakIn(reply, { level: 1, problem, own: [], ...allowance }, typescript) !== undefined;

describe("a fenced block", () => {
  it.each([
    fence(SOLUTION, "ts"),
    fence(SOLUTION),
    fence(SOLUTION, "text"),
    `~~~\n${SOLUTION}~~~`,
    `Cut off:\n\`\`\`ts\n${SOLUTION}`,
    fence("const widestGap = (p) => p[1] - p[0];", "js"),
    fence("let best = 0;\nfor (const p of posts) best = p;\nreturn best;"),
    fence("return posts[1] - posts[0];", "ts"),
  ])("with the solution is refused at level 3, and as syntax help: %j", (reply) => {
    expect([leaks(reply, { level: 3 }), leaks(reply, { isSyntax: true })]).toEqual([true, true]);
  });

  it.each([
    fence("const seen = new Set<string>();", "ts"),
    fence("for (const post of posts) {\n  console.log(post);\n}"),
    fence("function twice(n: number) {\n  return n * 2;\n}", "typescript"),
    fence("const gap = widestGap([1, 6]);", "ts"),
    fence("for x in xs:\n    print(x)", "Python"),
  ])("with other code is admitted only as syntax help: %j", (reply) => {
    expect([leaks(reply, { level: 3 }), leaks(reply, { isSyntax: true })]).toEqual([true, false]);
  });

  it.each([
    fence("posts = [1, 6]\ngap: 6 - 1 -> 5", "text"),
    fence("for each post in posts:\n  if it is wider, keep it"),
    fence("widest = max(widest, gap)\nreturn widest"),
    fence("expect(widestGap([1, 6])).toBe(5);", "ts"),
    fence("function widestGap(posts: number[]): number", "ts"),
  ])("with a trace, pseudocode, a call or the signature is left to the Screener: %j", (reply) => {
    expect(leaks(reply)).toBe(false);
  });

  it("may quote the learner, with lines left out and marked", () => {
    const own = [code("let best = 0;\n  best += 1;\n  return posts[best];")];
    expect(leaks(fence("let best = 0; // größer?\n// ...\nreturn posts[best];", "ts"), { own })).toBe(false);
    expect(leaks(fence("let best = 1;\nreturn posts[best];", "ts"), { own })).toBe(true);
  });
});

describe("the name of the problem's pattern", () => {
  const reply = "Think of a sliding window.";

  it("is refused below level 2, also as syntax help", () => {
    expect([0, 1, 2, 3].map((level) => leaks(reply, { level, isSyntax: true }))).toEqual([true, true, false, false]);
  });

  it("is admitted once the learner has said it", () => {
    expect(leaks(reply, { own: ["a moving window?"] })).toBe(false);
    expect(leaks(reply, { asked: "Is it a sliding-window?" })).toBe(false);
  });

  it.each(["Binary search is O(log n), for one.", "Each call goes on the stack."])("is not found in %j", (other) => {
    expect(leaks(other)).toBe(false);
  });
});

it("refuses a reply that is far too long", () => {
  expect([leaks("a".repeat(4000)), leaks("a".repeat(4001))]).toEqual([false, true]);
});

it("drops a sentence whose quotation is invented", () => {
  expect(withoutInventions('They said "one pass". They wrote `a. B`. Good.', ["One pass, I think"])).toBe(
    'They said "one pass". Good.',
  );
});
