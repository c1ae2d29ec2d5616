import { expect, it } from "vitest";
import { cli } from "../../support/cli.ts";
import { folder } from "../../support/folders.ts";
import { question } from "../../support/leetcode.ts";

const response = JSON.stringify({ data: { question: question() } });
const cwd = folder({
  "one.json": response,
  "many.jsonl": `${response}\r\n{"cut\r\n\r\n${response}\r\n`,
  "open.md": "# Pick\nReturn any of them.\n\nInput: items = [1,2]\nOutput: 1\n",
  "pick.ts": "const pick = (items: number[]) => items[1];",
  "right.ts": "function tallest(stacks: number[]): number { return stacks.reduce((a, b) => Math.max(a, b)); };",
  "lucky.ts": "function tallest(stacks: number[]): number { return 4; };",
  "right.oracle.ts": `export const solve = (stacks) => Math.max(...stacks);
    export const sample = (int) => [Array.from({ length: int(1, 5) }, () => int(0, 9))];
    export const largest = () => [Array(100000).fill(1)];`,
});
const run = (...args: string[]) => cli(args, { cwd, env: process.env });

it("shows a line for each problem, and goes on past bad ones", async () => {
  const { stdout, exitCode } = await run("show", "missing.md", "many.jsonl", "--json");
  expect(stdout.split("\n").map((line) => JSON.parse(line))).toMatchObject([
    { source: "missing.md", error: expect.stringContaining("does not exist") },
    { number: 9100, slug: "tallest-stack", examples: [{ args: [[1, 4, 2]], expected: 4 }] },
    { source: "many.jsonl:2", error: expect.stringContaining("JSON") },
    { number: 9100 },
  ]);
  expect(exitCode).toBe(2);
});

it.each([
  ["one.json right.ts", 0, { status: "right", verified: true }],
  ["one.json lucky.ts", 0, { status: "right", verified: false }],
  ["one.json lucky.ts --oracle right.oracle.ts", 1, { status: "wrong", verification: { actual: 4 } }],
  ["open.md pick.ts", 1, { status: "unjudged" }],
])("check %s", async (args, exitCode, json) => {
  expect(await run("check", ...args.split(" "), "--json")).toMatchObject({ exitCode, json });
});

it("refuses a missing solution as bad input", async () => {
  expect(await run("check", "one.json", "no.ts")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("no.ts"),
  });
});

it("loads pi only for a session", async () => {
  const hook = `import { registerHooks } from "node:module";
    registerHooks({ resolve(name, context, next) {
      if (name.includes("earendil-works")) { console.error("pi was loaded"); process.exit(9); }
      return next(name, context);
    } });`;
  const env = { ...process.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(hook)}` };
  for (const args of [["--help"], ["status"], ["show", "one.json"]]) {
    expect(await cli(args, { cwd, env })).toMatchObject({ exitCode: 0, stderr: "" });
  }
  expect((await cli(["solve", "one.json"], { cwd, env })).stderr).toContain("pi was loaded");
});
