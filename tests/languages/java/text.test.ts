import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { loadLanguage } from "../../../languages/registry.ts";
import { requireTools } from "../../../languages/toolchains.ts";
import { scaffoldOf } from "../../../orchestrator/exercise/judge/scaffold.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";
import { folder } from "../../support/folders.ts";
import { SAMPLE } from "./sample.ts";

const java = await loadLanguage("java");

describe("the scaffold", () => {
  it("takes its types from the examples, and renames keywords", () => {
    const subject = problem("f(new: string[][], head: ListNode | null): number", "", [[[["a"]], [1]], 2 ** 40]);
    const { implementation, test } = scaffoldOf(subject, java);
    expect(implementation).toContain("public long f(char[][] newValue, ListNode head) {");
    expect(java.helpersIn(test)[0]).toContain("toList(1, 2)");
  });

  it("offers no helpers for plain values", () => {
    expect(java.helpersIn(scaffoldOf(problem("f(x: number[]): number", ""), java).test)).toEqual([]);
  });

  it("fills a starter's bodies", () => {
    const starters = { java: "public class Box {\r\n\tpublic Box() {\r\n\r\n\t}\r\n\tpublic List<Long> all() {}\r\n}" };
    const { implementation } = scaffoldOf({ ...problem(["Box()", "all(): number[]"], ""), starters }, java);
    expect(implementation).toMatch(/^import java.util.\*;\n\nclass Box \{.*List<Long> all/s);
    expect(implementation.match(/TODO: implement via TDD\n.*Not implemented/g)).toHaveLength(2);
  });

  it.each(["f(x: Robot): number", "f(x: unknown): number", "double(x: number): number"])("refuses %s", (signature) => {
    expect(() => scaffoldOf(problem(signature, ""), java)).toThrow("has no form in Java");
  });
});

it("reads what a solution offers", () => {
  const source =
    "class Solution { private int g() { return 0; } public List<TreeNode> f(char a[], final long... b) { return null; } }";
  const params = [
    { name: "a", type: "string[]" },
    { name: "b", type: "number[]" },
  ];
  expect(java.readSignatures(source)).toEqual([
    { kind: "function", name: "f", params, returns: "(TreeNode | null)[]" },
  ]);
});

it("submits a solution without its package or its copy of a given class", () => {
  const solution =
    "class Node {}\nclass Solution { public int f(ListNode h) { return 0; } int g(Node n) { return 0; } }\n";
  expect(java.submission.text(`package a;\nclass ListNode {}\n${solution}`)).toBe(solution);
});

describe("the linter", () => {
  const fixed = async (source: string, fix = true) => {
    const root = folder();
    writeFileSync(join(root, "Solution.java"), source);
    return (await java.linter.lint(root, ["Solution.java"], fix, AbortSignal.any([]))).fixed["Solution.java"];
  };
  const source = "class A { List<BigInteger> all; int n = IntStream.of(1).sum(); }\n";

  it("writes out the imports that LeetCode would supply", async () => {
    const [math, util, stream] = ["math", "util", "util.stream"].map((name) => `import java.${name}.*;\n`);
    expect(await fixed(source)).toBe(`${math}${util}${stream}\n${source}`);
    expect(await fixed(util + source)).toBe(util + math + stream + source);
    expect(await fixed(source, false)).toBeUndefined();
  });

  it("adds none for a class that is imported, qualified, given or the file's own", async () => {
    const fields = 'List<ListNode> a; java.math.BigInteger b; MyQueue c; String d = "Pattern";';
    expect(await fixed(`import java.util.List;\nclass MyQueue { ${fields} }`)).toBeUndefined();
  });
});

describe("the formatter", () => {
  const format = (text: string) => java.formatter.format(folder(), "Solution.java", text);

  it("lays out a file and a single test, and leaves the imports in their order", async () => {
    const imports = "import java.util.*;\nimport java.io.*;\n";
    expect(await format(`${imports}class A{int x;}`)).toBe(`${imports}\nclass A {\n\n    int x;\n}\n`);
    expect(await format("@Test void a(){f(1);}")).toBe("@Test\nvoid a() {\n    f(1);\n}\n");
  });

  it("says why it cannot", async () => {
    await expect(format(SAMPLE.broken)).rejects.toThrow("line 5");
  });
});

it("says what to install where there is no JDK", async () => {
  vi.stubEnv("PATH", folder());
  await expect(requireTools(java, "judge")).rejects.toThrow("A JDK (Java 17 or later, with javac) was not found.");
});
