import { realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import pLimit from "p-limit";
import { UserError } from "../../errors.ts";
import { type Exit, type GuardedChild, moduleCommand, untrusted } from "../../process/executor.ts";
import { stateHome } from "../../state-folder.ts";
import type { TestRun } from "../result.ts";
import type { Runner, RunRequest } from "../runner.ts";
import type { HostMessage, HostRequest } from "./protocol.ts";
import { RunRecord } from "./run-record.ts";

const HEAP_MB = 512;
const BOOT_LIMIT_MS = 60_000;

interface Host {
  worker: GuardedChild;
  /** Resolves when the host takes requests, or has died. */
  booted: Promise<void>;
  exit?: Exit;
  listener?: (event: HostMessage | { type: "exited"; output: string }) => void;
}

function startHost(root: string): Host {
  // Every run loads Vitest anew. Node checks this cache against the content of each source.
  const env = { NODE_COMPILE_CACHE: join(stateHome(), "compile-cache") };
  const worker = untrusted.spawn({ ...moduleCommand(new URL("./host.ts", import.meta.url), HEAP_MB), cwd: root, env });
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

/** Runs one test file with this package's own Vitest, in a process that is kept warm until `close`. */
export class WarmVitest implements Runner {
  private readonly root: string;
  private readonly testFile: string;
  private readonly timeoutMs: number;
  private readonly closing = new AbortController();
  private readonly queue = pLimit(1);
  private host: Host;

  /** `timeoutMs` is for the whole file. The wait for the process to start does not count. */
  constructor(root: string, testFile: string, timeoutMs: number) {
    this.root = realpathSync(root);
    this.testFile = testFile;
    this.timeoutMs = timeoutMs;
    this.host = startHost(this.root);
  }

  /** Runs are queued. Rejects on abort, once closed, or if Vitest cannot start. */
  run({ overlay = {}, signal: given }: RunRequest = {}): Promise<TestRun> {
    const signal = AbortSignal.any([this.closing.signal, ...(given ? [given] : [])]);
    return orAbort(
      this.queue(() => this.runNow(overlay, signal)),
      signal,
    );
  }

  async close(): Promise<void> {
    this.closing.abort(new Error("The test runner is closed."));
    await this.queue(() => this.host.worker.stop());
  }

  private async runNow(overlay: Record<string, string>, signal: AbortSignal): Promise<TestRun> {
    signal.throwIfAborted();
    if (this.host.exit) this.host = startHost(this.root);
    await orAbort(this.host.booted, signal);
    // No test has run yet, so this must not be blamed on a test or its author.
    if (this.host.exit) {
      throw new UserError(`Vitest did not start: ${this.host.exit.output}`, "\nReinstall tdd-pair, then resume.");
    }

    const overrides = Object.entries(overlay).map(([path, code]) => [resolve(this.root, path), code]);
    const request: HostRequest = {
      testFile: resolve(this.root, this.testFile),
      overrides: Object.fromEntries(overrides),
    };
    const record = new RunRecord({ root: this.root, file: relative(this.root, request.testFile) });
    this.host.worker.send(request);
    let run: TestRun | undefined;
    try {
      run = await orAbort(follow(this.host, record, this.timeoutMs), signal);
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
