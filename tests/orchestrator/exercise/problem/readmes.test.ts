import { describe, expect, it } from "vitest";
import { bareCode } from "../../../../orchestrator/exercise/judge/packaging.ts";
import { shapeOf } from "../../../../orchestrator/exercise/judge/shape.ts";
import { readProblemText } from "../../../../orchestrator/exercise/problem/formats.ts";
import { isCorrected } from "../../../../orchestrator/exercise/problem/problem.ts";
import { readmeOf } from "../../../../orchestrator/exercise/problem/readme.ts";

const read = (text, code?) => readProblemText(text, { name: "README.md", solution: code && { code } });
const fenced = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;
const response = (content, code = "function countBells(bells: number[]): number {\n\n};", title = "Count Bells") =>
  JSON.stringify({ title, content, codeSnippets: [{ langSlug: "typescript", code }] });

const LINK = "https://example.com/problems/count-bells/";
const EXAMPLE = "Input: bells = [1,0,1]\nOutput: 2";
const EXAMPLES = [{ args: [[1, 0, 1]], expected: 2 }];
const BODY = `Count the bells that ring.\n\nExample 1:\n\n${EXAMPLE}\n\nConstraints:\n\n- \`1 <= bells.length <= 10^5\``;
const PLAIN = `# 13. Count Bells\n\n${BODY}`;
const HTML = `<p>Count the <code>bells</code> that ring.</p>

<p><strong class="example">Example 1:</strong></p>

<div class="example-block">
<p><strong>Input:</strong> <span class="example-io">bells = [1,0,1]</span></p>

<p><strong>Output:</strong> <span class="example-io">2</span></p>
</div>

<p><strong>Constraints:</strong></p>

<ul>
	<li><code>1 &lt;= bells.length &lt;= 10<sup>5</sup></code></li>
</ul>`;
const WORKED = fenced("ts", "function ringing(bells: number[]): number {\n  return bells.filter(secret).length;\n}");

describe("a repository's README", () => {
  it.each([
    `---\ncomments: true\ndifficulty: Easy\n---\n\n<!-- problem:start -->\n\n# [13. Count Bells](${LINK})\n\n[中文](/a/README.md)`,
    `<h2><a href="${LINK}">13. Count Bells</a></h2><h3>Easy</h3><hr>`,
    `<h2><a href="${LINK}">13. Count Bells</a></h2> <img src='https://img.shields.io/badge/Difficulty-Easy-green' alt='Difficulty: Easy' /><hr>`,
    `# [13. Count Bells][link] (Easy)\n\n[link]: ${LINK}`,
    `# [13. Count Bells] - Easy\n\n[13. count bells]: <${LINK}>`,
    `<!-- made by\na tool -->\n[< Previous](../a "A (1)")\n[Next >](../b)\n\n## [13. Count Bells (Easy)](${LINK} "Bells")`,
    `[//]: # (a note)\n# 13. Count Bells ![Easy](https://img.shields.io/badge/-Easy-green)\n\n[Open it](${LINK})`,
    `<div align="center">\n\n# [**13. Count Bells**](${LINK})\n\n</div>\n\n**Difficulty:** <span style="color:green">Easy</span>`,
  ])("has its header read from %j", async (header) => {
    for (const body of [BODY, HTML]) {
      const problem = await read(`${header}\n\n${body}`);
      expect(problem).toMatchObject({
        number: 13,
        title: "Count Bells",
        difficulty: "easy",
        url: LINK,
        examples: EXAMPLES,
      });
      expect(problem.statement).toMatch(/^Count the [^<]*`1 <= bells.length <= 10\^5`$/);
    }
  });

  it.each([
    '**Input:** <span class="example-io">bells = [1,0,1]</span>\n\n**Output:** <span class="example-io">2</span>',
    "<b>Input:</b> <code>bells = [1,0,1]</code><br>\n<b>Output:</b>&nbsp;2<br/>",
    "<pre>Input: bells = [1,0,1]\n\nOutput: 2</pre>",
    `<details><summary>Examples</summary>\n\n${EXAMPLE}\n\n</details>`,
  ])("has its example read from %j", async (example) => {
    expect((await read(`# Bells\n\nCount them.\n\n${example}\n`)).examples).toEqual(EXAMPLES);
  });

  it("keeps tags that are code or data", async () => {
    const body =
      'Strip `<i hidden>a</i>` from a List<Template> if a <b and c> d.\n\nInput: s = "<b>&amp;</b><!-- c -->"\nOutput: 1';
    expect(await read(`# Tags\n\n${body}`)).toMatchObject({
      statement: body,
      examples: [{ args: ["<b>&amp;</b><!-- c -->"] }],
    });
  });
});

describe("spoilers", () => {
  it.each([
    `## Solutions\n\n### Solution 1: secret\n\n${WORKED}\n\n### Example\n\nInput: secret\nOutput: 1`,
    "## 💡 Approach\n\nA secret.\n\n## Why\n\nA secret.",
    "Editorial\n---\n\nA secret.",
    "**Hint 1:** A secret.",
    "Hint 1\nA secret.",
    "### Hints\n\n- A secret.",
    "<details><summary>Click me</summary>\n\nA secret.\n\n</details>",
    "<div><details><summary>Hint</summary><p>A secret.</p></details></div>",
    "<h2>My Solution</h2><p>A secret.</p>",
    "<!-- solution:start -->\n\nA secret.",
    "**Related Topics**:\n[secret](https://example.com)",
    "## Explanation\n\nA secret.",
    `Use the secret.\n\n1. More secret.\n\nHere it is:\n\n${WORKED}\n\nThe secret is fast.`,
    `## Two secret pointers\n\nMove them.\n\n## Code\n\n${fenced("go", "func f(a []int) int {\n\treturn secret(a)\n}")}`,
    fenced("", "class Solution:\n    def f(self, a):\n        return secret(a)"),
  ])("such as %j are left out, with a warning", async (spoiler) => {
    for (const body of [BODY, HTML]) {
      const problem = await read(`# Bells\n\n${body}\n\n${spoiler}\n`);
      expect(JSON.stringify(problem) + readmeOf(problem)).not.toContain("secret");
      expect(problem.statement).toMatch(/10\^5`$/);
      expect(problem).toMatchObject({ examples: EXAMPLES, warnings: [expect.stringContaining("left out")] });
    }
  });

  it.each([
    `Count.\n\nHint: a secret.\n\nAll of them.\n\n${EXAMPLE}\n\nConstraints:\n\n- few`,
    `Count.\n\n## Approach\n\nA secret.\n\n## Task\n\nAll of them.\n\n${EXAMPLE}\n\nConstraints:\n\n- few`,
    `Count.\n\n${WORKED}\n\nAll of them.\n\n${EXAMPLE}\n\nConstraints:\n\n- few`,
    `Count. All of them.\n\n${EXAMPLE}\n\n## Hints\n\nA secret.\n\n## Constraints\n\n- few`,
  ])("are taken out of the middle of %j", async (body) => {
    const { statement } = await read(`# Bells\n\n${body}`);
    expect(statement).not.toContain("secret");
    expect(statement).toMatch(/^Count\..*All of them\..*Output: 2.*- few$/s);
  });

  it.each([
    `${EXAMPLE}\n\n### Explanation\n\nTwo ring.\n\n## Notes\n\nA solution exists.`,
    `## Algorithm\n\nRing each.\n\n${fenced("ts", "function loud(x: number, y: number) {\n  return x * y;\n}")}\n\n${fenced("ts", "function f(bells: number[]): number")}\n\n${EXAMPLE}`,
    `${EXAMPLE}\n\n## Code\n\n${fenced("ts", "function f(bells: number[]): number {\n  // return the count\n  return 0;\n}")}`,
    `${EXAMPLE}\n\n${fenced("ts", 'function f(bells: number[]): number {\n  throw new Error("to do");\n}')}`,
  ])("are not seen in %j", async (body) => {
    const problem = await read(`# Bells\n\n${body}`);
    expect([problem.statement, problem.warnings]).toEqual([body, undefined]);
  });

  it("still give the signature, unless a checked solution has its own", async () => {
    const text = `${PLAIN}\n\n## Solution\n\n${WORKED}`;
    expect((await read(text)).signature.name).toBe("ringing");
    expect((await read(text, "function mine(bells: number[]) {}")).signature.name).toBe("mine");
  });

  it("do not give a class its helper methods", async () => {
    const code = "class Jar {\n  add(x: number): void { this.siftUp(x); }\n  siftUp(x: number): void {}\n}";
    const { signature } = await read(
      `# Jar\n\nInput\n["Jar","add"]\n[[],[1]]\nOutput\n[null,null]\n\n## Solution\n\n${fenced("ts", code)}`,
    );
    expect(signature).toMatchObject({ methods: [{ name: "add" }] });
  });
});

describe("invisible text", () => {
  const tagged = [..."secret"].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");
  const styles = [
    "opacity: 0",
    "DISPLAY:none !important",
    "visibility: hidden",
    "font-size: 0px",
    "height: 0; overflow: hidden",
    "width:0;height:0",
    "position: absolute; left: -9999px",
    "text-indent: -100em",
    "color: transparent",
    "color: #fff; background: #fff",
    "transform: scale(0)",
  ];

  it.each([
    ...styles.map((style) => `<span style="${style}">a <span>b</span> secret</span>`),
    "<b hidden>secret</b>",
    "<i class='sr-only'>secret</i>",
    '<style>.x { display: none }</style><u class="x">secret</u>',
    "<!-- secret -->",
    `\u200B\u200D\u2060\u202E\u00AD${tagged}`,
    "&#8203;&#xE0041;",
    "\u001B[32m",
  ])("%j is dropped on every route", async (hidden) => {
    const html = HTML.replace("that", `th${hidden}at`).replace("[1,0,1]", `[1,0,${hidden}1]`);
    const markdown = PLAIN.replace("that", `th${hidden}at`);
    for (const text of [html, `<html><body>${html}</body></html>`, `# Bells\n\n${html}`, response(html), markdown]) {
      const problem = await read(text);
      expect(problem.statement).toContain(" that ring.");
      expect(problem.examples).toEqual(EXAMPLES);
    }
  });

  it("is dropped from a title, and from an element that is never closed", async () => {
    const problem = await read(response(`<p hidden>secret${HTML}`, undefined, `Bells${tagged}`));
    expect(problem).toMatchObject({ title: "Bells", statement: expect.stringMatching(/^Count the/) });
  });

  it("does not include styled text, or what emoji and scripts are spelled with", async () => {
    const word = "👩‍🚀❤️می‌رود";
    const text = `<p style="opacity: 0.8; font-size: 0.85rem; margin-left: -2px">Seen.</p>\n\nInput: s = "${word}"\nOutput: 1`;
    expect(await read(`# T\n\n${text}`)).toMatchObject({
      statement: expect.stringContaining("Seen."),
      examples: [{ args: [word] }],
    });
  });
});

describe("refusals", () => {
  it.each([
    ["The first line holds n.\n\nExample\nInput\n3\nOutput\n6", /is a problem on standard input and output/],
    ["Read names from standard input.\n\nSample Input\nann bo\nSample Output\nbo", /is a problem on standard input/],
    ["Input: n = 3\nOutput:\n10\n2\n16", /Output of several lines, which goes on with "2"/],
    ["Input: n = 3\nOutput: [1]\n\n[2]", /Output of several lines/],
    ["Input: n = 3\nOutput: 2\n4 5", /Output of several lines/],
    ["Input: n = 3\nOutput: 2<br>YES", /Output of several lines/],
    [`Input: n = 3\nOutput:\n${fenced("", "2\nann and bo")}`, /Output of several lines/],
    ["Input: fn = (n) => n + 1, x = 1\nOutput: 3", /whose input is code/],
    ["Input: x = 1, fns = [function (x) { return x; }]\nOutput: 3", /whose input is code/],
  ])("name the cause for %j", async (body, message) => {
    await expect(read(`# T\n\n${body}`)).rejects.toThrow(message);
  });

  it("blame no example of a function that returns a function", async () => {
    const text = response(
      '<pre>Input: n = 1\n["call"]\nOutput: [1]</pre>',
      "function tick(n: number): () => number {}",
    );
    await expect(read(text)).rejects.toThrow(/whose input is code/);
  });

  it.each(["1 + 1 = 2", "Two of them ring.", "Explanation\n2"])(
    "spare an output that is followed by %j",
    async (line) => {
      expect((await read(`# T\n\nThe first line has bells.\n\n${EXAMPLE}\n${line}`)).examples).toEqual(EXAMPLES);
    },
  );
});

describe("a signature", () => {
  const typesOf = ({ signature }) => [...signature.params.map(({ type }) => type), signature.returns];

  it.each([
    ["type Bell = number;\ntype Row = Bell[];", "Row", "number[]"],
    ["export type Bell = 0 | 1;", "Bell[]", "(0 | 1)[]"],
    ["type List<T> = T[];", "List<number>", "number[]"],
    ["type Head = ListNode | null;\ntype ListNode = { val: number };", "Head", "ListNode | null"],
    ["interface Bell {\n  tone: number\n  name: string\n}", "Bell[]", "{ tone: number; name: string }[]"],
    ["type Nest = number | Nest[];", "Nest", "number[]"],
  ])("has the aliases %j spelled out", async (aliases, type, plain) => {
    const head = `function f(bells: ${type}): number {}`;
    for (const problem of [
      await read(`${PLAIN}\n\n${fenced("ts", `${aliases}\n${head}`)}`),
      await read(`${PLAIN}\n\n${fenced("ts", aliases)}\n\n${fenced("ts", head)}`),
      await read(PLAIN, `${aliases}\n${head}`),
    ]) {
      expect(typesOf(problem)).toEqual([plain, "number"]);
    }
  });

  it.each([
    [
      "python",
      "# class ListNode:\nclass Solution:\n    def ring(self, head: Optional[ListNode], rows: List[List[int]]) -> None:\n",
    ],
    ["java", "class Solution {\n    public void ring(ListNode head, List<int[]> rows) {\n\n    }\n}"],
    ["cpp", "class Solution {\npublic:\n    void ring(ListNode *head, vector<vector<int>>& rows) {\n\n    }\n};"],
  ])("is read from starting code in %s", async (language, code) => {
    const problem = await read(`# T\n\nInput: [1], []\nOutput: [1]\n\n${fenced(language, code)}`);
    expect(problem.signature).toMatchObject({ name: "ring", params: [{ name: "head" }, { name: "rows" }] });
    expect([typesOf(problem), problem.warnings]).toEqual([["ListNode | null", "number[][]", "void"], undefined]);
  });

  it("is a method of a solution's class Solution", async () => {
    const solution = "class Solution {\n  sum(a) {}\n  ring = (a: number[]): number => this.sum(a);\n}";
    expect((await read(PLAIN, solution)).signature).toMatchObject({ kind: "function", name: "ring" });
  });
});

describe("several answers", () => {
  const allows = async (words) => shapeOf(await read(`# T\n\n${words}\n\nInput: n = 5\nOutput: [2,3]`)).severalAnswers;

  it.each([
    "Return an array representing any split.",
    "Construct any split that is fair.",
    "Return one such split.",
    "Any split in which both pay will be accepted.",
    "Any valid split will do.",
    "If several splits exist, return one of them.",
    "The answer is not necessarily unique.",
    "There may be multiple valid answers.",
    "It does not matter which one you return.",
  ])("are allowed by %j", async (words) => {
    expect(await allows(words)).toBe(true);
  });

  it.each([
    "Return the shares in any order.",
    "There may be multiple answers, so return the smallest.",
    "Any answer within 10^-5 of the exact one is accepted.",
    "If you cannot find any split, return an empty array.",
  ])("are not allowed by %j", async (words) => {
    expect(await allows(words)).toBe(false);
  });
});

describe("a problem that an earlier reader stored", () => {
  const body = `Count the <span hidden>secret</span> <b>bells</b>.\n\n${EXAMPLE}\n\n## Solution\n\n${WORKED}`;
  const stored = async (statement) => ({ ...(await read(`# T\n\n${EXAMPLE}`)), statement, reader: undefined });

  it("is not corrected by being read more cleanly", async () => {
    expect(isCorrected(await stored(body), await read(`# T\n\n${body}`))).toBe(false);
  });

  it.each([
    [body, body.replace("Count", "Sum")],
    [body, body.replace("Output: 2", "Output: -2")],
    [`n < 5\n\n${EXAMPLE}`, `n <= 5\n\n${EXAMPLE}`],
  ])("is corrected by edit %#", async (before, after) => {
    expect(isCorrected(await stored(before), await read(`# T\n\n${after}`))).toBe(true);
  });

  it("differs from one of this reader, for which a deleted word counts", async () => {
    expect(isCorrected(await read(PLAIN), await read(PLAIN.replace(" that ring", "")))).toBe(true);
  });
});

describe("a solution's packaging", () => {
  it.each([
    ["\uFEFF#!/usr/bin/env node\nf();\n", "\nf();\n"],
    [`Here it is:\n${fenced("ts", "function f() {}")}\n${fenced("ts", "f();")}`, "\n\nfunction f() {}\n"],
  ])("is taken off %j, and the lines stay", (written, code) => {
    expect(bareCode(written)).toBe(code);
  });

  it("is not a fence in a comment", () => {
    const code = `/*\n${fenced("ts", "f();")}\n*/\nfunction f() {}`;
    expect(bareCode(code)).toBe(code);
  });
});
