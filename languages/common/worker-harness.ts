// The judge's side of a solution that runs in a program of its own language, which docs/architecture.md calls a worker.
import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { sealed } from "../../enforcer/confinement/sealed.ts";
import { orAbort } from "../../enforcer/or-abort.ts";
import { type Child, type Command, type Exit, untrusted } from "../../enforcer/process/executor.ts";
import { PRINT_LIMIT, type Print, withPrint } from "../../enforcer/process/prints.ts";
import { makeScratch, removeScratch } from "../../enforcer/process/scratch.ts";
import {
  CALL_LIMIT_MS,
  type Failed,
  type Harness,
  type JobResult,
  LOAD_LIMIT_MS,
  type Sealing,
  timeOut,
} from "../harness.ts";
import { type Author, type Job, printSchema } from "../harness-protocol.ts";
import type { Shape } from "../shape.ts";

export interface BuildRequest {
  source: string;
  shape: Shape;
  /** Empty, and the build's own. The worker can read it, but not write it. */
  folder: string;
  /** With the language's checks at run time, which cost speed. */
  isChecked: boolean;
  /** A compiler reads whatever the source names, so it is confined too. */
  seal: Sealing;
  signal?: AbortSignal;
}

export interface Built {
  command: Command;
  /** What the worker needs beside its folder, such as an interpreter under the user's home. */
  readable: string[];
}

export interface Builder {
  /** Whether `isChecked` makes any difference. */
  hasChecks?: boolean;
  slowness: number;
  /** Throws a UserError if the toolchain is missing. */
  build(request: BuildRequest): Promise<Built | Pick<Failed, "fault" | "isUnjudged">>;
  /** Continues a sentence about the code, for a worker that has died. */
  causeOfDeath?(exit: Exit): string | undefined;
  /** Ends whatever is kept warm between builds. The builder may be used again. */
  stop?(): Promise<void>;
}

/**
 * A worker reads one line of JSON for each request. `limitMs` is the CPU time that it may use, and `prints` the number
 * of printed characters that it sends ahead of its reply. The first request is to load the solution, and has `shape`.
 * Each further one has `timeOnly` and `args`. After a time-out it is ended.
 */
const replySchema = z.union([
  z.object({ fault: z.string(), isUnjudged: z.boolean().optional(), isFatal: z.boolean().optional() }),
  z.object({ timedOut: z.literal(true) }),
  z.object({ answer: z.unknown(), ms: z.number() }),
]);

/** Longer inputs are about speed. */
const MOST_CHECKED_CHARACTERS = 20_000;
/** Code that waits never uses its CPU time, and a busy machine gives it late. */
const WALL = { times: 8, marginMs: 15_000 };
const MOST_FAULT_LENGTH = 600;
/** A solution stays built while its mutants come and go. */
const KEPT_BUILDS = 4;

type Build = Built & { folder: string };
type Variant = "plain" | "checked";

interface Worker {
  child: Child;
  scratch: string;
  receive?: (message: unknown) => void;
}

/** It has no oracle's jobs: oracles are TypeScript. */
export class WorkerHarness implements Harness {
  signal: AbortSignal | undefined;
  private readonly builder: Builder;
  private readonly seal: Sealing;
  private folder: string | undefined;
  private readonly builds = new Map<string, Build>();
  private readonly workers = new Map<Variant, Worker>();
  private loaded: { source: string; shape: Shape } | undefined;
  private watch: { printed?: Print } | undefined;

  constructor(builder: Builder, seal: Sealing) {
    this.builder = builder;
    this.seal = seal;
  }

  async start(): Promise<void> {}

  async load(_: Author, source: string, shape: Shape): Promise<JobResult> {
    await this.stopWorkers();
    this.loaded = { source, shape };
    const worker = await this.worker(this.builder.hasChecks ? "checked" : "plain");
    return "ok" in worker ? worker : { ok: true, json: JSON.stringify([shape.name]), ms: 0 };
  }

  async run(job: Job, limitMs = CALL_LIMIT_MS): Promise<JobResult> {
    if (job.kind !== "solution") throw new Error(`A worker takes no ${job.kind} job.`);
    const call = async (variant: Variant): Promise<JobResult> => {
      const worker = await this.worker(variant);
      const rest = `"timeOnly":${job.timeOnly === true},"args":${job.args}`;
      return "ok" in worker ? worker : this.ask(variant, worker, limitMs, rest);
    };
    if (!this.builder.hasChecks || job.isTimed || job.args.length > MOST_CHECKED_CHARACTERS) return call("plain");
    const checked = await call("checked");
    // The checks must not be what makes a solution too slow. No limit as short as a mutant's is about speed.
    if (checked.ok || !checked.timedOut || limitMs < CALL_LIMIT_MS / 2) return checked;
    this.watch &&= {};
    return call("plain");
  }

  async *runEach(jobs: Job[], limitMs?: number): AsyncGenerator<JobResult> {
    for (const job of jobs) yield await this.run(job, limitMs);
  }

  async watched(work: () => Promise<JobResult>): Promise<JobResult & { printed?: Print }> {
    this.watch = {};
    try {
      return { ...(await work()), ...this.watch };
    } finally {
      this.watch = undefined;
    }
  }

  async stop(): Promise<void> {
    await Promise.all([this.stopWorkers(), this.builder.stop?.()]);
    if (this.folder) removeScratch(this.folder);
    this.folder = undefined;
    this.builds.clear();
  }

  private async stopWorkers(variants = [...this.workers.keys()]): Promise<void> {
    for (const variant of variants) {
      const worker = this.workers.get(variant);
      this.workers.delete(variant);
      await worker?.child.stop();
      if (worker) removeScratch(worker.scratch);
    }
  }

  private async build(variant: Variant, source: string, shape: Shape): Promise<Build | Failed> {
    const key = `${variant} ${source}`;
    let build = this.builds.get(key);
    if (!build) {
      this.folder ??= makeScratch();
      const folder = mkdtempSync(join(this.folder, "build-"));
      const { seal, signal } = this;
      const built = await this.builder.build({ source, shape, folder, isChecked: variant === "checked", seal, signal });
      if ("fault" in built) return { ok: false, timedOut: false, ...built };
      build = { ...built, folder };
    }
    this.builds.delete(key);
    this.builds.set(key, build);
    for (const [oldKey, old] of [...this.builds].slice(0, -KEPT_BUILDS)) {
      this.builds.delete(oldKey);
      removeScratch(old.folder);
    }
    return build;
  }

  /** The running one, or else a new one with the solution loaded. */
  private async worker(variant: Variant): Promise<Worker | Failed> {
    this.signal?.throwIfAborted();
    const running = this.workers.get(variant);
    if (running) return running;
    if (!this.loaded) throw new Error("No solution is loaded.");
    const { source, shape } = this.loaded;
    const build = await this.build(variant, source, shape);
    if ("ok" in build) return build;
    const scratch = `${build.folder}-scratch`;
    mkdirSync(scratch, { recursive: true });
    const readable = [build.folder, ...build.readable];
    const child = untrusted.spawn(sealed({ ...build.command, lines: true }, { ...this.seal, scratch, readable }));
    const worker: Worker = { child, scratch };
    child.onMessage((message) => {
      const print = printSchema.safeParse(message).data;
      if (!print) worker.receive?.(message);
      else if (this.watch) this.watch.printed = withPrint(this.watch.printed, print);
    });
    this.workers.set(variant, worker);
    const outcome = await this.ask(
      variant,
      worker,
      this.builder.slowness * LOAD_LIMIT_MS,
      `"shape":${JSON.stringify(shape)}`,
    );
    if (!outcome.ok) await this.stopWorkers([variant]);
    return outcome.ok ? worker : outcome;
  }

  /** `rest` is the request's own fields. */
  private async ask(variant: Variant, worker: Worker, limitMs: number, rest: string): Promise<JobResult> {
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const timer = setTimeout(() => resolve({ timedOut: true }), WALL.times * limitMs + WALL.marginMs);
    worker.receive = resolve;
    worker.child.send(`{"limitMs":${Math.ceil(limitMs)},"prints":${this.watch ? PRINT_LIMIT : 0},${rest}}`);
    let isUsable = false;
    try {
      const reply = replySchema.safeParse(
        await orAbort(Promise.race([promise, worker.child.exited]), this.signal),
      ).data;
      if (!reply) return { ok: false, timedOut: false, fault: this.causeOfDeath(await worker.child.stop()) };
      if ("timedOut" in reply) return timeOut(limitMs);
      isUsable = !("isFatal" in reply && reply.isFatal);
      if ("fault" in reply)
        return {
          ok: false,
          timedOut: false,
          fault: reply.fault.slice(0, MOST_FAULT_LENGTH),
          isUnjudged: reply.isUnjudged,
        };
      return reply.ms > limitMs
        ? timeOut(limitMs)
        : { ok: true, json: JSON.stringify(reply.answer ?? null), ms: reply.ms };
    } finally {
      clearTimeout(timer);
      if (!isUsable) await this.stopWorkers([variant]);
    }
  }

  private causeOfDeath(exit: Exit): string {
    const usual =
      exit.exitCode === undefined ? "crashed the process" : `ended the process with exit code ${exit.exitCode}`;
    return this.builder.causeOfDeath?.(exit) ?? usual;
  }
}
