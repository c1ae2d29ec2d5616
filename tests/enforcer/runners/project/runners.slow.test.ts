// What is peculiar to one runner, or to a tool that starts runners.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folder, PACKAGE_ROOT } from "../../../support/folders.ts";
import { JS_TOOLS, jsTool, need, project, runIn, runSelected } from "./toolchains.ts";

const results = (run) => run.tests.map((test) => `${test.name}: ${test.failure?.kind ?? test.status}`).sort();
const json = JSON.stringify;

function workspace(manifest) {
  const member = (name, body) => ({
    [`packages/${name}/package.json`]: json({ name, version: "1.0.0", scripts: { test: "node --test" } }),
    [`packages/${name}/own.test.js`]: `require("node:test").it("${name}", () => { ${body} });`,
  });
  return folder({
    "package.json": json({ name: "all", private: true, workspaces: ["packages/*"], ...manifest }),
    "package-lock.json": json({ lockfileVersion: 3, packages: {} }),
    "pnpm-workspace.yaml": "packages: [packages/*]\n",
    "turbo.json": json({ tasks: { test: {} } }),
    ...member("first", "throw new Error('wrong');"),
    ...member("second", ""),
  });
}

it.for([
  ["npm", "npm test --workspaces"],
  ["pnpm", "pnpm -r --workspace-concurrency=1 test"],
  ["turbo", "TURBO_TELEMETRY_DISABLED=1 TURBO_NO_UPDATE_NOTIFIER=1 turbo test --concurrency=1 --no-cache"],
])("selects among the packages behind %s, and goes on after one fails", async ([tool, script], context) => {
  if (tool !== "npm") need(context, jsTool(tool).probe);
  const root = workspace(tool === "turbo" && { packageManager: "npm@11.0.0" });
  const command = `export PATH="${join(project({}, JS_TOOLS), "node_modules/.bin")}:$PATH"; ${script}`;
  const selected = await runSelected(root, command, ["packages/second/own.test.js"]);
  expect(results(selected), selected.output).toEqual(["second: passed"]);
  expect(selected.commands[0].exitCode).toBe(0);
  expect(results(await runIn(root, command))).toEqual(["first: thrown", "second: passed"]);
  expect(existsSync(join(root, ".turbo/cache"))).toBe(false);
});

it("finds jest inside a script, and drops its coverage thresholds from a selected run", async () => {
  const coverage = {
    collectCoverage: true,
    collectCoverageFrom: ["a.js"],
    coverageThreshold: { global: { lines: 100 } },
  };
  const root = project({
    "package.json": json({ jest: { ...coverage, transform: {} } }),
    "start.js": 'require("jest").run(["--watch", "--runInBand", "unit/"]);',
    "a.js": "exports.a = 1;",
    "unit/a.test.js": 'it("unit", () => {});',
    "browser/a.test.js": 'it("browser", () => {});',
  });
  const run = await runSelected(root, "node start.js", ["unit/a.test.js", "browser/a.test.js"]);
  expect(results(run), run.output).toEqual(["unit: passed"]);
  expect(run.commands).toMatchObject([{ runner: "jest", exitCode: 0 }]);
});

it("reports mocha's hooks and time-outs, and keeps the set-up of files that are not selected", async (context) => {
  need(context, jsTool("mocha").probe);
  const root = project(
    {
      "test/a.js": 'describe("left open", () => { missing(); });',
      "test/b.js": `describe("outer", () => {
        it("prepared", () => { prepared; });
        it("waits", function (done) { this.timeout(1); });
        describe("hook", () => { beforeEach(() => { throw new Error("no"); }); it("a", () => {}); it("b", () => {}); });
      });`,
      "test/setup.js": "before(() => { global.prepared = true; });",
    },
    JS_TOOLS,
  );
  // A flag for Node makes mocha start a second process.
  const run = await runSelected(root, "node_modules/.bin/mocha --expose-gc", ["test/b.js"]);
  expect(run.errors).toEqual([]);
  expect(results(run), run.output).toEqual([
    "outer > hook > a: thrown",
    "outer > hook > b: unfinished",
    "outer > prepared: passed",
    "outer > waits: timeout",
  ]);
});

it("tells AVA's assertions from faults of the test, and awaits a module in CommonJS", async (context) => {
  need(context, jsTool("ava").probe);
  const root = project(
    {
      "package.json": "{}",
      "test/a.mjs": `import test from "ava";
        test("differs", (t) => t.is(1, 2, "the total"));
        test("misspelt", (t) => t.iss(1, 1));
        test("empty", () => {});`,
      "test/b.js": 'require("../src/new.js");',
    },
    JS_TOOLS,
  );
  const run = await runIn(root, "node_modules/.bin/ava");
  expect(results(run), run.output).toEqual(["differs: assertion", "empty: broken", "misspelt: broken"]);
  expect(run.tests[0].failure.message).toMatch(/the total.*- 1\n\+ 2/s);
  expect(run.errors).toMatchObject([{ file: "test/b.js", awaits: expect.arrayContaining(["src/new.js"]) }]);
});

it("reports unittest's subtests and class hooks, and still runs the project's sitecustomize", async (context) => {
  need(context, "python3 --version");
  const root = folder({
    "site/sitecustomize.py": "import builtins\nbuiltins.LIMIT = 2\n",
    "test_a.py": `import unittest
class Rows(unittest.TestCase):
    def test_rows(self):
        for row in (1, 2):
            with self.subTest(row): self.assertLess(row, LIMIT)
class Hook(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise OSError("no")
    def test_late(self): pass
`,
  });
  const run = await runIn(root, 'PYTHONPATH="$PYTHONPATH:site" python3 -m unittest');
  expect(results(run), run.output).toEqual(["Hook > test_late: thrown", "Rows > test_rows: assertion"]);
});

const goFile = (imports, ...tests) =>
  `package shop\nimport (${["testing", ...imports].map((path) => `"${path}"`).join("; ")})\n${tests.join("\n")}\n`;
const goTest = (name, body = "") => `func Test${name}(t *testing.T) { ${body} }`;

it.for(["go test -C sub -timeout 60s ./...", "go -C sub test", "go -C=sub test ."])(
  "selects one file's functions with `%s`",
  async (command, context) => {
    need(context, "go version");
    const root = folder({
      "sub/go.mod": "module shop\n\ngo 1.21\n",
      "sub/a_test.go": goFile([], goTest("Cart")),
      "sub/b_test.go": goFile([], goTest("CartTotal")),
    });
    const run = await runSelected(root, command, ["sub/a_test.go"]);
    expect(run.tests, run.output).toEqual([{ file: "sub/a_test.go", name: "TestCart", status: "passed" }]);
  },
);

it("awaits a method, field or type of the project in Go, but not a method of a library", async (context) => {
  need(context, "go version");
  const root = folder({
    "go.mod": "module shop\n\ngo 1.21\n",
    "cart.go": "package shop\ntype Cart struct{}\ntype Summer interface{ Sum() }\n",
    "cart_test.go": goFile([], goTest("New", "c := Cart{Size: 1}; c.Add(); var _ Item; var _ Summer = c")),
    "typo_test.go": goFile(["bytes"], goTest("Typo", "new(bytes.Buffer).Rest()")),
  });
  const { errors } = await runIn(root, "go test");
  expect(errors.map(({ file, awaits }) => [file, awaits])).toEqual([
    ["cart_test.go", ["cart.go"]],
    ["typo_test.go", undefined],
  ]);
});

it("takes tsc's errors before the runner for RED only if they await source", async () => {
  const test = (call) => `import * as shop from "../src/shop.ts";\nexport const result = ${call};\n`;
  const root = folder({
    "package.json": json({
      type: "module",
      scripts: { test: `${join(PACKAGE_ROOT, "node_modules/.bin/tsc")} && node --test` },
    }),
    "tsconfig.json": json({ compilerOptions: { noEmit: true, allowImportingTsExtensions: true, module: "nodenext" } }),
    "src/shop.ts": "export const price = (n: number) => n;\n",
    "tests/member.ts": test("shop.tax(1)"),
    "tests/signature.ts": test("shop.price(1, 2)"),
    "tests/typo.ts": test("shpo.price(1)"),
  });

  const { errors } = await runIn(root, "npm test");

  expect(errors.map(({ file, awaits }) => [file, awaits?.[0]])).toEqual([
    ["tests/member.ts", "src/shop.ts"],
    ["tests/signature.ts", "src/shop.ts"],
    ["tests/typo.ts", undefined],
  ]);
});
