// Every program that tdd-pair starts is started here.
import { type ChildProcess, spawn } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { hasCode } from "../disk.ts";
import { BoundedText } from "../text.ts";
import { bubblewrapArguments, type Confinement } from "./bubblewrap.ts";
import { environmentWithoutSecrets } from "./environment.ts";
import { jsonLine, jsonLines } from "./json-lines.ts";
import { endTree, newMark, startWatchdog, type Watchdog } from "./watchdog.ts";

const OUTPUT_LIMIT = 64_000;
const UNTRUSTED_STDOUT_BYTES = 8_000_000;
/** How long to wait for pipes that a process beyond our reach still holds open. */
const DRAIN_MS = 500;

export interface Command {
  file: string;
  args?: string[];
  cwd?: string;
  /** Added to the executor's environment. `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  input?: string | Buffer;
  /** Hands the terminal to the program, as an editor needs. Its output is then not collected. */
  interactive?: boolean;
  /** Opens a channel to a Node program: `process.on("message")` and `process.send`, with structured clones. */
  messages?: boolean;
  /** Messages are lines of JSON on standard input and output, for a program that is not Node's. */
  lines?: boolean;
  /** The size of the main thread's stack. Only for `untrusted`. */
  stackMb?: number;
  /** Only for `untrusted`, and only where `whyUnconfinable` finds no fault. */
  confinement?: Confinement;
}

export interface Exit {
  /** `undefined` when the process was killed or could not start. */
  exitCode: number | undefined;
  /** The program is not installed. */
  missing: boolean;
  stdout: Buffer;
  /** Long output is trimmed in the middle. `output` is both streams, in order of arrival. */
  stderr: string;
  output: string;
}

export interface Child {
  /** Never rejects. */
  exited: Promise<Exit>;
  stop(): Promise<Exit>;
  /** A message to a dead child is dropped: `exited` reports the exit. With `lines`, a string is JSON already. */
  send(message: object | string): void;
  onMessage(listener: (message: unknown) => void): void;
}

export interface Executor<Started extends Child = Child> {
  spawn(command: Command): Started;
}

export type GuardedChild = Child & Pick<Watchdog, "spareRunning" | "endDescendants">;

function start(
  { file, args = [], cwd, input, messages, lines, interactive }: Command,
  env: NodeJS.ProcessEnv,
  detached: boolean,
): ChildProcess {
  const stdio = [input === undefined && !lines ? "ignore" : "pipe", "pipe", "pipe"] as const;
  const child = spawn(file, args, {
    cwd,
    env,
    detached,
    serialization: "advanced",
    stdio: interactive ? "inherit" : messages ? [...stdio, "ipc"] : [...stdio],
  });
  // A broken pipe means that the program has ended, and its exit code says why.
  child.stdin?.on("error", () => {});
  if (!lines) child.stdin?.end(input);
  return child;
}

/** `afterExit` runs once the process has ended. It gives true if the pipes may be cut without waiting for their end. */
function follow(
  child: ChildProcess,
  { lines }: Command,
  stdoutLimit: number,
  afterExit: () => Promise<boolean>,
): Omit<Child, "stop"> {
  const [output, stderr] = [new BoundedText(OUTPUT_LIMIT), new BoundedText(OUTPUT_LIMIT)];
  const chunks: Buffer[] = [];
  const decoder = new TextDecoder();
  let bytes = 0;
  let missing = false;
  function complain(text: string): void {
    output.append(text);
    stderr.append(text);
  }
  const take = lines && jsonLines((message) => child.emit("message", message), complain);
  child.stdout?.on("data", (chunk: Buffer) => {
    const text = decoder.decode(chunk, { stream: true });
    if (take) return take(text);
    output.append(text);
    bytes += chunk.length;
    if (bytes <= stdoutLimit) chunks.push(chunk);
  });
  child.stderr?.setEncoding("utf8").on("data", complain);
  child.on("error", (error) => {
    missing = hasCode(error, "ENOENT");
    complain(error.message);
  });
  const closed = new Promise((resolve) => child.once("close", resolve));

  async function waitForExit(): Promise<Exit> {
    await Promise.race([closed, new Promise((resolve) => child.once("exit", resolve))]);
    await Promise.race([closed, ...((await afterExit()) ? [delay(DRAIN_MS, undefined, { ref: false })] : [])]);
    child.stdout?.destroy();
    child.stderr?.destroy();
    const exitCode = child.pid === undefined ? undefined : (child.exitCode ?? undefined);
    return { exitCode, missing, stdout: Buffer.concat(chunks), stderr: String(stderr), output: String(output) };
  }
  return {
    exited: waitForExit(),
    send: (message) => void (lines ? child.stdin?.write(jsonLine(message)) : child.send?.(message, () => {})),
    onMessage: (listener) => void child.on("message", listener),
  };
}

/**
 * For the user's own tools, such as git. They get the terminal for their prompts, and their daemons live on. They get
 * no secrets either, since a hook or a linter's plug-in may run a model's code.
 */
export const trusted: Executor = {
  spawn(command) {
    const mark = newMark();
    const child = start(command, { ...environmentWithoutSecrets(), ...command.env, [mark]: "1" }, false);
    let ending: Promise<void> | undefined;
    const followed = follow(child, command, Number.POSITIVE_INFINITY, async () => ending?.then(() => true) ?? false);
    return {
      ...followed,
      stop() {
        const isRunning = child.exitCode === null && child.signalCode === null;
        if (child.pid !== undefined && isRunning) ending ??= endTree(child.pid, mark);
        // A daemon may hold the pipes of a child that has ended.
        else for (const pipe of [child.stdout, child.stderr]) pipe?.destroy();
        return followed.exited;
      },
    };
  },
};

function withStack(command: Command): Command {
  const { stackMb, file, args = [] } = command;
  if (!stackMb) return command;
  return { ...command, file: "/bin/sh", args: ["-c", `ulimit -s ${stackMb * 1024}; exec "$@"`, "sh", file, ...args] };
}

function confined(command: Command): Command {
  const { confinement, file, args = [], cwd = process.cwd() } = command;
  if (!confinement) return command;
  return {
    ...command,
    file: "bwrap",
    args: [...bubblewrapArguments(confinement), "--chdir", cwd, "--", file, ...args],
  };
}

/** bubblewrap reports a signal as a shell does. */
function withoutSignalCode(exit: Exit): Exit {
  return exit.exitCode !== undefined && exit.exitCode > 128 && exit.exitCode < 160
    ? { ...exit, exitCode: undefined }
    : exit;
}

/** For whatever runs a model's code. It gets no secrets, and all that it starts ends with it, or with us. */
export const untrusted: Executor<GuardedChild> = {
  spawn(command) {
    const mark = newMark();
    const watchdog = startWatchdog(mark);
    let child: ChildProcess | undefined;
    try {
      child = start(
        confined(withStack(command)),
        { ...environmentWithoutSecrets(), ...command.env, [mark]: "1" },
        true,
      );
    } finally {
      if (child?.pid === undefined) void watchdog.endAll();
      else watchdog.watch(child.pid);
    }
    const followed = follow(child, command, UNTRUSTED_STDOUT_BYTES, () => watchdog.endAll().then(() => true));
    const exited = command.confinement ? followed.exited.then(withoutSignalCode) : followed.exited;
    return {
      ...followed,
      exited,
      spareRunning: watchdog.spareRunning,
      endDescendants: watchdog.endDescendants,
      stop() {
        void watchdog.endAll();
        return exited;
      },
    };
  },
};

export interface CommandResult extends Exit {
  timedOut: boolean;
}

/** Runs a command to its end. Rejects only on abort, with the signal's reason. */
export async function runCommand(
  executor: Executor,
  { timeoutMs, signal, ...command }: Command & { timeoutMs?: number; signal?: AbortSignal },
): Promise<CommandResult> {
  signal?.throwIfAborted();
  const child = executor.spawn(command);
  const stop = (): void => void child.stop();
  let isLate = false;
  function stopLate(): void {
    isLate = true;
    stop();
  }
  const timer = timeoutMs === undefined ? undefined : setTimeout(stopLate, timeoutMs);
  signal?.addEventListener("abort", stop);
  const exit = await child.exited;
  clearTimeout(timer);
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();
  return { ...exit, timedOut: isLate && exit.exitCode === undefined };
}

/** In pi's compiled binary, `execPath` is pi itself. */
export const NODE = process.versions.bun ? "node" : process.execPath;

/** The command that runs one of our TypeScript modules in a Node process of its own, with a channel for messages. */
export function moduleCommand(module: URL, heapMb: number, stackMb?: number): Command {
  const entry = fileURLToPath(new URL("./worker-entry.js", import.meta.url));
  // Loading modules fills V8's small first nursery many times over, and each time costs a collection.
  const heap = [`--max-old-space-size=${heapMb}`, "--min-semi-space-size=16"];
  // V8 must stop a recursion before the system does.
  const stack = stackMb ? [`--stack-size=${(stackMb - 1) * 1024}`] : [];
  return { file: NODE, args: [...heap, ...stack, entry, fileURLToPath(module)], messages: true, stackMb };
}
