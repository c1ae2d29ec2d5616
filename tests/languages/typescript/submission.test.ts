import { describe, expect, it } from "vitest";
import { stubOf } from "../../../languages/typescript/scaffold.ts";
import { submissionText } from "../../../languages/typescript/submission.ts";
import { parseProblem } from "../../../orchestrator/exercise/problem/parse.ts";

const NODE = "class Node {\n  next: Node | null = null;\n}\n";

describe("the text that LeetCode takes", () => {
  it.each([
    [
      "export",
      "// é😀 export\nexport function f() {\n  return 'export x';\n}",
      "// é😀 export\nfunction f() {\n  return 'export x';\n}",
    ],
    ["a default export", "export default function f() {}", "function f() {}"],
    [
      "exports at the end",
      "function f() {}\n\nexport { f, f as g };\nexport default f;\n",
      "function f() {}\n\nconst g = f;",
    ],
    ["a shebang, a BOM and CRLF", "\uFEFF#!/usr/bin/env node\r\nexport const f = () => 1;\r\n", "const f = () => 1;"],
    [
      "global libraries",
      "import _ from 'lodash';\nimport { MinHeap } from '@datastructures-js/heap';\n\nlet a;",
      "let a;",
    ],
    ["required globals", "const { Queue } = require('@datastructures-js/queue');\nlet a;", "let a;"],
    ["lodash's functions", "import { sum, max as most } from 'lodash';", "const sum = _.sum;\nconst most = _.max;"],
    ["shared node classes", "import { ListNode } from '../../nodes';\nlet a;", "let a;"],
    [
      "a node class that is taken",
      `/** Given. */\n${NODE}\nexport function f(head: Node) {}`,
      "function f(head: Node) {}",
    ],
    [
      "a node class that a method takes",
      `export ${NODE}export class C {\n  f(root: Node) {}\n}`,
      "class C {\n  f(root: Node) {}\n}",
    ],
    ["a given function", "// A global.\ndeclare function guess(n: number): number;\n\nlet a;", "let a;"],
  ])("does without %s", (_name, source, text) => {
    expect(submissionText(source)).toBe(`${text}\n`);
  });

  it.each([
    ["a library that is no global", "import { Trie } from '@datastructures-js/trie';\n"],
    ["a design's own nodes", `${NODE}export class Cache {\n  unlink(node: Node) {}\n}\n`],
    [
      "nodes that only private methods take",
      `export ${NODE}export class Cache {\n  private unlink(node: Node) {}\n}\n`,
    ],
    ["a helper's nodes", `${NODE}function add(node: Node) {}\nexport function f(words: string[]) {}\n`],
    ["code that came from LeetCode", `${NODE}function add(node: Node) {}\n`],
  ])("keeps %s", (_name, source) => {
    expect(submissionText(source)).toBe(source.replaceAll("export ", ""));
  });

  it("leaves only the function of a stub with lists and trees", () => {
    const head = "function f(head: ListNode | null): TreeNode | null";
    const problem = parseProblem(`# A\n\`\`\`ts\n${head}\n\`\`\`\nInput: head = [1]\nOutput: [1]`);
    expect(submissionText(stubOf(problem)).split("\n")[0]).toBe(`${head} {`);
  });

  it("refuses code from another file", () => {
    expect(() => submissionText("import { gcd } from './maths';")).toThrow("LeetCode takes one file");
  });
});
