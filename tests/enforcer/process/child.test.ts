import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, describe, expect, it, vi } from "vitest";
import { runCommand, startWorker } from "../../../enforcer/process/child.ts";
import { folder, PACKAGE_ROOT, readText } from "../../support/folders.ts";
import { isRunning } from "../../support/processes.ts";

const PATIENT = { timeout: 30_000 };
const run = (options) => runCommand({ cwd: folder(), timeoutMs: 60_000, ...options });
afterEach(() => vi.unstubAllEnvs());

describe("runCommand", () => {
  it("reports the exit code and both streams", async () => {
    const result = await run({ command: "cat; echo oops >&2; exit 3", input: "é\n" });
    expect(result).toMatchObject({ exitCode: 3, timedOut: false, stdout: "é\n" });
    expect(result.output).toContain("oops");
  });

  it("passes arguments as text", async () => {
    expect((await run({ file: "echo", args: ["$HOME; `id`"] })).stdout).toBe("$HOME; `id`\n");
  });

  it("names a program that cannot start", async () => {
    const result = await run({ file: "no-such-program" });
    expect(result).toMatchObject({ exitCode: undefined, output: expect.stringContaining("no-such-program") });
  });

  it("hides secrets and adds the given variables", async () => {
    vi.stubEnv("OPENAI_API_KEY", "secret");
    expect((await run({ command: 'echo "$OPENAI_API_KEY|$EXTRA"', env: { EXTRA: "x" } })).stdout).toBe("|x\n");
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
    await expect.poll(() => isRunning(stdout)).toBe(false);
  });

  it.runIf(process.platform === "linux")("ends daemons that left the group", async () => {
    const { stdout } = await run({ command: "setsid sleep 300 & echo $!; sleep 0.2" });
    await expect.poll(() => isRunning(stdout)).toBe(false);
  });

  it("rejects with the reason of an abort", async () => {
    const controller = new AbortController();
    const result = run({ command: "sleep 300", signal: controller.signal });
    controller.abort(new Error("enough"));
    await expect(result).rejects.toThrow("enough");
  });

  it("leaves no child when we are killed", async () => {
    const cwd = folder({
      "parent.mts": `import { runCommand } from ${JSON.stringify(join(PACKAGE_ROOT, "enforcer/process/child.ts"))};
        await runCommand({ command: "sleep 300 & echo $! > pid; wait", cwd: ".", timeoutMs: 300000 });`,
    });
    const parent = spawn(process.execPath, ["parent.mts"], { cwd, stdio: "ignore" });
    await expect.poll(() => readText(cwd, "pid"), PATIENT).toMatch(/\d\n/);
    expect(isRunning(readText(cwd, "pid"))).toBe(true);
    parent.kill("SIGKILL");
    await once(parent, "exit");
    await expect.poll(() => isRunning(readText(cwd, "pid")), PATIENT).toBe(false);
  });
});

describe("startWorker", () => {
  function start(source, options = {}) {
    const root = folder({ "node_modules/package/worker.ts": source });
    return startWorker(pathToFileURL(join(root, "node_modules/package/worker.ts")), options);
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
    const worker = start("const all = []; for (;;) all.push(new Array(1e5).fill(1));", { memoryMb: 96 });
    expect((await worker.exited).output).toContain("out of memory");
    expect(() => worker.send("late")).not.toThrow();
    await worker.endDescendants();
  });
});
