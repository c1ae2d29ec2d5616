import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { solve } from "../../../api/sessions.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { afterCycles } from "../../support/after-cycles.ts";
import { cli, startCli } from "../../support/cli.ts";
import { folder, git, readText, repository, writeFiles } from "../../support/folders.ts";
import { BRANCH, CODE, DIR, SOLUTION } from "../../support/gaps.ts";
import { latestJournal } from "../../support/journals.ts";
import { pair } from "../../support/pair.ts";
import { bareEnvironment } from "../../support/scripted-model.ts";

describe("tdd-pair solve", () => {
  it("stops cleanly on Ctrl-C, shows its status, and resumes to a plain log and JSON", async () => {
    const session = await afterCycles(({ nth }) => {
      if (nth > 1) return undefined;
      running.child.kill("SIGINT");
      return { stream: "silent" };
    });
    const options = { cwd: folder(), env: session.model.env };
    const running = startCli(["solve", session.problemFile, "--dir", session.root], options);
    const stopped = await running.done;
    expect(stopped).toMatchObject({
      exitCode: 1,
      stderr: "",
      stdout: expect.stringMatching(/Reviewer is working[\s\S]*Stopped: You interrupted/),
    });
    expect(stopped.stdout).not.toContain("\x1b");
    expect((await cli(["status", "--dir", session.root], options)).stdout).toMatch(/Widest Gap.*You interrupted/s);

    const { exitCode, stdout, json } = await cli(["resume", "--json", "--dir", session.root], options);
    expect(exitCode).toBe(0);
    expect(stdout.split("\n")).toHaveLength(1);
    expect(json).toMatchObject({
      status: "solved",
      verified: true,
      dir: DIR,
      branch: BRANCH,
      cycles: { red: 0, confirming: 4 },
    });
    expect(session.read(CODE)).toBe(SOLUTION);
  });

  it("takes cards, a role's model and limits from the settings", async () => {
    const session = await pair();
    const yaml =
      "roles:\n  driver:\n    model: test/costly\n    prompt: Write one terse test.\n    tools: [write]\nlimits:\n  costUsd: 0.5\n";
    writeFiles(session.root, { ".pi/tdd-pair.yaml": yaml });
    const { exitCode, json } = await cli(["solve", session.problemFile, "--json"], {
      cwd: session.root,
      env: session.model.env,
    });

    expect([exitCode, json.limit, json.costUsd]).toEqual([1, "costUsd", 1]);
    expect(session.model.requests.at(-1)).toMatchObject({
      role: "Driver",
      tools: ["write", "handoff"],
      system: expect.stringContaining("one terse test"),
    });
  });

  it.each([
    ["an unknown model", ["--model", "test/nonesuch"], /does not know the model "test\/nonesuch"/],
    ["a refused key", [], /key for test\/scripted was refused/],
  ])("answers %s with one message, and makes nothing", async (_fault, flags, message) => {
    const session = await pair(() => ({ status: 401 }), { root: folder() });
    const options = { cwd: session.root, env: session.model.env };
    const { exitCode, stderr } = await cli(["solve", session.problemFile, ...flags], options);

    expect([exitCode, stderr.split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
    expect(readdirSync(session.root)).toEqual([]);
    expect((await cli(["status", "--json"], options)).json).toEqual({ status: "none" });
  });

  it.each([
    [{ ".pi/tdd-pair.yaml": "roles: {navigator: {model: no/such}}" }, /does not know the model/],
    [{ ".pi/tdd-pair.yaml": "limits: {retrys: 2}" }, /Invalid settings.*retrys/],
    [{ ".pi/tdd-pair.yaml": "limits: [" }, /Cannot read the settings/],
    [{ "leetcode/hard/0042-widest-gap/mine.ts": "mine" }, /already in leetcode\/hard\/0042-widest-gap/],
  ])("refuses a workspace with %j in one line, and makes nothing", async (files, message) => {
    const { root, problemFile, model } = await pair(undefined, { root: folder(files) });
    const before = readdirSync(root, { recursive: true });
    vi.stubEnv("PI_CODING_AGENT_DIR", model.env.PI_CODING_AGENT_DIR);
    const error = await solve(problemFile, { dir: root }).catch((thrown) => thrown);

    expect(error).toBeInstanceOf(UserError);
    expect(error.message.split("\n")).toEqual([expect.stringMatching(message)]);
    expect([readdirSync(root, { recursive: true }), latestJournal(root)]).toEqual([before, undefined]);
  });

  it("says in two lines how to get a model, and does not fall back to the demo", async () => {
    const { problemFile, root } = await pair();
    const { exitCode, stderr } = await cli(["solve", problemFile, "--dir", "new"], {
      cwd: root,
      env: bareEnvironment(),
    });

    expect([exitCode, stderr.split("\n")]).toEqual([
      2,
      [expect.stringContaining("/login"), expect.stringContaining("--local")],
    ]);
    expect(existsSync(join(root, "new"))).toBe(false);
  });

  it("does not take over an existing branch", async () => {
    const session = await pair(undefined, { root: repository() });
    git(session.root, "branch", BRANCH);
    await expect(session.solve()).rejects.toThrow(`The branch ${BRANCH} already exists`);
  });
});

describe("tdd-pair demo", () => {
  it("is labelled as scripted, and shows a blocked write and a rejected turn", async () => {
    const options = { cwd: folder(), env: bareEnvironment() };
    const { exitCode, stderr, json } = await cli(["demo", "--json"], options);
    onTestFinished(() => rmSync(json.workspace, { recursive: true }));

    expect(exitCode).toBe(0);
    expect(stderr).toMatch(/scripted model[\s\S]*Blocked: the Driver[\s\S]*Rejected, Navigator/);
    expect(json).toMatchObject({ scripted: true, status: "solved", verified: true, blockedWrites: 1 });
    expect(readText(json.workspace, `${json.dir}/count-warm-days.ts`)).toContain(">= 20");
    expect(readdirSync(options.cwd)).toEqual([]);
  });
});
