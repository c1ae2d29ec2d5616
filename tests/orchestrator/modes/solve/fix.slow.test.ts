import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { checkAll } from "../../../../api/problems.ts";
import { fix } from "../../../../api/sessions.ts";
import { submit } from "../../../../api/submit.ts";
import { afterCycles } from "../../../support/after-cycles.ts";
import { cli } from "../../../support/cli.ts";
import { folder, git, writeFiles } from "../../../support/folders.ts";
import {
  CODE,
  code,
  DIR,
  FIRST_GAP,
  ORACLE,
  POST_MORTEM,
  SOLUTION,
  smallOracle,
  TESTS,
} from "../../../support/gaps.ts";
import { COOKIE, mockLeetCode, question } from "../../../support/leetcode.ts";
import { bareEnvironment } from "../../../support/scripted-model.ts";

/** A fault that verification does not come upon. */
const RARE = SOLUTION.replace("let widest = 0;", "if (posts[0] === 4321) return -1;\n  let widest = 0;");
const CASE = { input: "posts = [4321, 4330]", expected: "9" };

async function solved(source: string) {
  const session = await afterCycles(undefined, { code: source });
  expect(await session.solve()).toMatchObject({ verified: true });
  return session;
}

describe("fix", () => {
  it("refuses what it cannot reopen, and then corrects the solution on a branch, test first", async () => {
    const session = await solved(RARE);
    const reopen = async (name: string, reported = CASE) => fix(name, reported, await session.sessionOptions());
    const head = git(session.root, "rev-parse", "HEAD");

    await expect(reopen("narrowest-gap")).rejects.toThrow("no solved problem");
    await expect(reopen("7001", { input: "[1, 3]", expected: "2" })).rejects.toThrow("does not fail");
    writeFiles(session.root, { [CODE]: `// mine\n${RARE}` });
    await expect(reopen("Widest Gap")).rejects.toThrow("not committed");
    expect([session.read(CODE), git(session.root, "rev-parse", "HEAD")]).toEqual([`// mine\n${RARE}`, head]);
    writeFiles(session.root, { [CODE]: RARE });

    expect(await reopen(DIR)).toMatchObject({ verified: true, branch: "fix/7001-widest-gap", cycles: { red: 1 } });
    expect(session.counts).toEqual({ Navigator: 1, Reviewer: 2 });
    expect(session.read(CODE)).toBe(SOLUTION);
    expect(session.read(TESTS)).toMatch(/a wide gap in the middle[\s\S]*4321/);
    expect(session.read(POST_MORTEM)).toMatch(/Reopened because.*4321/);
    expect(git(session.root, "status", "--porcelain")).toBe("");
  });

  it("makes a test of the case although the fault breaks earlier tests too", async () => {
    const session = await solved(SOLUTION);
    writeFiles(session.root, { [CODE]: SOLUTION.replace("let widest = 0;", "let widest = 99;") });
    git(session.root, "commit", "-am", "Break it");

    expect(await fix(DIR, CASE, await session.sessionOptions())).toMatchObject({ verified: true, cycles: { red: 1 } });
    expect(session.read(TESTS)).toContain("4321");
    expect(session.read(CODE)).toBe(SOLUTION);
  });
});

describe("fix after submit", () => {
  it("takes LeetCode's case, and replaces the post-mortem and the verdict on the old code", async () => {
    const session = await solved(RARE);
    const mock = await mockLeetCode([question({ titleSlug: "widest-gap", questionFrontendId: "7001" })]);
    for (const [name, value] of Object.entries(COOKIE)) vi.stubEnv(name, value);
    mock.checks = [{ state: "SUCCESS", status_code: 11, last_testcase: "[4321,4330]", expected_output: "9" }];
    const { fix: offer } = await submit("widest-gap", { dir: session.root });
    expect(session.read("README.md")).toContain("(verified, depth full) (LeetCode: Wrong Answer in typescript)");

    expect(await fix(DIR, offer, await session.sessionOptions())).toMatchObject({ verified: true });
    expect(session.read(POST_MORTEM) + session.read("README.md")).not.toContain("Wrong Answer");
    expect(git(session.root, "status", "--porcelain")).toBe("");
    expect(mock.submissions).toHaveLength(1);
  });
});

describe("check", () => {
  it("verifies a generated folder again, and names what no longer holds", async () => {
    const { root } = await solved(SOLUTION);
    const run = (...args: string[]) => cli(["check", ...args], { cwd: root, env: bareEnvironment(folder()) });

    expect((await run(join(DIR, "README.md"), CODE, "--json")).json).toMatchObject({
      verified: true,
      verification: { depth: "full" },
    });
    expect(await run("--all", "--json")).toMatchObject({
      exitCode: 0,
      json: { status: "right", solutions: [{ file: CODE, holds: true }] },
    });

    writeFiles(root, { [ORACLE]: smallOracle(), "leetcode/hard/0009-notes/README.md": "# Notes\n" });
    expect(await checkAll({ dir: root })).toMatchObject({
      solutions: [{ verified: true, holds: false, reason: expect.stringContaining("depth full") }],
      skipped: [{ dir: "leetcode/hard/0009-notes" }],
    });

    writeFiles(root, { [CODE]: FIRST_GAP });
    expect(await run("--all")).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining(`tdd-pair fix '${DIR}' --input '[`),
    });

    writeFiles(root, { [CODE]: code("return posts.length < 2 ? 0 : posts[1] - posts[0] + posts.size;") });
    expect((await checkAll({ dir: root })).solutions[0].typeErrors).toEqual([expect.stringContaining("size")]);
  });
});
