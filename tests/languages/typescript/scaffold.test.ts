import { join } from "node:path";
import * as fc from "fast-check";
import { lint } from "markdownlint/sync";
import { parseSync } from "oxc-parser";
import { format } from "prettier";
import { expect, it } from "vitest";
import { readProblem } from "../../../api/problems.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { stubOf } from "../../../languages/typescript/scaffold.ts";
import { filesOf } from "../../../orchestrator/exercise/problem/layout.ts";
import { parseProblem } from "../../../orchestrator/exercise/problem/parse.ts";
import { readmeOf } from "../../../orchestrator/exercise/problem/readme.ts";
import { folder } from "../../support/folders.ts";

const problemOf = (code, input, output = "1") =>
  parseProblem(
    `# 5. Bee's Path\n\n\`\`\`ts\n${code}\n\`\`\`\n\n\`\`\`text\nInput: ${input}\nOutput: ${output}\n\`\`\``,
  );
const typescript = await loadLanguage("typescript");
const layoutOf = (problem) => filesOf(problem, typescript);
function scaffoldFiles(problem) {
  const { readme, implementation, test } = layoutOf(problem);
  const files = typescript.scaffold(problem);
  return { [readme]: readmeOf(problem), [implementation]: files.implementation, [test]: files.test };
}
const plain = problemOf("function walk(steps: number[]): number", "[1]");
const nodes = problemOf("function graftEveryBranch(head: ListNode | null, root: TreeNode | null): number", "[1], [2]");
const design = problemOf("class Jar { add(n: number): void }", '["Jar","add"], [[],[1]]', "[null,null]");
const faultsIn = (text) => lint({ strings: { text }, config: { MD013: false } }).text;

it.each([plain, nodes, design])("writes $signature.name in Prettier's style, with a clean README", async (problem) => {
  const files = scaffoldFiles(problem);
  const { readme, implementation, test } = layoutOf(problem);

  for (const path of [implementation, test]) {
    expect(files[path]).toBe(await format(files[path], { parser: "typescript", singleQuote: true }));
  }
  expect(faultsIn(files[readme])).toEqual([]);
  expect(files[readme]).not.toContain("markdownlint");
  expect(parseProblem(files[readme])).toEqual(problem);
});

it("keeps every word of an untidy statement", () => {
  const statement = "Find a * b * c and (x)[i].\n- one\n\n\n\n```\nInput: 1\nOutput: 1\n```";
  const readme = scaffoldFiles({ ...plain, statement })[layoutOf(plain).readme];
  expect(faultsIn(readme)).toEqual([]);
  expect(readme.replace(/\s+/g, " ")).toContain(statement.replace(/\s+/g, " "));
});

it("has a stub that throws and builders that convert both ways", async () => {
  const files = scaffoldFiles(nodes);
  const builders = files[layoutOf(nodes).test].replace(/^import .*\n/gm, "").replace(/^describe[\s\S]*/m, "");
  const source = `${stubOf(nodes)}${builders}export { toList, fromList, toTree, fromTree };`;
  const built = await import(join(folder({ "built.ts": source }), "built.ts"));
  expect(() => built.graftEveryBranch(null, null)).toThrow("Not implemented");
  expect(built.toTree([1, null, 2, 3]).right.left.val).toBe(3);
  expect(built.toList([1, 2]).next.val).toBe(2);
  for (const tree of [[], [0], [1, null, 2, 0]]) expect(built.fromTree(built.toTree(tree))).toEqual(tree);
  for (const list of [[], [0, 1, 2]]) expect(built.fromList(built.toList(list))).toEqual(list);
});

it("keeps any title as text, in a path inside the workspace", async () => {
  const piece = fc.constantFrom("'", '"', "\\", "../", "');run();('", "`", "*/", "{{a}}", "a", " ", "\u2028");
  const property = fc.property(fc.array(piece), (pieces) => {
    const problem = parseProblem(`# T${pieces.join("")}\n\nInput: 1\nOutput: 1`);
    const { test } = layoutOf(problem);
    const { program, errors } = parseSync("suite.ts", scaffoldFiles(problem)[test]);
    expect(test).toMatch(/^leetcode\/medium\/0000-[a-z0-9-]+\/[a-z0-9-]+\.test\.ts$/);
    expect(errors).toEqual([]);
    expect(program.body).toHaveLength(3);
    expect(program.body[2].expression.arguments[0].value).toBe(problem.title);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

it.each([
  { name: "f() {} run(); function g" },
  { returns: "void {} run(); function g(): void" },
  { returns: "void; run()" },
  { params: [{ name: "a = run()", type: "number" }] },
  { params: [{ name: "a", type: "number = run()" }] },
])("refuses code in a signature: %j", (change) => {
  expect(() => stubOf({ ...plain, signature: { ...plain.signature, ...change } })).toThrow(UserError);
});

it("refuses a slug that is a path", async () => {
  await expect(readProblem({ ...plain, slug: "../../x" })).rejects.toThrow(/slug/);
});
