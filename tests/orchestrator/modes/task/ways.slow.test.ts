import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { git, PACKAGE_ROOT, writeFiles } from "../../../support/folders.ts";
import { addRemote, fakeGh, PULL_URL } from "../../exercise/wrap-up/github.ts";
import { addsSumTest, edit, NODE, navigator, shop, taskPair } from "./shop.ts";

it("formats, lints, words its commit and opens a pull request in the repository's ways", async () => {
  const root = shop(NODE, "node --test");
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"));
  const remote = addRemote(root);
  git(root, "switch", "-q", "-c", "fix/prices");
  writeFiles(root, {
    "package.json": JSON.stringify({ type: "module", scripts: { lint: "biome lint src" } }),
    "biome.json": "{}",
    ".github/PULL_REQUEST_TEMPLATE.md": "- [ ] I have read it\n",
  });
  git(root, "add", "-A");
  for (const subject of ["Add a linter", "Count the prices", "Say why"]) {
    git(root, "commit", "-q", "--allow-empty", "-m", subject);
  }
  git(root, "push", "-q", "origin", "fix/prices");
  const opened = fakeGh();
  const { cart } = NODE.paths;
  const { build, prompts } = await taskPair(
    root,
    {
      Driver: [addsSumTest(NODE)],
      Navigator: [
        navigator([edit(cart, "(prices) => 0", "(prices)=>eval(prices.join('+'))")]),
        navigator([edit(cart, 'eval(prices.join("+"))', "prices.reduce((a,b)=>a+b,0)")]),
      ],
    },
    { pullRequest: true },
  );

  const summary = await build("total sums the prices, for #7");

  expect(summary).toMatchObject({ status: "solved", pullRequest: PULL_URL });
  expect(prompts("Navigator")[1]).toContain("noGlobalEval");
  expect(git(remote, "show", `${summary.branch}:${cart}`)).toContain("(prices) => prices.reduce((a, b) => a + b, 0)");
  const title = "Total sums the prices, for #7";
  expect(opened()).toMatchObject({ base: "fix/prices", title, commits: [title] });
  expect(opened()).not.toHaveProperty("label");
  expect(opened().body).toContain(
    `(add, ${git(root, "rev-parse", "--short=10", "HEAD")})\n  - Test: tests/cart.test.js`,
  );
  expect(opened().body).toContain("- [ ] I have read it");
});
