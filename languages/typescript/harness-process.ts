import { sealedOrPermitted } from "../../enforcer/confinement/sealed.ts";
import { type Child, type Command, type Exit, untrusted } from "../../enforcer/process/executor.ts";
import { type Print, withPrint } from "../../enforcer/process/prints.ts";
import { makeScratch, removeScratch } from "../../enforcer/process/scratch.ts";
import { CALL_LIMIT_MS, type Harness, type JobResult, LOAD_LIMIT_MS, type Sealing, timeOut } from "../harness.ts";
import { READY } from "../harness-messages.ts";
import {
  type Author,
  type HarnessReply,
  type HarnessRequest,
  type Job,
  printSchema,
  replySchema,
} from "../harness-protocol.ts";
import type { Shape } from "../shape.ts";

/** The child keeps its own time limit. Past this margin it is stuck where V8 cannot stop it, and is killed. */
const KILL_MARGIN_MS = 10_000;

/** Time for reading the input and printing the answer. */
const TRANSFER_MS = 100;
/** A busy machine gives a call its CPU time late. Code that waits never uses it, so there must be an end. */
const MOST_STRETCH = 20;

interface Running {
  worker: Child;
  folder: string;
  hasExited: boolean;
  receive?: (message: unknown) => void;
}

/** Runs untrusted code in one warm child, and replaces the child when that code kills it. One job at a time. */
export class HarnessProcess implements Harness {
  signal: AbortSignal | undefined;
  private readonly command: Command;
  private readonly seal: Sealing;
  private child: Running | undefined;
  private readonly loads = new Map<Author, Job>();
  private watch: { printed?: Print } | undefined;

  constructor(command: Command, seal: Sealing) {
    this.command = command;
    this.seal = seal;
  }

  async load(author: Author, source: string, shape: Shape): Promise<JobResult> {
    const job: Job = { kind: "load", author, source, shape };
    this.loads.delete(author);
    const outcome = await this.run(job, LOAD_LIMIT_MS);
    if (outcome.ok) this.loads.set(author, job);
    return outcome;
  }

  async run(job: Job, limitMs = CALL_LIMIT_MS): Promise<JobResult> {
    for await (const result of this.runEach([job], limitMs)) return result;
    throw new Error("The judge's process gave no result.");
  }

  async watched(work: () => Promise<JobResult>): Promise<JobResult & { printed?: Print }> {
    this.watch = {};
    try {
      return { ...(await work()), ...this.watch };
    } finally {
      this.watch = undefined;
    }
  }

  /** One result for each job, in few round trips. Each job has `limitMs` of CPU time. */
  async *runEach(jobs: Job[], limitMs = CALL_LIMIT_MS): AsyncGenerator<JobResult> {
    let [next, stretch, together] = [0, 1, jobs.length];
    while (next < jobs.length) {
      this.signal?.throwIfAborted();
      const child = this.child && !this.child.hasExited ? this.child : await this.start();
      const request = { jobs: jobs.slice(next, next + together), wallMs: (1.1 * limitMs + TRANSFER_MS) * stretch };
      // A job that is tried again prints again.
      this.watch &&= {};
      const { done, failed } = await this.ask(child, { ...request, isWatched: this.watch !== undefined });
      // Code that was stopped may have left its own tables half filled.
      if (failed && !failed.fault && this.child === child && !child.hasExited) await this.reload(child);
      for (const result of done) yield result.ms > limitMs ? timeOut(limitMs) : { ok: true, ...result };
      next += done.length;
      if (done.length > 0) stretch = 1;
      if (!failed || next === jobs.length) continue;
      if (child.hasExited && request.jobs.length > 1) {
        // A process that has died does not say in which job.
        together = 1;
      } else if (failed.fault || failed.ms >= limitMs || stretch === MOST_STRETCH) {
        yield failed.fault ? { ok: false, timedOut: false, fault: failed.fault } : timeOut(limitMs);
        [next, stretch] = [next + 1, 1];
      } else if (done.length === 0) {
        stretch = Math.min(MOST_STRETCH, stretch * Math.min(8, (1.5 * limitMs) / Math.max(1, failed.ms)));
      }
    }
  }

  async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (!child) return;
    await child.worker.stop();
    removeScratch(child.folder);
  }

  async start(): Promise<Running> {
    await this.stop();
    const folder = makeScratch();
    const worker = untrusted.spawn(sealedOrPermitted(this.command, { ...this.seal, scratch: folder }));
    const child: Running = { worker, folder, hasExited: false };
    this.child = child;
    worker.onMessage((message) => {
      const print = this.watch && printSchema.safeParse(message).data;
      if (this.watch && print) this.watch.printed = withPrint(this.watch.printed, print);
      else child.receive?.(message);
    });
    void worker.exited.then(() => {
      child.hasExited = true;
      child.receive?.(undefined);
    });
    if ((await this.nextMessage(child)) !== READY) {
      throw new Error(`The judge's process did not start: ${(await worker.stop()).output}`);
    }
    await this.reload(child);
    return child;
  }

  private async reload(child: Running): Promise<void> {
    const jobs = [...this.loads.values()];
    if (jobs.length > 0) await this.ask(child, { jobs, wallMs: MOST_STRETCH * CALL_LIMIT_MS });
  }

  private async ask(child: Running, request: HarnessRequest): Promise<HarnessReply> {
    let isStuck = false;
    const timer = setTimeout(() => {
      isStuck = true;
      void child.worker.stop();
    }, request.wallMs + KILL_MARGIN_MS);
    child.worker.send(request);
    const reply = replySchema.safeParse(await this.nextMessage(child).finally(() => clearTimeout(timer))).data;
    if (reply) return reply;
    const exit = await child.worker.stop();
    child.hasExited = true;
    return { done: [], failed: { fault: isStuck ? undefined : causeOfDeath(exit), ms: Number.POSITIVE_INFINITY } };
  }

  /** Resolves to undefined when the child ends first. */
  private async nextMessage(child: Running): Promise<unknown> {
    const { signal } = this;
    const stop = (): void => void child.worker.stop();
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    const message = child.hasExited ? undefined : await new Promise((resolve) => (child.receive = resolve));
    signal?.removeEventListener("abort", stop);
    if (signal?.aborted) await this.stop();
    signal?.throwIfAborted();
    return message;
  }
}

function causeOfDeath({ exitCode, output }: Exit): string {
  if (/out of memory|invalid (size|array length|table size)/i.test(output)) return "ran out of memory";
  return exitCode === undefined ? "crashed the process" : `ended the process with exit code ${exitCode}`;
}
