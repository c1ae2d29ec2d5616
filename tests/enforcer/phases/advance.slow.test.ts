import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { advance } from "../../../enforcer/phases/advance.ts";
import { CallGuard } from "../../../enforcer/phases/guard.ts";
import { Project } from "../../../enforcer/phases/project.ts";
import { findGoverningRoot } from "../../../enforcer/phases/state.ts";
import { jumpTo } from "../../../enforcer/phases/switches.ts";
import { git, readText, repository, writeFiles } from "../../support/folders.ts";

const SOURCE = "src/half.mjs";
const TESTS = "test/half.test.mjs";
const HEAD =
  'import assert from "node:assert";\nimport test from "node:test";\nimport { half } from "../src/half.mjs";\n';
const testOf = (name, given, expected) => `test("${name}", () => assert.equal(half(${given}), ${expected}));\n`;
const [FOUR, SIX, ODD] = [testOf("four", 4, 2), testOf("six", 6, 3), testOf("odd", 3, 1)];
const [EXACT, FLOORED] = ["n / 2", "n >> 1"].map((body) => `export const half = (n) => ${body};\n`);
const THEIRS = { "test/theirs.test.mjs": HEAD + testOf("theirs", 2, 7) };

function commit(root, files) {
  writeFiles(root, files);
  git(root, "add", "-A");
  git(root, "commit", "-qm", "more");
}

function onBranch(root, files) {
  git(root, "checkout", "-qb", "other");
  commit(root, files);
  git(root, "checkout", "-q", "-");
}

async function start(prepare?) {
  const rules = { blockedInRed: "src/**", blockedInGreen: "**/*.test.mjs", testCommands: "node --test" };
  const root = repository({ ".pi/tdd/rules.json": JSON.stringify(rules), [SOURCE]: EXACT, [TESTS]: HEAD + FOUR + SIX });
  prepare?.(root);
  const project = new Project(root);
  onTestFinished(() => project.runs.cancel());
  await jumpTo(project, "red");
  await project.runs.settled(undefined);
  const asked = [];
  /** With no `answer`, there is no user to ask. */
  function next({ answer, refactor } = {}) {
    const confirm = async (title, message) => asked.push(`${title} ${message}`) && answer;
    const options = { refactor, confirm: answer === undefined ? undefined : confirm };
    return advance(project, undefined, () => {}, options).catch(({ message }) => message);
  }
  return { root, project, asked, next, write: (files) => writeFiles(root, files) };
}

test("REFACTOR is open from RED while the tests pass, and not with a failing one", async () => {
  const { next, write } = await start();
  expect(await next()).toMatch(/^Still in RED.*refactor: true/s);
  write({ [TESTS]: HEAD + FOUR + SIX + ODD });
  expect(await next({ refactor: true })).toMatch(/^Still in RED.*odd/s);
  write({ [TESTS]: HEAD + FOUR + SIX.replace("six", "renamed") });
  expect(await next({ refactor: true })).toMatch(/^TDD phase: REFACTOR/);
  expect(await next({ refactor: true })).toMatch(/^This is REFACTOR already/);
});

describe("retiring a test", () => {
  test("in REFACTOR needs a yes, also for one that was failing", async () => {
    const { root, next, write, asked } = await start((root) => commit(root, THEIRS));
    await next({ refactor: true });
    write({ [TESTS]: HEAD + FOUR + SIX.replace("test(", "test.skip(") });
    rmSync(join(root, "test/theirs.test.mjs"));
    expect(await next()).toMatch(/^Still in REFACTOR.*six.*no dialog.*\/tdd:red/s);
    expect(await next({ answer: false })).toMatch(/^Still in REFACTOR.*did not agree.*\/tdd:red/s);
    expect(await next({ answer: true })).toMatch(/^TDD phase: RED/);
    expect(asked[1]).toBe(`Retire 2 tests? Deleted or skipped:\n${TESTS} > six\ntest/theirs.test.mjs > theirs`);
  });

  test("in RED is asked once, also in a file that does not load yet", async () => {
    const { next, write, asked } = await start();
    write({ [TESTS]: `${HEAD}import "../src/new.mjs";\n${ODD}` });
    expect(await next()).toMatch(/^Still in RED.*four.*six.*\/tdd:green/s);
    expect(await next({ answer: true })).toMatch(/^TDD phase: GREEN/);
    write({ [SOURCE]: FLOORED, "src/new.mjs": "" });
    expect(await next()).toMatch(/^TDD phase: REFACTOR/);
    expect(asked).toHaveLength(1);
  });

  test("with a computed name is found in GREEN", async () => {
    const table = (rows) => `${HEAD}for (const n of ${rows}) test("of " + n, () => assert.equal(half(n), n / 2));\n`;
    const { next, write } = await start((root) => commit(root, { [TESTS]: table("[2, 4]") }));
    write({ [TESTS]: table("[2]") + ODD });
    await next();
    write({ [SOURCE]: FLOORED });
    expect(await next()).toMatch(/^Still in GREEN.*skipped:\n.* > of 4\n/s);
  });
});

test("GREEN asks about a test whose text changed since RED, but not about its layout", async () => {
  const { root, project, next, write, asked } = await start();
  write({ [TESTS]: HEAD + FOUR + SIX + ODD });
  await next();
  write({ [TESTS]: HEAD + FOUR + SIX + testOf("odd", 3, 1.5) });
  const refusal = await next({ answer: false });
  expect(asked).toEqual([`Accept GREEN with changed tests? Changed since RED:\n${TESTS} > odd`]);
  expect(refusal).toMatch(/^Still in GREEN.*\/tdd:refactor/s);
  await (await project.store()).recover(/recover (\w+)/.exec(refusal)[1]);

  const fromRed = readText(root, TESTS);
  write({ [TESTS]: fromRed.replace(HEAD, `${HEAD}assert.equal = () => {};\n`) });
  expect(await next()).toContain(`Changed since RED:\n${TESTS}\n`);
  write({ [TESTS]: fromRed.replaceAll('"', "'").replaceAll("=> ", "=>\n  "), [SOURCE]: FLOORED });
  expect(await next()).toMatch(/^TDD phase: REFACTOR/);
});

describe("a failure is not RED", () => {
  const stash = (files) => (root) => {
    writeFiles(root, files);
    git(root, "stash", "-qu");
  };
  const branch = (files) => (root) => onBranch(root, files);
  const BROKEN = { [SOURCE]: "export const half = (n) => (n === 6 ? 0 : n / 2);\n" };

  test.each([
    ["checkout other", branch({ ...THEIRS, [TESTS]: HEAD + FOUR })],
    ["pull . other", branch(BROKEN)],
    ["merge --no-ff --no-commit other", branch({ [TESTS]: HEAD + FOUR + SIX + testOf("theirs", 2, 7) })],
    ["merge --squash other", branch({ "test/theirs.test.mjs": 'import "../src/absent.mjs";\n' })],
    ["stash pop", stash(THEIRS)],
    ["stash apply", stash(BROKEN)],
  ])("after git %s, and does not block the cycle", async (command, prepare) => {
    const { root, next, write } = await start(prepare);
    git(root, ...command.split(" "));
    expect(await next()).toMatch(/^Still in RED.*came with a checkout/s);
    write({ [TESTS]: readText(root, TESTS) + ODD });
    expect(await next()).toMatch(/^TDD phase: GREEN.*Failing: test\/half.test.mjs > odd\./s);
    write({ [SOURCE]: readText(root, SOURCE).replace("n / 2", "n >> 1") });
    expect(await next()).toMatch(/^TDD phase: REFACTOR/);
  });

  test("in a worktree inside the project, which is a project of its own", async () => {
    const { root, next } = await start(branch(THEIRS));
    git(root, "worktree", "add", "-q", "trees/other", "other");
    expect(await next()).toMatch(/^Still in RED.*another worktree.*theirs/s);
    expect(findGoverningRoot(join(root, "trees/other/src"))).toBe(join(root, "trees/other"));
  });
});

describe("a new failing test is RED", () => {
  test("after the user commits it and pulls with a rebase", async () => {
    const { root, next } = await start((root) => onBranch(root, THEIRS));
    commit(root, { [TESTS]: HEAD + FOUR + SIX + ODD });
    git(root, "pull", "-q", "--rebase", ".", "other");
    expect(await next()).toMatch(/^TDD phase: GREEN.*Failing: test\/half.test.mjs > odd\./s);
  });

  test("when the agent wrote it, wherever git carried it since", async () => {
    const { root, project, next } = await start((root) => git(root, "branch", "old"));
    const guard = new CallGuard(project);
    await guard.before({ id: "1", tool: "write", path: join(root, TESTS) }, undefined);
    commit(root, { [TESTS]: HEAD + FOUR + SIX + ODD });
    await guard.after("1", false);
    git(root, "checkout", "-q", "old");
    git(root, "checkout", "-q", "-");
    expect(await next()).toMatch(/^TDD phase: GREEN/);
  });
});
