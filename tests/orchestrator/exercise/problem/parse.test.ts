import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { UserError } from "../../../../enforcer/errors.ts";
import { parseProblem } from "../../../../orchestrator/exercise/problem/parse.ts";
import { problemSchema } from "../../../../orchestrator/exercise/problem/problem.ts";

const EXAMPLE = 'Input: words = ["a","b"], k = -1\nOutput: "ab"';
const titled = (body) => parseProblem(`# Join Words\n\n${body}`);
const withCode = (code, example = EXAMPLE) => titled(`\`\`\`ts\n${code}\n\`\`\`\n\n${example}`);

describe("the header", () => {
  it.each([
    "---\nnumber: 0012\ndifficulty: Easy\n---\n# Join Words",
    "---\ntitle: Join Words\nnumber: 12\ndifficulty: easy\n---",
    "\uFEFF# 12. Join Words\r\n\r\nDifficulty: Easy\r",
    "12. Join Words\n===\n\n**Difficulty:** Easy",
    "Join Words\n---\n- **Number**: 12\n- **Difficulty**: `easy`",
    "**12. Join Words**\n\nEasy",
    "## 0012 - Join Words (Easy) ##",
    "LeetCode #12: Join Words\nDifficulty: easy\n\n---",
    "Title: 12. Join Words\nDifficulty: EASY",
    "# [12. Join Words](https://example.com/p)\n\nDifficulty: ![Easy](https://example.com/b)",
  ])("reads %j", (header) => {
    expect(parseProblem(`${header}\n\nJoin them.\n\n${EXAMPLE}\n`)).toMatchObject({
      number: 12,
      title: "Join Words",
      slug: "join-words",
      difficulty: "easy",
      statement: `Join them.\n\n${EXAMPLE}`,
    });
  });

  it.each([
    ["132 Steps", "132-steps", "solve132Steps"],
    ["1-bit Flags", "1-bit-flags", "solve1BitFlags"],
    ["Delete", "delete", "solveDelete"],
    ["Expect", "expect", "solveExpect"],
    ["The Café's Queue", "the-cafes-queue", "theCafesQueue"],
    ["../../up", "up", "up"],
  ])("names things after %j", (title, slug, name) => {
    const problem = parseProblem(`# ${title}\n${EXAMPLE}`);
    expect(problem).toMatchObject({ number: 0, difficulty: "medium", title, slug, signature: { name } });
  });

  it("keeps titles without Latin letters apart", () => {
    expect(parseProblem(`# 山\n${EXAMPLE}`).slug).not.toBe(parseProblem(`# 川\n${EXAMPLE}`).slug);
  });

  it.each([
    ["difficulty: tricky", /invalid difficulty/],
    ["number: -3", /invalid number/],
    ["title: a: b", /unreadable front matter/],
  ])("refuses %j", (field, message) => {
    expect(() => parseProblem(`---\n${field}\n---\n# T\n${EXAMPLE}`)).toThrow(message);
  });
});

describe("examples", () => {
  it.each([
    '**Input:** words = ["a","b"], k = -1  \n**Output:** "ab"  \n**Explanation:** 3 is no answer.',
    '- **Input**: `words = ["a","b"]`, `k = -1`\n- **Output**: `"ab"`',
    '### Input\n\n```\nwords = [\n  "a",\n  "b",\n]\nk = -1\n```\n\n### Output\n\n```json\n"ab"\n```',
    "Input: words = [“a”, ‘b’], k = −1\nOutput: “ab”.",
    '> Input: words = \\["a",\n> "b"\\], k = -1\n> Output: "ab" (both)',
    "Example 1: input: words = ['a','b']; k = -1 -> Output: 'ab'",
    '*Input:* words = ["a","b"], k = -1 *Output:* "ab"',
    'Input:\n["a","b"]\n-1\nOutput:\n"ab"',
    `Input: some words\nOutput: one word\n\n## Examples\n\n${EXAMPLE}`,
  ])("reads %j", (text) => {
    expect(titled(text).examples).toEqual([{ args: [["a", "b"], -1], expected: "ab" }]);
  });

  it.each([
    ["Just prose.", /has no examples/],
    ["Input: a = [1,2\nOutput: 1", /example 1 has an unreadable Input at "a = \[1,2"/],
    ["Input: n = 1,000\nOutput: 1", /unreadable Input/],
    ["Input: n = process.exit()\nOutput: 1", /unreadable Input/],
    [`Input: a = ${"[".repeat(9999)}${"]".repeat(9999)}\nOutput: 1`, /unreadable Input/],
    ["Input: n = 1\nOutput: 3 or 4", /unreadable Output/],
    ["Input: n = 1\nOutput: Infinity", /unreadable Output/],
    [`${EXAMPLE}\nInput: n = 1`, /example 2 has an Input but no Output/],
    [`${EXAMPLE}\nInptu: n = 1\nOutput: 2`, /example 2 has an Output but no Input/],
    [`${EXAMPLE}\nInput: n = 1\nOutput: 2`, /example 2 has 1 input value/],
    [`${EXAMPLE}\n\nExample 2:\nIn: 1\nOut: 2`, /numbers 2 examples, but 1/],
  ])("refuses case %#", (text, message) => {
    expect(() => titled(text)).toThrow(message);
  });

  it("puts named arguments in the signature's order", () => {
    expect(withCode("function f(k: number, words: string[]): string").examples[0].args).toEqual([-1, ["a", "b"]]);
  });
});

describe("the signature", () => {
  const params = [
    { name: "words", type: "string[]" },
    { name: "k", type: "number" },
  ];

  it.each([
    "function join(words: string[], k: number): string",
    "export function join(words: string[], k: number = run()): string {\n  run();\n}",
    "function join(words: string[], k: number): string { ... }",
    "function join(words: string[], k: number): string {",
    "const join = (words: string[], k: number): string =>",
    "var join = function (words, k) {};",
    "function join<T>(words: T[], k: number): T",
    "function other(x: number): void;\nfunction join(words: string[], k: number): string;",
  ])("reads %j", (code) => {
    expect(withCode(code).signature).toEqual({ kind: "function", name: "join", params, returns: "string" });
  });

  it("is found outside a code block", () => {
    expect(titled(`Write \`function join(words, k)\`.\n\n${EXAMPLE}`).signature.name).toBe("join");
  });

  it("is inferred from all the examples", () => {
    const { signature } = titled(
      "Input: new = [], b = [[1]]\nOutput: null\nInput: new = [1,null], b = []\nOutput: True",
    );
    expect(signature).toEqual({
      kind: "function",
      name: "joinWords",
      params: [
        { name: "arg1", type: "(number | null)[]" },
        { name: "b", type: "number[][]" },
      ],
      returns: "boolean | null",
    });
  });

  it("is the solution's where the statement has none, whatever helpers stand beside it", () => {
    const statement = "# Longest Queue\n\nCount them.\n\nInput: head = [1,2], k = 1\nOutput: 2\n";
    const solution = `function size(node: ListNode): number { return 0; }
      function longest(head: ListNode | null, k: number, depth = 0): number { return size(head); }`;
    expect(parseProblem(statement, { solution: { code: solution } }).signature).toMatchObject({
      name: "longest",
      params: [{ type: "ListNode | null" }, { type: "number" }],
    });
  });

  it("is a class for a design problem, declared or not", () => {
    const example = 'Input\n["Jar","add","count"]\n[[3],["x"],[]]\nOutput\n[null,null,1]';
    const code = "class Jar {\n constructor(private arg1: number)\n add(arg1: string): void\n count(): number\n}";
    const methods = [
      { name: "add", params: [{ name: "arg1", type: "string" }], returns: "void" },
      { name: "count", params: [], returns: "number" },
    ];
    const expected = { kind: "class", name: "Jar", params: [{ name: "arg1", type: "number" }], methods };
    expect(withCode(code, example).signature).toEqual(expected);
    expect(titled(example).signature).toEqual(expected);
  });

  it("must fit the examples", () => {
    expect(() => withCode("function join(words: string[]): string")).toThrow(/2 input value\(s\), but join takes 1/);
  });

  it("is not replaced by a guess when it is mistyped", () => {
    expect(() => withCode("function join(words: string[, k: number): string")).toThrow(/signature.*cannot be read/);
  });
});

describe("for any input", () => {
  const value = fc.jsonValue({ maxDepth: 3 }).map((json) => JSON.parse(JSON.stringify(json)));

  it("gives back the values that were written, in every layout", async () => {
    const examples = fc.array(fc.record({ args: fc.tuple(value, value), expected: value }), {
      minLength: 1,
      maxLength: 3,
    });
    const layout = fc.record({
      bold: fc.constantFrom("", "**", "__"),
      fence: fc.constantFrom("", "```"),
      newline: fc.constantFrom("\n", "\r\n"),
      indent: fc.constantFrom(0, 2),
    });
    const property = fc.property(examples, layout, (written, { bold, fence, newline, indent }) => {
      const show = (json) => JSON.stringify(json, null, indent);
      const blocks = written.map(
        ({ args, expected }) =>
          `${fence}\n${bold}Input:${bold} a = ${show(args[0])}, b = ${show(args[1])}\n` +
          `${bold}Output:${bold} ${show(expected)}\nExplanation: so it is.\n${fence}`,
      );
      expect(titled(blocks.join("\n\n").replaceAll("\n", newline)).examples).toEqual(written);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("gives a valid problem or a UserError for damaged text", async () => {
    const whole = `---\nnumber: 1\n---\n# T\n\`\`\`ts\nfunction f(words: string[], k: number): string\n\`\`\`\n${EXAMPLE}`;
    const property = fc.property(fc.nat(whole.length), fc.nat(8), fc.string(), (at, cut, noise) => {
      try {
        return problemSchema.safeParse(parseProblem(whole.slice(0, at) + noise + whole.slice(at + cut))).success;
      } catch (error) {
        return error instanceof UserError;
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
