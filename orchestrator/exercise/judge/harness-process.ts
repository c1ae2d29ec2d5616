import { type Seal, sealedOrPermitted } from "../../../enforcer/confinement/sealed.ts";
import { type Child, type Command, type Exit, untrusted } from "../../../enforcer/process/executor.ts";
import { makeScratch, removeScratch } from "../../../enforcer/process/scratch.ts";
import { hangFault, READY } from "../../../languages/harness-messages.ts";
import {
  type Author,
  type HarnessRequest,
  type Job,
  type JobResult,
  outcomeSchema,
} from "../../../languages/harness-protocol.ts";
import type { Shape } from "../../../languages/shape.ts";

/** For one call on a small input. */
export const CALL_LIMIT_MS = 2000;
/** The child keeps its own time limit. Past this margin it is stuck where V8 cannot stop it, and is killed. */
const KILL_MARGIN_MS = 10_000;

interface Running {
  worker: Child;
  folder: string;
  hasExited: boolean;
  receive?: (message: unknown) => void;
}

/** Runs untrusted code in one warm child, and replaces the child when that code kills it. One job at a time. */
export class HarnessProcess {
  signal: AbortSignal | undefined;
  private readonly command: Command;
  private readonly seal: Omit<Seal, "scratch">;
  private child: Running | undefined;
  private readonly loads = new Map<Author, Job>();

  constructor(command: Command, seal: Omit<Seal, "scratch">) {
    this.command = command;
    this.seal = seal;
  }

  /** Evaluates the source afresh. The outcome's value lists the expected names that it defines. */
  async load(author: Author, source: string, shape: Shape): Promise<JobResult> {
    const job: Job = { kind: "load", author, source, shape };
    this.loads.delete(author);
    const outcome = await this.run(job);
    if (outcome.ok) this.loads.set(author, job);
    return outcome;
  }

  async run(job: Job, timeoutMs = CALL_LIMIT_MS): Promise<JobResult> {
    this.signal?.throwIfAborted();
    const child = this.child && !this.child.hasExited ? this.child : await this.start();
    return this.ask(child, { job, timeoutMs });
  }

  /** Saves a round trip for each job. If any of them fails there are no outcomes: run them singly to learn which. */
  async runTogether(jobs: Job[]): Promise<JobResult[]> {
    const outcome = await this.run({ kind: "batch", jobs });
    if (!outcome.ok || !Array.isArray(outcome.value)) return [];
    return outcome.value.map((json) => ({ ok: true, value: JSON.parse(json), ms: outcome.ms / jobs.length }));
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
    worker.onMessage((message) => child.receive?.(message));
    void worker.exited.then(() => {
      child.hasExited = true;
      child.receive?.(undefined);
    });
    if ((await this.nextMessage(child)) !== READY) {
      throw new Error(`The judge's process did not start: ${(await worker.stop()).output}`);
    }
    for (const job of this.loads.values()) await this.ask(child, { job, timeoutMs: CALL_LIMIT_MS });
    return child;
  }

  private async ask(child: Running, request: HarnessRequest): Promise<JobResult> {
    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      void child.worker.stop();
    }, request.timeoutMs + KILL_MARGIN_MS);
    child.worker.send(request);
    const reply = outcomeSchema.safeParse(await this.nextMessage(child).finally(() => clearTimeout(timer))).data;
    if (reply) return reply.ok ? { ok: true, value: JSON.parse(reply.json), ms: reply.ms } : reply;
    const exit = await child.worker.stop();
    return { ok: false, timedOut, fault: timedOut ? hangFault(request.timeoutMs) : causeOfDeath(exit) };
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
