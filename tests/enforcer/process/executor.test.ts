import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, describe, expect, it, vi } from "vitest";
import { moduleCommand, runCommand, trusted, untrusted } from "../../../enforcer/process/executor.ts";
import { folder, PACKAGE_ROOT, readText } from "../../support/folders.ts";
import { isRunning } from "../../support/processes.ts";

const PATIENT = { timeout: 30_000 };
const runWith = (executor, { command, ...options }) =>
  runCommand(executor, { file: "/bin/sh", args: ["-c", command], cwd: folder(), timeoutMs: 60_000, ...options });
afterEach(() => vi.unstubAllEnvs());

describe.each([
  ["trusted", trusted],
  ["untrusted", untrusted],
])("the %s executor", (_name, executor) => {
  const run = (options) => runWith(executor, options);

  it("reports the exit code and both streams", async () => {
    const result = await run({ command: "cat; echo oops >&2; exit 3", input: "é\n" });
    expect(result).toMatchObject({ exitCode: 3, timedOut: false, stdout: Buffer.from("é\n"), stderr: "oops\n" });
    expect(result.output).toContain("oops");
  });

  it("passes arguments as text", async () => {
    expect((await run({ file: "echo", args: ["$HOME; `id`"] })).output).toBe("$HOME; `id`\n");
  });

  it("names a program that cannot start", async () => {
    const result = await run({ file: "no-such-program" });
    expect(result).toMatchObject({
      exitCode: undefined,
      missing: true,
      output: expect.stringContaining("no-such-program"),
    });
  });

  it("adds and removes variables", async () => {
    vi.stubEnv("GONE", "here");
    expect((await run({ command: 'echo "$GONE|$EXTRA"', env: { EXTRA: "x", GONE: undefined } })).output).toBe("|x\n");
  });

  it("ends a command at the time limit, and rejects with the reason of an abort", async () => {
    expect(await run({ command: "exec sleep 300", timeoutMs: 50 })).toMatchObject({
      exitCode: undefined,
      timedOut: true,
    });
    const controller = new AbortController();
    const result = run({ command: "exec sleep 300", signal: controller.signal });
    controller.abort(new Error("enough"));
    await expect(result).rejects.toThrow("enough");
  });
});

describe("a model's code", () => {
  const run = (options) => runWith(untrusted, options);

  it("hides secrets and adds the given variables", async () => {
    vi.stubEnv("OPENAI_API_KEY", "secret");
    expect((await run({ command: 'echo "$OPENAI_API_KEY|$EXTRA"', env: { EXTRA: "x" } })).output).toBe("|x\n");
  });

  it("keeps the start and the end of a flood", async () => {
    const { output } = await run({ command: "echo first; yes | head -c 3000000; echo last" });
    expect(output).toMatch(/^first\n.*characters left out.*last\n$/s);
    expect(output.length).toBeLessThan(70_000);
  });

  it("ends a command that ignores SIGTERM at the time limit", async () => {
    const result = await run({ command: "trap '' TERM; sleep 300", timeoutMs: 100 });
    expect(result).toMatchObject({ exitCode: undefined, timedOut: true });
  });

  it("ends background jobs", async () => {
    const { stdout, exitCode } = await run({ command: "env -i sleep 300 & echo $!" });
    expect(exitCode).toBe(0);
    await expect.poll(() => isRunning(String(stdout))).toBe(false);
  });

  it.runIf(process.platform === "linux")("ends daemons that left the group", async () => {
    const { stdout } = await run({ command: "setsid sleep 300 & echo $!; sleep 0.2" });
    await expect.poll(() => isRunning(String(stdout))).toBe(false);
  });

  it("leaves no child when we are killed", async () => {
    const cwd = folder({
      "parent.mts": `import { runCommand, untrusted } from ${JSON.stringify(join(PACKAGE_ROOT, "enforcer/process/executor.ts"))};
        await runCommand(untrusted, { file: "sh", args: ["-c", "sleep 300 & echo $! > pid; wait"] });`,
    });
    const parent = spawn(process.execPath, ["parent.mts"], { cwd, stdio: "ignore" });
    await expect.poll(() => readText(cwd, "pid"), PATIENT).toMatch(/\d\n/);
    expect(isRunning(readText(cwd, "pid"))).toBe(true);
    parent.kill("SIGKILL");
    await once(parent, "exit");
    await expect.poll(() => isRunning(readText(cwd, "pid")), PATIENT).toBe(false);
  });
});

describe("a module in a process of its own", () => {
  function start(source, heapMb = 256) {
    const root = folder({ "node_modules/package/worker.ts": source });
    return untrusted.spawn(moduleCommand(pathToFileURL(join(root, "node_modules/package/worker.ts")), heapMb));
  }

  it("talks to a TypeScript module under node_modules", async () => {
    const worker = start('process.on("message", ([n]: bigint[]) => process.send([n + 1n, process.pid]));');
    worker.send([1n]);
    const [answer, pid] = await new Promise((resolve) => worker.onMessage(resolve));
    await worker.stop();
    expect(answer).toBe(2n);
    expect(isRunning(pid)).toBe(false);
  });

  it("caps memory, and drops messages to the dead worker", async () => {
    const worker = start("const all = []; for (;;) all.push(new Array(1e5).fill(1));", 96);
    expect((await worker.exited).output).toContain("out of memory");
    expect(() => worker.send("late")).not.toThrow();
    await worker.endDescendants();
  });
});
