import type { ChildProcess } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { execa, type Options } from "execa";
import { BoundedText } from "../text.ts";
import { environmentWithoutSecrets } from "./environment.ts";
import { type Guard, startGuard } from "./watchdog.ts";

const OUTPUT_LIMIT = 64_000;
const STDOUT_LIMIT = 8_000_000;
const DEFAULT_MEMORY_MB = 1024;
/** How long to wait for pipes that a process beyond our reach still holds open. */
const DRAIN_MS = 500;

export type CommandOptions = ({ command: string } | { file: string; args?: string[] }) & {
  cwd: string;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Added to the environment without secrets. `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  input?: string;
};

export interface ChildExit {
  /** `undefined` when the process was killed or could not start. */
  exitCode: number | undefined;
  /** Standard output and error in order of arrival, without the middle if long. */
  output: string;
  /** Standard output alone, with a limit high enough for machine-readable reports. */
  stdout: string;
}

export interface CommandResult extends ChildExit {
  timedOut: boolean;
}

export interface WorkerOptions {
  cwd?: string;
  /** The module finds these from `process.argv[3]` on. */
  args?: string[];
  env?: Record<string, string | undefined>;
  /** The cap on the JavaScript heap. */
  memoryMb?: number;
}

/** The module's side is `process.on("message")` and `process.send`. Messages are structured clones. */
export interface Worker {
  send(message: object | string | number | boolean): void;
  onMessage(listener: (message: unknown) => void): void;
  /** Resolves once the worker and all that it started have ended. Never rejects. */
  exited: Promise<ChildExit>;
  /** Ends what the worker has started, and spares the worker. */
  endDescendants(): Promise<void>;
  stop(): Promise<ChildExit>;
}

interface GuardedChild {
  child: ChildProcess;
  guard: Guard;
  exited: Promise<ChildExit>;
}

function startGuarded(file: string, args: string[], options: Options): GuardedChild {
  const guard = startGuard();
  const env = { ...environmentWithoutSecrets(), ...options.env, ...guard.mark };
  const subprocess = execa(file, args, {
    ...options,
    env,
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
  });
  const child = subprocess.nodeChildProcess;
  if (child.pid !== undefined) guard.watch(child.pid);

  const output = new BoundedText(OUTPUT_LIMIT);
  const stdout = new BoundedText(STDOUT_LIMIT);
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => output.append(text));
  }
  child.stdout?.on("data", (text: string) => stdout.append(text));

  async function waitForExit(): Promise<ChildExit> {
    await Promise.race([subprocess, new Promise((resolve) => child.once("exit", resolve))]);
    await guard.endAll();
    await Promise.race([subprocess, delay(DRAIN_MS, undefined, { ref: false })]);
    child.stdout?.destroy();
    child.stderr?.destroy();
    const result = await subprocess;
    if (child.pid === undefined) output.append(result.shortMessage ?? "");
    return { exitCode: result.exitCode, output: output.toString(), stdout: stdout.toString() };
  }
  return { child, guard, exited: waitForExit() };
}

/** Runs a command to its end, then ends all that it started. Rejects only on abort, with the signal's reason. */
export async function runCommand(options: CommandOptions): Promise<CommandResult> {
  const { cwd, env, input, signal, timeoutMs } = options;
  signal?.throwIfAborted();
  const [file, args] = "command" in options ? ["/bin/sh", ["-c", options.command]] : [options.file, options.args ?? []];
  const stdin: Options = input === undefined ? { stdin: "ignore" } : { input };
  const { child, guard, exited } = startGuarded(file, args, { cwd, env, ...stdin });

  let timedOut = false;
  const stop = (): void => void guard.endAll();
  const timer = setTimeout(() => {
    timedOut = child.exitCode === null && child.signalCode === null;
    stop();
  }, timeoutMs);
  signal?.addEventListener("abort", stop);
  const exit = await exited;
  clearTimeout(timer);
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();
  return { ...exit, timedOut };
}

/** Runs one of our TypeScript modules in a Node process of its own. It keeps us alive until it exits or is stopped. */
export function startWorker(moduleUrl: URL, options: WorkerOptions = {}): Worker {
  const { cwd, env, args = [], memoryMb = DEFAULT_MEMORY_MB } = options;
  // In pi's compiled binary, `execPath` is pi itself.
  const node = process.versions.bun ? "node" : process.execPath;
  const entry = fileURLToPath(new URL("./worker-entry.js", import.meta.url));
  const { child, guard, exited } = startGuarded(
    node,
    [`--max-old-space-size=${memoryMb}`, entry, fileURLToPath(moduleUrl), ...args],
    { cwd, env, stdin: "ignore", ipc: true },
  );
  return {
    // A message to a dead worker is dropped: `exited` tells of the death.
    send: (message) => void child.send?.(message, () => {}),
    onMessage: (listener) => void child.on("message", listener),
    exited,
    endDescendants: guard.endDescendants,
    stop() {
      void guard.endAll();
      return exited;
    },
  };
}
