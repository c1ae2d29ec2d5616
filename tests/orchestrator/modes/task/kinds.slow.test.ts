import { expect, it } from "vitest";
import { git, writeFiles } from "../../../support/folders.ts";
import { addsSumTest, bash, driver, edit, NODE, navigator, oldTests, shop, sums, taskPair, write } from "./shop.ts";

const SLOW = { timeout: 300_000 };
const { paths, test } = NODE;
const codes = (session) => session.eventsOf("rejected").map(({ findings }) => findings[0].code);
const NODE_HEAD = 'import { equal } from "node:assert";\nimport { it } from "node:test";\n';

function shopWith(files: Record<string, string>) {
  const root = shop(NODE, "node --test");
  writeFiles(root, files);
  git(root, "add", "-A");
  git(root, "commit", "-q", "-m", "more");
  return root;
}

it("changes, renames, removes and does a chore, and refuses each half-done form", SLOW, async () => {
  const root = shopWith({
    "src/fax.js": "export const fax = () => 1;\n",
    "tests/fax.test.js": `${NODE_HEAD}import { fax } from "../src/fax.js";\n${test("faxes", "fax()", 1)}`,
    "tests/more.test.js": `${NODE_HEAD}import { fax } from "../src/fax.js";\n${test("again", "fax()", 1)}`,
    "CLAUDE.md": "Count like a grocer.\n",
    "src/AGENTS.md": "Use arrow functions.\n",
  });
  const tests = (text: string) => driver("counts", [write(paths.cartTests, text)]);
  const changed = NODE.cartHead + test("counts", "count([1, 0])", 1);
  const renamed = changed.replaceAll(/\bcount\b/g, "size");
  const session = await taskPair(root, {
    Driver: [
      tests(NODE.cartHead + test("counts", "count([5])", 1)),
      tests(changed.replace("it(", "it.skip(")),
      tests(changed),
      driver("none", [], "DONE"),
      tests(renamed.replace("[1, 0]", "[1]")),
      tests(renamed),
      driver("faxes", [bash("rm tests/fax.test.js")]),
      driver("faxes", [], "WITHDRAW — I missed one"),
      driver("faxes", [bash("rm tests/more.test.js")]),
    ],
    Navigator: [
      navigator([edit(paths.cart, "prices.length", "prices.filter(Boolean).length")]),
      navigator([edit(paths.cart, "// Cart", "// Renamed")]),
      navigator([edit(paths.cart, "const count", "const size")]),
      navigator([]),
      navigator([bash("rm src/fax.js")], "DISPUTE — more.test.js faxes too"),
      navigator([bash("rm src/fax.js")]),
      navigator([]),
      navigator([write("README.md", "# Shop\n\nFree items are not counted.\n")]),
    ],
  });

  const summary = await session.build([
    "[change] free items do not count",
    "[refactor] count is size",
    "[remove] faxing",
    "[chore] the README says so",
  ]);

  expect(codes(session)).toEqual(
    ["no-new-failure", "test-skipped", "not-only-renamed"].concat(Array(3).fill("nothing-built")),
  );
  expect(summary).toMatchObject({
    status: "solved",
    cycles: { red: 2, other: 2 },
    changedTests: [`${paths.cartTests} > counts`, "tests/fax.test.js > faxes", "tests/more.test.js > again"],
    criteria: ["change", "refactor", "remove", "chore"].map((kind) => ({ kind, met: true })),
  });
  expect(git(root, "show", summary.criteria[2].commit)).toContain("Changed test: tests/fax.test.js > faxes");
  expect(git(root, "diff", "--name-status", "main", "HEAD")).toBe(
    `M\tREADME.md\nM\t${paths.cart}\nD\tsrc/fax.js\nM\t${paths.cartTests}\nD\ttests/fax.test.js\nD\ttests/more.test.js`,
  );
  const first = JSON.stringify(session.model.requests.find(({ role }) => role === "Navigator"));
  expect(first).toMatch(/like a grocer/);
  expect(first).toMatch(/arrow functions.*prices\.length/);
});

it(
  "takes cycles until the Driver and the Reviewer have no more, and runs other tests once a commit",
  SLOW,
  async () => {
    const counter = `import { appendFileSync, readFileSync } from "node:fs";\n${NODE_HEAD}
it("other", () => { appendFileSync("runs.log", "x"); equal(readFileSync("runs.log", "utf8") === "xx", false); });\n`;
    const root = shopWith({ "tests/other.test.js": counter });
    const two = oldTests(NODE) + test("sums", "total([1, 2])", 3) + test("sums one", "total([4])", 4);
    const faults = test("sums three", "total([1, 2, 3])", 6) + test("sums none", "total([])", 0);
    const review = (added: string, text = "See the test.") => ({ calls: [write(paths.cartTests, two + added)], text });
    const session = await taskPair(root, {
      Driver: [addsSumTest(NODE, ["run_tests", {}]), driver("sums one", [write(paths.cartTests, two)], "DONE")],
      Navigator: [
        navigator([edit(paths.cart, "=> 0", "=> 3"), ["run_tests", {}]], "DONE"),
        navigator([edit(paths.cart, "=> 3", "=> prices[0] + (prices[1] ?? 0)")]),
        navigator([edit(paths.cart, "prices[0] + (prices[1] ?? 0)", "prices.reduce((a, b) => a + b, 0)")]),
      ],
      Reviewer: [
        review(test("typo", "totl([])", 0)),
        review(faults, "Only two prices are added."),
        review(faults + test("sums four", "total([1, 1, 1, 1])", 4)),
      ],
    });

    const summary = await session.build("total sums the prices");

    expect(codes(session)).toEqual(["broken-test"]);
    expect(summary).toMatchObject({
      status: "solved",
      cycles: { red: 3 },
      flakyTests: ["tests/other.test.js > other"],
    });
    expect(summary.criteria[0].commits).toHaveLength(2);
    expect(summary.fixes[0].tests).toEqual(["sums three", "sums none"].map((name) => `${paths.cartTests} > ${name}`));
    expect(session.prompts("Navigator")[2]).toContain("Only two prices are added.");
    // The start, three commits, and the second try of the flaky run.
    expect(session.read("runs.log")).toBe("xxxxx");
    expect([git(root, "status", "--short"), session.history().includes("sums four")]).toEqual(["", false]);
  },
);

it(
  "sends back a cycle that breaks another file's test, and waits for the user's work that the branch needs",
  SLOW,
  async () => {
    const other = `${NODE_HEAD}import { total } from "../src/cart.js";\n${test("is a number", 'typeof total([]) === "number"', true)}`;
    const root = shopWith({ "tests/other.test.js": other, "src/fee.js": "export const fee = 1;\n" });
    writeFiles(root, { "src/fee.js": "export const fee = 0;\n" });
    const session = await taskPair(root, {
      Driver: [addsSumTest(NODE), driver("none", [], "DONE")],
      Navigator: [
        navigator([sums(NODE), edit(paths.cart, "a + b, 0", "(a ?? 0) + b, undefined")]),
        navigator([
          edit(paths.cart, "undefined", "fee"),
          edit(paths.cart, "// Cart", 'import { fee } from "./fee.js";'),
        ]),
      ],
    });

    const stopped = await session.build("total sums the prices");

    expect(session.prompts("Navigator")[1]).toContain("FAIL tests/other.test.js > is a number");
    expect(stopped).toMatchObject({ status: "stopped", flakyTests: [] });
    expect(stopped.reason).toMatch(/fail in a fresh checkout: tests\/cart.test.js > sums.*src\/fee.js/);
    git(root, "commit", "-qam", "no fee");
    expect(await session.resume()).toMatchObject({ status: "solved" });
    expect(session.counts).toEqual({ Driver: 2, Navigator: 2, Reviewer: 1 });
  },
);

it("keeps an earlier criterion's test, takes a renamed field, and a chore that is done already", SLOW, async () => {
  const order = (field: string) =>
    `${NODE_HEAD}import { order } from "../src/order.js";\n${test("costs", `order().${field}`, 4)}`;
  const root = shopWith({
    "src/order.js": "export const order = () => ({ price: 4 });\n",
    "tests/order.test.js": order("price"),
  });
  const session = await taskPair(root, {
    Driver: [
      driver("sums", addsSumTest(NODE).calls, "DONE"),
      driver("costs", [write("tests/order.test.js", order("cost"))]),
      driver("counts", [write(paths.cartTests, NODE.cartHead + test("counts", "count([0])", 0))]),
      driver("counts", [edit(paths.cartTests, "count([1]), 1", "count([0]), 0")], "DONE"),
    ],
    Navigator: [
      navigator([sums(NODE), write("README.md", "# Shop\n\nIt sums.\n")]),
      { calls: [edit("src/order.js", "price", "cost")], text: "Next, the other callers." },
      navigator([]),
      navigator([edit(paths.cart, "prices.length", "prices.filter(Boolean).length")]),
      navigator([]),
      navigator([]),
    ],
  });

  const summary = await session.build([
    "total sums",
    "[refactor] price is cost",
    "[change] free items do not count",
    "[chore] the README says that it sums",
  ]);

  expect(codes(session)).toEqual(["no-handoff", "proof-deleted", "nothing-built"]);
  expect(session.prompts("Navigator")[2]).toContain("Finish the work");
  expect(summary.status).toBe("solved");
  expect(summary.criteria.map(({ commits }) => commits.length)).toEqual([1, 1, 1, 0]);
});

it("says that a branch is not proven where its tests always needed an ignored file", SLOW, async () => {
  const head = 'import { readFileSync } from "node:fs";\nreadFileSync("settings.log");\n';
  const root = shopWith({
    "settings.log": "",
    [paths.cartTests]: head + oldTests(NODE),
    "tests/other.test.js": NODE_HEAD + test("other", "1", 1),
  });
  const session = await taskPair(root, {
    Driver: [
      driver("sums", [write(paths.cartTests, head + oldTests(NODE) + test("sums", "total([1, 2])", 3))], "DONE"),
    ],
    Navigator: [navigator([sums(NODE)])],
  });

  expect(await session.build("total sums")).toMatchObject({
    status: "solved",
    weakerGate: expect.stringContaining("not proven in a fresh checkout"),
  });
});
