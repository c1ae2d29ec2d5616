import { chmodSync, globSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { abandon } from "../../../api/abandon.ts";
import { resume } from "../../../api/sessions.ts";
import { slugOf } from "../../../enforcer/slug.ts";
import { stateFolder } from "../../../enforcer/state-folder.ts";
import { readList, shardOf } from "../../../orchestrator/batch/sources.ts";
import { findSession } from "../../../orchestrator/reports/page/report.ts";
import { currentSession } from "../../../orchestrator/reports/status.ts";
import { cli, startCli } from "../../support/cli.ts";
import { folder, git, readText, repository, writeFiles } from "../../support/folders.ts";
import { code, SOLUTION } from "../../support/gaps.ts";
import { copyOf, numberedProblems, numberedReply } from "../../support/many-gaps.ts";
import { scriptedModel } from "../../support/scripted-model.ts";

function problems(count: number) {
  const files = numberedProblems(count);
  return join(folder({ ...files, "list.txt": Object.keys(files).join("\n") }), "list.txt");
}

describe("a batch", () => {
  it("survives a kill and a rerun, and writes the index once", { timeout: 900_000 }, async () => {
    const model = await scriptedModel((request) => {
      if (copyOf(request) === 3 && request.role === "Navigator") killed.child.kill("SIGKILL");
      return numberedReply(request);
    });
    const root = repository({ "README.md": "# Practice\n" });
    // As husky has it: the hooks are in an ignored folder, named by a relative path.
    const seen = join(folder(), "seen");
    writeFiles(root, {
      "mine.txt": "private",
      ".husky/_/.gitignore": "*",
      ".husky/_/commit-msg": `#!/bin/sh\ncat "$1" >> ${seen}`,
    });
    chmodSync(join(root, ".husky/_/commit-msg"), 0o755);
    git(root, "config", "core.hooksPath", ".husky/_");
    const run = () => startCli(["solve", "--list", list, "--jobs", "2", "--json"], { cwd: root, env: model.env });
    const list = problems(3);
    const killed = run();
    await killed.done;
    const before = model.requests.length;
    const { exitCode, json, stderr } = await run().done;

    expect([exitCode, json.status, json.verified]).toEqual([0, "solved", true]);
    expect(json.problems.map(({ cycles }) => cycles)).toEqual(Array(3).fill({ red: 3, confirming: 1 }));
    // The third problem began when the quicker of the first two was solved.
    const solved = json.problems.findIndex(({ skipped }) => skipped) + 1;
    expect(solved).toBeGreaterThan(0);
    expect(model.requests.slice(before).filter((request) => copyOf(request) === solved)).toEqual([]);
    expect(model.requests.filter((request) => copyOf(request) === 3 && request.role === "Verifier")).toHaveLength(1);
    expect(stderr).toMatch(/Widest Gap 3 +verified +3 +1 +\$0.00/);
    expect(readdirSync(join(root, "leetcode/easy"))).toHaveLength(3);
    expect(git(root, "log", "--format=%s").match(/^test: cycle/gm)).toHaveLength(12);
    const [index] = git(root, "show", "--name-only", "--format=", "HEAD").split("\n");
    expect(new Set(readText(root, index).match(/70\d\d-widest-gap/g)).size).toBe(3);
    expect(git(root, "log", "--format=%s", "main..", "--", index)).toBe("docs: update the problem index");
    expect(git(root, "worktree", "list").split("\n")).toHaveLength(1);
    expect(git(root, "status", "--porcelain")).toBe("?? mine.txt");
    expect(readText(seen, "").match(/^feat: solve/gm).length).toBeGreaterThanOrEqual(3);
    expect(stderr).toMatch(/^Widest Gap 3: Cycle 2 GREEN/m);
    expect([currentSession(root).summary.verified, findSession(root, "7002").state.start.title]).toEqual([
      true,
      "Widest Gap 2",
    ]);
    expect(globSync("**/snapshots", { cwd: stateFolder(root) })).toEqual([]);
  });

  it("waits out a rate limit, goes on past a failure, and gathers shards", async () => {
    let refusals = 1;
    const model = await scriptedModel((request) =>
      request.role === "Driver" && refusals-- > 0 ? { status: 429 } : numberedReply(request),
    );
    const root = folder({ ".pi/tdd-pair.yaml": "limits: {providerRetries: 0, rateLimitSeconds: 0.1}" });
    const run = (...flags) =>
      cli(["solve", "missing.md", "missing-too.md", "--list", list, "--json", ...flags], { cwd: root, env: model.env });
    const list = problems(1);

    const shard = await run("--shard", "1/2");
    expect(shard.stderr).toContain("rate-limited. Waiting 0.1 s");
    expect([shard.exitCode, shard.json.branch]).toEqual([1, undefined]);
    expect(shard.json.problems).toMatchObject([
      { status: "failed", reason: expect.stringContaining("missing.md") },
      { status: "solved", title: "Widest Gap 1" },
    ]);

    const { json } = await run();
    expect(json.problems.map(({ status, skipped }) => [status, skipped])).toEqual([
      ["failed", undefined],
      ["failed", undefined],
      ["solved", true],
    ]);
    expect(readdirSync(join(root, "leetcode/easy"))).toHaveLength(1);
  });

  it("counts a folder only if it holds a solution, and keeps no copy of the repository for a problem that stops", async () => {
    const model = await scriptedModel((request) =>
      request.role === "Navigator" ? { status: 400 } : numberedReply(request),
    );
    const root = repository({
      "leetcode/easy/7001-widest-gap-1/mine.ts": SOLUTION,
      "leetcode/easy/7002-widest-gap-2/widest-gap-2.ts": code("return 0;"),
      "data/large.txt": "x",
    });
    const { json } = await cli(["solve", "--list", problems(3), "--json"], { cwd: root, env: model.env });
    expect(json.problems).toMatchObject([
      { status: "solved", skipped: true, verified: false },
      { status: "failed", reason: expect.stringContaining("no finished solution") },
      { status: "stopped" },
    ]);
    expect(globSync("**/large.txt", { cwd: stateFolder(root) })).toEqual([]);

    await expect(resume({ dir: root })).rejects.toThrow("is part of a batch");
    const { keptOn, notes } = await abandon({ dir: root, problem: "7003" });
    const kept = /are in (.*)\./.exec(notes[0])[1];
    expect([keptOn, readText(kept, "leetcode/easy/7003-widest-gap-3/widest-gap-3.test.ts")]).toEqual([
      "abandoned/7003-widest-gap-3",
      expect.stringContaining("one post"),
    ]);
  });

  it("gives titles in another script slugs of their own", () => {
    const slugs = ["登山 II", "渡河 II", "Гора II", "登山", "渡河"].map(slugOf);
    expect(new Set(slugs).size).toBe(5);
    expect(["Pow(x, n)", "Größte Café-Zahl"].map(slugOf)).toEqual(["powx-n", "grote-cafe-zahl"]);
  });

  it("has one cost limit for all its problems", async () => {
    const model = await scriptedModel(numberedReply);
    const root = folder({ ".pi/tdd-pair.yaml": "model: test/costly\nlimits: {costUsd: 2}" });
    const { json } = await cli(["solve", "--list", problems(3), "--json"], { cwd: root, env: model.env });

    expect(json.problems.map(({ status, limit }) => [status, limit])).toEqual(Array(3).fill(["stopped", "costUsd"]));
    expect([json.costUsd, model.requests.length]).toEqual([2, 2]);
  });

  it.each([
    ["no-credit", { status: 402 }],
    ["rate-limit", { status: 429, headers: { "retry-after": "7200" } }],
  ])("starts no further problem after a lasting %s", async (fault, reply) => {
    const model = await scriptedModel(() => reply);
    const { json } = await cli(["solve", "--list", problems(3), "--json"], { cwd: folder(), env: model.env });

    expect(json.problems).toMatchObject(Array(3).fill({ status: "stopped", modelFault: fault }));
    expect(model.requests).toHaveLength(1);
  });

  it("waits as long as the provider asks, when that is longer than its own wait", async () => {
    const model = await scriptedModel(() => ({ status: 429, headers: { "retry-after": "400" } }));
    const { child, done } = startCli(["solve", "--list", problems(2), "--json"], { cwd: folder(), env: model.env });
    child.stderr.on("data", (text) => String(text).includes("Waiting") && child.kill("SIGINT"));
    expect((await done).stderr).toMatch(/Waiting [34]\d\d s/);
  });
});

describe("sources", () => {
  it("are read from a list as people save it", () => {
    const root = folder({
      "list.txt": "\uFEFF# warm-up\r\n a b.md \r\n\r\n15  # hard\r\nhttps://example.com/p/#top",
      "a b.md": "",
    });
    expect(readList(join(root, "list.txt"))).toEqual([join(root, "a b.md"), "15", "https://example.com/p/#top"]);
  });

  it("are split into shards that cover the list once", () => {
    expect(["1/3", "2/3", "3/3"].map((shard) => shardOf([..."abcde"], shard).join(""))).toEqual(["ad", "be", "c"]);
    for (const shard of ["0/2", "3/2", "1", "a/b"]) expect(() => shardOf(["a"], shard)).toThrow("is not a shard");
  });
});
