import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { task } from "../../../../api/sessions.ts";
import { need } from "../../../enforcer/runners/project/toolchains.ts";
import { cli } from "../../../support/cli.ts";
import { folder, git, repository, writeFiles } from "../../../support/folders.ts";
import { latestJournal } from "../../../support/journals.ts";
import { bareEnvironment } from "../../../support/scripted-model.ts";
import {
  addsSumTest,
  bash,
  driver,
  edit,
  leaveWork,
  NODE,
  navigator,
  oldTests,
  PLAN,
  PYTEST,
  planOf,
  shop,
  sums,
  taskPair,
  VITEST,
  write,
} from "./shop.ts";

const SLOW = { timeout: 300_000 };
const REQUEST = "total sums the prices";

it.for([VITEST, PYTEST])(
  "builds a two-step plan with $name, around the user's work",
  SLOW,
  async (language, context) => {
    need(context, language.probe);
    const { paths, test, nameOf } = language;
    const root = shop(
      language,
      language === VITEST ? "node_modules/.bin/vitest run --no-isolate --no-file-parallelism" : undefined,
    );
    leaveWork(root, language);
    const taxTests = language.taxHead + test("taxes", "taxed(10)", 12);
    const { model, prompts, read } = await taskPair(root, {
      Driver: [
        driver("sums", addsSumTest(language).calls, "DONE"),
        driver("taxes", [write(paths.taxTests, taxTests)], "DONE"),
        driver("zero", [write(paths.taxTests, taxTests + test("zero", "taxed(0)", 0))], "DONE"),
      ],
      Navigator: [navigator([sums(language)], "DONE"), navigator([write(paths.tax, language.tax)])],
    });
    const plan = join(folder({ "plan.md": `\uFEFF${PLAN.replaceAll("\n", "\r\n")}` }), "plan.md");
    const options = { cwd: root, env: { ...model.env, HOME: process.env.HOME } };

    const { exitCode, json, stdout, stderr } = await cli(["task", "--plan", plan, "--json"], options);

    expect(exitCode, stdout + stderr).toBe(0);
    const commits = git(root, "rev-list", "--reverse", "main..tdd/task-prices").split("\n");
    const proof = (file: string, name: string, index: number) => ({
      tests: [`${file} > ${nameOf(name)}`],
      commit: commits[index],
    });
    expect(json).toMatchObject({
      status: "solved",
      cycles: { red: 2, confirming: 1 },
      olderFailures: [language.older],
      criteria: [
        { step: 2, criterion: REQUEST, ...proof(paths.cartTests, "sums", 0), confirming: false },
        { step: 1, criterion: "tax adds a fifth", ...proof(paths.taxTests, "taxes", 1), confirming: false },
        { step: 1, criterion: "no tax on nothing", ...proof(paths.taxTests, "zero", 2), confirming: true },
      ],
    });
    expect(prompts("Driver").map((prompt) => /criterion: (.*)/.exec(prompt)?.[1])).toEqual(
      json.criteria.map(({ criterion }) => criterion),
    );
    expect(commits.map((commit) => git(root, "show", "--name-only", "--format=", commit).split("\n"))).toEqual([
      [paths.cart, paths.cartTests],
      [paths.tax, paths.taxTests],
      [paths.taxTests],
    ]);
    expect(git(root, "log", "--patch")).not.toContain("MINE");
    expect(git(root, "status", "--short")).toBe(`M  README.md\n M ${paths.cart}\n?? notes.txt`);
    expect(git(root, "diff", "--numstat")).toBe(`1\t1\t${paths.cart}`);
    expect(read(paths.cart)).toContain("Cart, MINE");
    const shown = `Step 2: ${REQUEST}\n  ${commits[0]?.slice(0, 7)} ${paths.cartTests} > ${nameOf("sums")}`;
    expect(stdout + stderr).toContain(shown);
    expect((await cli(["status"], options)).stdout).toContain(shown);
  },
);

it("rejects what is not one new test, and a DONE with no test, and spares edits made meanwhile", SLOW, async () => {
  const { paths, test } = NODE;
  const root = shop(NODE, "node --test");
  const adds = (text: string) => driver("sums", [write(paths.cartTests, text)]);
  const sumTest = test("sums", "total([1, 2])", 3);
  const usersEdits = { "tests/notes.md": "MINE\n", [paths.cart]: NODE.cart.replace("Cart", "Cart, MINE") };
  const session = await taskPair(
    root,
    {
      Driver: [
        driver("none", [], "DONE"),
        () => {
          writeFiles(root, usersEdits);
          return adds(oldTests(NODE) + sumTest + test("more", "total([4])", 4));
        },
        adds(oldTests(NODE).replace("count([1])", "1") + sumTest),
        adds(oldTests(NODE) + sumTest.replace("total(", "totl(")),
        driver("sums", [write("tests/unseen.txt", sumTest)]),
        adds(oldTests(NODE) + test("sums", "total([1, 2])", 4)),
        driver("sums", [], "WITHDRAW — it is 3"),
        addsSumTest(NODE),
      ],
      Navigator: [
        navigator([sums(NODE), write("src/extra.js", "\n")]),
        () => {
          writeFiles(root, { [paths.cart]: String(session.read(paths.cart)).replace("MINE", "MINE TWICE") });
          return navigator([], "DISPUTE — 1 and 2 make 3");
        },
        navigator([sums(NODE)], "REFACTOR"),
        navigator([edit(paths.cart, "a + b", "a * b")]),
      ],
    },
    { limits: { retries: 6 } },
  );

  const summary = await session.build(REQUEST);

  expect(session.faults()).toEqual(
    ["DONE is refused", "added 2 tests", "was changed or removed", "a typo", "No new test ran", "do not pass"].map(
      (part) => expect.stringContaining(part),
    ),
  );
  expect(session.faults().join()).not.toContain("previous_tdd_phase");
  const prompts = session.model.requests.map(({ prompt }) => prompt);
  const promptWith = (part: string) => prompts.find((prompt) => prompt.includes(part));
  expect(promptWith("DONE is refused")?.match(/no passing test for/g)).toHaveLength(1);
  expect(promptWith("added 2 tests")).toMatch(/# This edit was undone\s+```diff\n--- tests\/cart/);
  expect(prompts.join()).not.toMatch(/ownership|learner/i);
  expect(summary).toMatchObject({ status: "solved", branch: "tdd/task-total-sums-the-prices" });
  expect(session.eventsOf("refactored")).toMatchObject([{ kept: false }]);
  expect(git(root, "status", "--short")).toBe(`M ${paths.cart}\n?? tests/notes.md`);
  expect(session.read(paths.cart)).toMatch(/MINE TWICE.*a \+ b/s);
  expect(session.history()).not.toMatch(/MINE|extra/);
});

it("resumes after an interrupted turn and a refused commit, with edits made in the pause", SLOW, async () => {
  const root = shop(NODE, "node --test");
  const { cart } = NODE.paths;
  const stop = new AbortController();
  const session = await taskPair(root, {
    Driver: [addsSumTest(NODE)],
    Navigator: [{ calls: [sums(NODE), bash("echo half > half.txt")] }, navigator([sums(NODE), bash("rm README.md")])],
  });
  const options = await session.sessionOptions(stop.signal);
  const stopped = await task(planOf(REQUEST), {
    ...options,
    onEvent(event) {
      if (event.type !== "edited" || event.files[0]?.path !== "half.txt") return;
      writeFiles(root, { "notes.txt": "MINE\n" });
      stop.abort();
    },
  });
  expect(stopped).toMatchObject({ status: "stopped", criteria: [{ tests: [] }] });
  expect(git(root, "status", "--short")).toBe("M tests/cart.test.js\n?? notes.txt");

  writeFiles(root, {
    [cart]: NODE.cart.replace("Cart", "Cart, MINE"),
    ".git/hooks/pre-commit": "#!/bin/sh\necho no; exit 1\n",
  });
  chmodSync(join(root, ".git/hooks/pre-commit"), 0o755);
  expect((await session.resume()).reason).toContain("Git refused the commit: no");
  rmSync(join(root, ".git/hooks/pre-commit"));

  expect(await session.build(REQUEST)).toMatchObject({ status: "solved", cycles: { red: 1 } });
  expect(session.counts).toEqual({ Driver: 2, Navigator: 2, Reviewer: 1 });
  expect(git(root, "diff", "--name-status", "main", "HEAD")).toBe(`D\tREADME.md\nM\t${cart}\nM\ttests/cart.test.js`);
  expect(git(root, "status", "--short")).toBe(`M ${cart}\n?? notes.txt`);
  expect(session.history()).not.toContain("MINE");
});

it("refuses a confirming test that no source could fail, and runs the stub on a copy", SLOW, async () => {
  const { paths, test } = NODE;
  const root = shop(NODE, "node --test");
  const adds = (text: string) => driver("counts two", [write(paths.cartTests, oldTests(NODE) + text)]);
  const session = await taskPair(root, {
    Driver: [
      adds(test("counts two", "1 + 1", 2)),
      adds(test("counts two", "count.length", 1)),
      adds(test("counts two", "count([4, 5])", 2)),
    ],
  });

  expect(await session.build("count counts two prices")).toMatchObject({ status: "solved", cycles: { confirming: 1 } });
  expect(session.eventsOf("rejected").map(({ findings }) => findings[0].code)).toEqual([
    "passes-on-stub",
    "passes-on-stub",
  ]);
  expect([session.read(paths.cart), git(root, "status", "--short")]).toEqual([NODE.cart, ""]);
});

it("says that the gate is weaker on an unknown runner, in a folder of a larger repository", SLOW, async () => {
  const rules = { blockedInRed: ["src/**"], blockedInGreen: ["tests/**"], testCommands: ["sh tests/run.sh"] };
  const top = repository({
    "app/.pi/tdd/rules.json": JSON.stringify(rules),
    "app/tests/run.sh": "set -e\n",
    // The files on the disk then differ from a fresh checkout, and are still not the user's work.
    ".gitattributes": "* text eol=crlf\n",
  });
  const session = await taskPair(join(top, "app"), {
    Driver: [driver("greets", [write("tests/run.sh", "set -e\ngrep -q hello src/greeting\n")])],
    Navigator: [navigator([write("src/greeting", "hello\n")])],
  });

  const summary = await session.build("greet");

  expect(summary).toMatchObject({ status: "solved", criteria: [{ tests: ["tests/run.sh > greets"] }] });
  expect(summary.weakerGate).toContain("only the exit code");
  expect(git(top, "diff", "--name-only", "main", "HEAD")).toBe("app/src/greeting\napp/tests/run.sh");
  expect(git(top, "status", "--short")).toBe("");
});

it("makes nothing when there is no test runner or the tests cannot run", SLOW, async () => {
  const bare = repository({ "README.md": "" });
  const { exitCode, stderr } = await cli(["task", REQUEST], { cwd: bare, env: bareEnvironment() });
  expect(exitCode).toBe(2);
  expect(stderr).toContain("Found no test runner");

  const broken = shop(NODE, "no-such-runner");
  await expect((await taskPair(broken, {})).build(REQUEST)).rejects.toThrow("a command was not found");

  for (const root of [bare, broken]) {
    expect(git(root, "status", "--short", "--branch")).toBe("## main");
    expect(latestJournal(root)).toBeUndefined();
  }
});
