// What `check` reads from the solution itself: its language, and a signature for a statement that has none.
import { join } from "node:path";
import { expect, it } from "vitest";
import { checkFile, loadProblemFor } from "../../../../orchestrator/exercise/judge/check.ts";
import { languageOfSolution } from "../../../../orchestrator/exercise/judge/packaging.ts";
import { shapeOf } from "../../../../orchestrator/exercise/judge/shape.ts";
import { folder } from "../../../support/folders.ts";
import { problem } from "./problems.ts";

async function shapeFor(statement: string, file: string, code: string) {
  const cwd = folder({ "p.md": `# Sample\n\n${statement}`, [file]: code });
  return shapeOf(await loadProblemFor("p.md", join(cwd, file), { cwd }));
}

it.each([
  ["a.py", "class Solution:\n    def count(self, head: Optional[ListNode]) -> int:\n        return 1\n"],
  ["A.java", "class Solution { public int count(ListNode head) { return 1; } }"],
  ["a.cpp", "class Solution { public: int count(ListNode* head) { return 1; } };"],
])("takes the name and types from %s", async (file, code) => {
  expect(await shapeFor("Input: head = [7]\nOutput: 1", file, code)).toMatchObject({
    name: "count",
    params: [{ kind: "list" }],
  });
});

it("leaves out the helpers that handle a class's own nodes", async () => {
  const code =
    "class Box:\n    def __init__(self): pass\n    def size(self) -> int: return 0\n    def unlink(self, node: Node): pass\n";
  const { methods } = await shapeFor('Input: ["Box","size"], [[],[]]\nOutput: [null,0]', "box.py", code);
  expect(methods.map(({ name }) => name)).toEqual(["size"]);
});

it("knows a multilevel list by the statement", async () => {
  const statement =
    "Each node of a multilevel doubly linked list has a child pointer.\n\nInput: head = [1]\nOutput: [1]";
  const { returns } = await shapeFor(
    statement,
    "A.java",
    "class Solution { public Node flat(Node head) { return head; } }",
  );
  expect(returns.kind).toBe("multilevel");
});

it.each([
  ["a.md", "Mine:\n\n```python3\nx = 1\n```\n", { language: "python" }],
  ["a.txt", "```c++\nint x;\n```", { language: "cpp" }],
  ["a", "#!/usr/bin/env python3\nx = 1", { language: "python" }],
  ["a.ts", "```java\nint x;\n```", { language: "typescript" }],
  ["a.txt", "function f() {}", { language: "typescript" }],
  ["a.md", "```rust\nfn f() {}\n```", { language: "typescript", unsupported: "rust" }],
])("finds the language of %s with %j", (file, text, found) => {
  expect(languageOfSolution(file, text)).toEqual(found);
});

it("does not call a solution wrong for being in Go", async () => {
  const file = join(folder({ "a.go": "func count(n int) int { return 1 }" }), "a.go");
  expect(await checkFile(problem("count(n: number): number", "", [[1], 1]), file, {})).toMatchObject({
    status: "unjudged",
    examples: [{ detail: expect.stringContaining("this file is go") }],
  });
});
