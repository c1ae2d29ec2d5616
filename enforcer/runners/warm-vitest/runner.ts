import { realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { UserError } from "../../errors.ts";
import { type ChildExit, startWorker, type Worker } from "../../process/child.ts";
import { stateHome } from "../../state-folder.ts";
import type { TestRun } from "../result.ts";
import type { HostMessage, RunRequest } from "./protocol.ts";
import { RunRecord } from "./run-record.ts";

const HEAP_MB = 512;
const BOOT_LIMIT_MS = 60_000;

export interface RunOptions {
  /** For the whole file. The wait for the process to start does not count. */
  timeoutMs: number;
  signal?: AbortSignal;
  /** Sources that replace the files at these paths, for this run only. */
  overrides?: Record<string, string>;
}

interface Host {
  worker: Worker;
  /** Resolves when the host takes requests, or has died. */
  booted: Promise<void>;
  exit?: ChildExit;
  listener?: (event: HostMessage | { type: "exited"; output: string }) => void;
}

function startHost(root: string): Host {
  // Every run loads Vitest anew. Node checks this cache against the content of each source.
  const env = { NODE_COMPILE_CACHE: join(stateHome(), "compile-cache") };
  const worker = startWorker(new URL("./host.ts", import.meta.url), { cwd: root, env, memoryMb: HEAP_MB });
  const boot = Promise.withResolvers<void>();
  const bootLimit = setTimeout(() => void worker.stop(), BOOT_LIMIT_MS);
  const host: Host = { worker, booted: boot.promise.then(() => clearTimeout(bootLimit)) };
  worker.onMessage((message) => {
    boot.resolve();
    host.listener?.(message as HostMessage);
  });
  void worker.exited.then((exit) => {
    host.exit = exit;
    boot.resolve();
    host.listener?.({ type: "exited", output: exit.output });
  });
  return host;
}

function orAbort<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

function follow(host: Host, record: RunRecord, timeoutMs: number): Promise<TestRun> {
  const { promise, resolve } = Promise.withResolvers<TestRun>();
  const timer = setTimeout(() => resolve(record.timedOut(timeoutMs)), timeoutMs);
  host.listener = (event) => {
    if (event.type === "done") resolve(record.done(event.unhandled));
    else if (event.type === "exited") resolve(record.crashed(event.output));
    else if (event.type === "out-of-memory") resolve(record.outOfMemory());
    else if (event.type !== "ready") record.add(event);
  };
  if (host.exit) resolve(record.crashed(host.exit.output));
  return promise.finally(() => clearTimeout(timer));
}

/** Runs test files with this package's own Vitest, in a process that is kept warm until `close`. */
export class WarmVitest {
  private readonly root: string;
  private readonly closing = new AbortController();
  private host: Host;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(root: string) {
    this.root = realpathSync(root);
    this.host = startHost(this.root);
  }

  /** Paths are relative to the root. Runs take turns. Rejects on abort, once closed, or if Vitest cannot start. */
  run(testFile: string, options: RunOptions): Promise<TestRun> {
    const signal = AbortSignal.any([this.closing.signal, ...(options.signal ? [options.signal] : [])]);
    const run = this.queue.then(() => this.runNow(testFile, options, signal));
    this.queue = run.catch(() => {});
    return orAbort(run, signal);
  }

  async close(): Promise<void> {
    this.closing.abort(new Error("The test runner is closed."));
    await this.queue;
    await this.host.worker.stop();
  }

  private async runNow(testFile: string, options: RunOptions, signal: AbortSignal): Promise<TestRun> {
    signal.throwIfAborted();
    if (this.host.exit) this.host = startHost(this.root);
    await orAbort(this.host.booted, signal);
    // No test has run yet, so this must not be held against a test or its author.
    if (this.host.exit) {
      throw new UserError(`Vitest did not start: ${this.host.exit.output}`, "\nReinstall tdd-pair, then resume.");
    }

    const overrides = Object.entries(options.overrides ?? {}).map(([path, code]) => [resolve(this.root, path), code]);
    const request: RunRequest = { testFile: resolve(this.root, testFile), overrides: Object.fromEntries(overrides) };
    const record = new RunRecord({ root: this.root, file: relative(this.root, request.testFile) });
    this.host.worker.send(request);
    let run: TestRun | undefined;
    try {
      run = await orAbort(follow(this.host, record, options.timeoutMs), signal);
      return run;
    } finally {
      await (run?.outcome === "completed" ? this.host.worker.endDescendants() : this.replaceHost());
    }
  }

  private async replaceHost(): Promise<void> {
    await this.host.worker.stop();
    if (!this.closing.signal.aborted) this.host = startHost(this.root);
  }
}
