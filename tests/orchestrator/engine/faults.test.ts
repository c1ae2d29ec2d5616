import { appendFileSync, chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Journal } from "../../../orchestrator/engine/journal.ts";
import { cli, startCli } from "../../support/cli.ts";
import { folder, git, repository, writeFiles } from "../../support/folders.ts";
import { BRANCH, CODE, code, green, write } from "../../support/gaps.ts";
import { pair, turns } from "../../support/pair.ts";

const ONE_CYCLE = { requests: 3 };

function hook(root: string, script: string) {
  writeFiles(root, { ".git/hooks/pre-commit": `#!/bin/sh\n${script}\n` });
  chmodSync(join(root, ".git/hooks/pre-commit"), 0o755);
}

describe("a failing provider", () => {
  it("stops the session with the cause each time, and the session resumes", async () => {
    const faults = [
      [{ status: 429 }, "rate-limit", "rate-limited"],
      [{ status: 500 }, "unavailable", "500"],
      [{ text: "Half a", stream: "cut" }, "unavailable", "failed"],
      [{ status: 400, error: "This exceeds the maximum context length" }, "full-context", "is full"],
      [{ status: 401 }, "refused-key", "was refused"],
      [{ stream: "silent" }, "unavailable", "sent nothing for 5 s"],
    ];
    const limits = { providerRetries: 0, silenceSeconds: 5, cycles: 1 };
    const session = await pair(turns({ Navigator: faults.map(([reply]) => reply) }), { settings: { limits } });

    for (const [, modelFault, words] of faults) {
      expect(await session.solve()).toMatchObject({
        status: "stopped",
        modelFault,
        reason: expect.stringContaining(words),
      });
    }
    expect((await session.resume()).cycles.red).toBe(1);
  });

  it("is retried a bounded number of times", async () => {
    const session = await pair(() => ({ status: 500 }), { settings: { limits: { providerRetries: 1 } } });
    expect((await session.solve()).status).toBe("stopped");
    expect(session.model.requests).toHaveLength(2);
  });
});

it("explains runaway memory and a flood of output to their author", async () => {
  const bodies = [
    "const kept = [];\n  for (;;) kept.push(new Array(1e6).fill(1.5));",
    "for (let i = 0; i < 2e4; i++) console.log('x'.repeat(500));\n  return 1;",
  ];
  const Navigator = bodies.map((body) => ({ calls: [write(CODE, code(body))], text: green() }));
  const session = await pair(turns({ Navigator }), { settings: { limits: { requests: 5, testSeconds: 100 } } });

  expect((await session.solve()).cycles.red).toBe(1);
  const [, afterMemory, afterFlood] = session.prompts("Navigator");
  expect(afterMemory).toMatch(/rejected[\s\S]*memory/);
  expect(afterFlood).toContain("expected 1 to be");
  expect(afterFlood.length).toBeLessThan(20_000);
});

describe("the workspace", () => {
  it("refuses a second session, naming the first", async () => {
    let second: unknown;
    const session = await pair(async () => {
      second ??= await session.resume().catch((error) => error.message);
      return { status: 400 };
    });
    await session.solve();
    expect(second).toContain(`Another session ("Widest Gap", process ${process.pid})`);
  });

  it("may be on a detached HEAD, with no git identity and a hook that rewrites", async () => {
    const root = repository();
    git(root, "switch", "--detach");
    git(root, "config", "user.useConfigOnly", "true");
    hook(root, `echo '// stamped' >> ${CODE}; git add ${CODE}`);
    const session = await pair(undefined, { root });
    const settings = join(folder({ "s.yaml": JSON.stringify({ limits: ONE_CYCLE }) }), "s.yaml");
    await cli(["solve", session.problemFile, "--settings", settings], {
      cwd: root,
      env: { ...session.model.env, GIT_CONFIG_GLOBAL: undefined },
    });

    expect(git(root, "log", "-1", "--format=%an: %s", BRANCH)).toBe("tdd-pair: test: cycle 1 (Green)");
    expect(git(root, "show", `HEAD:${CODE}`)).toContain("stamped");
    expect(git(root, "status", "--porcelain")).toBe("");
  });

  it("keeps the work when a hook rejects the commit", async () => {
    const session = await pair(undefined, { settings: { limits: ONE_CYCLE } });
    hook(session.root, "echo not today; exit 1");
    expect((await session.solve()).reason).toContain("not today");

    hook(session.root, "exit 0");
    await session.resume();
    expect([session.subjects().at(-1), session.counts.Navigator]).toEqual(["test: cycle 1 (Green)", 1]);
  });

  it("is taken over after a kill in the middle of a commit, with a torn journal", async () => {
    const session = await pair(undefined, { settings: { limits: ONE_CYCLE } });
    const { child, done } = startCli(["solve", session.problemFile], { cwd: session.root, env: session.model.env });
    hook(session.root, `rm "$0"; kill -9 ${child.pid} $PPID`);
    await done;
    expect(existsSync(join(session.root, ".git/index.lock"))).toBe(true);
    const { path } = Journal.current(session.root);
    appendFileSync(path, '{"type":"commi');

    await session.resume();
    expect(session.subjects()).toEqual(["start", "test: cycle 1 (Green)"]);
    expect(Journal.read(path).state.cycles).toHaveLength(1);

    writeFileSync(path, readFileSync(path, "utf8").replace('"format":1', '"format":2'));
    expect(() => Journal.read(path)).toThrow(/has format 2.*Upgrade/);
  });
});
