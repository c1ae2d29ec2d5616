import { existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { sealed } from "../../confinement/sealed.ts";
import { UserError } from "../../errors.ts";
import { orAbort } from "../../or-abort.ts";
import { linkPackages } from "../../packages.ts";
import { type Command, type Exit, type GuardedChild, moduleCommand, untrusted } from "../../process/executor.ts";
import { makeScratch, removeScratch } from "../../process/scratch.ts";
import { foldersUpFrom } from "../../rules/location.ts";
import { fillMirror } from "../mirror.ts";
import type { TestRun } from "../result.ts";
import { RunRecord, type TestLocation } from "../run-record.ts";
import type { Runner, RunRequest, TestFileOptions } from "../runner.ts";
import { describeError, progressOf } from "./failures.ts";
import { namedIn } from "./imports.ts";
import type { HostMessage, HostRequest, Runtime } from "./protocol.ts";

const HEAP_MB = 512;
const BOOT_LIMIT_MS = 60_000;

interface Host {
  worker: GuardedChild;
  /** Resolves when the host takes requests, or has died. */
  booted: Promise<void>;
  exit?: Exit;
  listener?: (event: HostMessage | { type: "exited"; output: string }) => void;
}

function startHost(command: Command): Host {
  const worker = untrusted.spawn(command);
  const boot = Promise.withResolvers<void>();
  const bootLimit = setTimeout(() => void worker.stop(), BOOT_LIMIT_MS);
  const host: Host = { worker, booted: boot.promise.then(() => clearTimeout(bootLimit)) };
  let isFirst = true;
  worker.onMessage((message) => {
    if (isFirst) void worker.spareRunning().then(boot.resolve);
    isFirst = false;
    host.listener?.(message as HostMessage);
  });
  void worker.exited.then((exit) => {
    host.exit = exit;
    boot.resolve();
    host.listener?.({ type: "exited", output: exit.output });
  });
  return host;
}

function follow(host: Host, place: TestLocation, timeoutMs: number): Promise<TestRun> {
  const record = new RunRecord(place);
  const { promise, resolve } = Promise.withResolvers<TestRun>();
  const timer = setTimeout(() => resolve(record.timedOut(timeoutMs)), timeoutMs);
  host.listener = (event) => {
    if (event.type === "done") resolve(record.done(event.unhandled.map((error) => describeError(error, place.root))));
    else if (event.type === "exited") resolve(record.crashed(event.output));
    else if (event.type === "out-of-memory") resolve(record.outOfMemory());
    else if (event.type !== "ready") record.add(progressOf(event, place));
  };
  if (host.exit) resolve(record.crashed(host.exit.output));
  return promise.finally(() => clearTimeout(timer));
}

/** Runs one test file with this package's own Vitest, in a process that is kept warm until `close`. */
export class WarmVitest implements Runner {
  private readonly options: TestFileOptions;
  private readonly folder = makeScratch();
  private readonly mirror = join(this.folder, "workspace");
  private readonly packages: string | undefined;
  private readonly command: Command;
  private readonly closing = new AbortController();
  private readonly queue = pLimit(1);
  private host: Host;

  constructor(options: TestFileOptions, { packages, preload, stackMb }: Runtime) {
    const root = realpathSync(options.root);
    const scratch = join(this.folder, "scratch");
    for (const folder of [this.mirror, scratch]) mkdirSync(folder);
    linkPackages(this.folder, packages);
    const nearest = foldersUpFrom(root)
      .map((folder) => join(folder, "node_modules"))
      .find(existsSync);
    this.options = { ...options, root };
    this.packages = nearest && realpathSync(nearest);
    // Every run loads Vitest anew. The cache is not shared between sessions, since the code under test can write it.
    const env = { NODE_COMPILE_CACHE: join(scratch, "compile-cache") };
    const host = moduleCommand(new URL("./host.ts", import.meta.url), HEAP_MB);
    const command = { ...host, args: [...(host.args ?? []), preload, String(stackMb)], cwd: this.mirror, env };
    const readable = [this.folder, ...(this.packages ? [this.packages] : [])];
    this.command = sealed(command, { setting: options.confinement, scratch, readable, hidden: [root] });
    this.host = startHost(this.command);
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
    removeScratch(this.folder);
  }

  private async runNow(overlay: Record<string, string>, signal: AbortSignal): Promise<TestRun> {
    signal.throwIfAborted();
    if (this.host.exit) this.host = startHost(this.command);
    await orAbort(this.host.booted, signal);
    // No test has run yet, so this must not be blamed on a test or its author.
    if (this.host.exit) {
      throw new UserError(`Vitest did not start: ${this.host.exit.output}`, "\nReinstall tdd-pair, then resume.");
    }

    const { testFile, timeoutMs } = this.options;
    fillMirror(this.mirror, this.options, overlay, namedIn);
    if (this.packages) symlinkSync(this.packages, join(this.mirror, "node_modules"));
    const request: HostRequest = { testFile: join(this.mirror, testFile) };
    this.host.worker.send(request);
    let run: TestRun | undefined;
    try {
      run = await orAbort(follow(this.host, { root: this.mirror, file: testFile }, timeoutMs), signal);
      return run;
    } finally {
      await (run?.outcome === "completed" ? this.host.worker.endDescendants() : this.replaceHost());
    }
  }

  private async replaceHost(): Promise<void> {
    await this.host.worker.stop();
    if (!this.closing.signal.aborted) this.host = startHost(this.command);
  }
}
