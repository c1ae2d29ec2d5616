import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ChildExit, startWorker, type Worker } from "../../../enforcer/process/child.ts";
import { hangFault, READY } from "../../../languages/harness-messages.ts";
import {
  type Author,
  type Outcome,
  outcomeSchema,
  type Request,
  type Task,
} from "../../../languages/harness-protocol.ts";
import type { Shape } from "./shape.ts";

/** For one call on a small input. */
export const CALL_LIMIT_MS = 2000;
/** The child keeps its own time limit. Past this margin it is stuck where V8 cannot stop it, and is killed. */
const KILL_MARGIN_MS = 10_000;

interface Child {
  worker: Worker;
  folder: string;
  hasExited: boolean;
  receive?: (message: unknown) => void;
}

/** Runs untrusted code in one warm child, and replaces the child when that code kills it. One task at a time. */
export class Sandbox {
  signal: AbortSignal | undefined;
  private child: Child | undefined;
  private readonly loads = new Map<Author, Task>();

  /** Evaluates the source afresh. The outcome's value lists the expected names that it defines. */
  async load(author: Author, source: string, shape: Shape): Promise<Outcome> {
    const task: Task = { kind: "load", author, source, shape };
    this.loads.delete(author);
    const outcome = await this.run(task);
    if (outcome.ok) this.loads.set(author, task);
    return outcome;
  }

  async run(task: Task, timeoutMs = CALL_LIMIT_MS): Promise<Outcome> {
    this.signal?.throwIfAborted();
    const child = this.child && !this.child.hasExited ? this.child : await this.start();
    return this.ask(child, { task, timeoutMs });
  }

  /** Saves a round trip for each task. If any of them fails there are no outcomes: run them singly to learn which. */
  async runTogether(tasks: Task[]): Promise<Outcome[]> {
    const outcome = await this.run({ kind: "batch", tasks });
    if (!outcome.ok || !Array.isArray(outcome.value)) return [];
    return outcome.value.map((json) => ({ ok: true, value: JSON.parse(json), ms: outcome.ms / tasks.length }));
  }

  async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (!child) return;
    await child.worker.stop();
    await rm(child.folder, { recursive: true, force: true });
  }

  async start(): Promise<Child> {
    await this.stop();
    const folder = await mkdtemp(join(tmpdir(), "tdd-pair-judge-"));
    const worker = startWorker(new URL("../../../languages/typescript/harness/main.ts", import.meta.url), {
      cwd: folder,
    });
    const child: Child = { worker, folder, hasExited: false };
    this.child = child;
    worker.onMessage((message) => child.receive?.(message));
    void worker.exited.then(() => {
      child.hasExited = true;
      child.receive?.(undefined);
    });
    if ((await this.nextMessage(child)) !== READY) {
      throw new Error(`The judge's process did not start: ${(await worker.stop()).output}`);
    }
    for (const task of this.loads.values()) await this.ask(child, { task, timeoutMs: CALL_LIMIT_MS });
    return child;
  }

  private async ask(child: Child, request: Request): Promise<Outcome> {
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
  private async nextMessage(child: Child): Promise<unknown> {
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

function causeOfDeath({ exitCode, output }: ChildExit): string {
  if (/out of memory|invalid (size|array length|table size)/i.test(output)) return "ran out of memory";
  return exitCode === undefined ? "crashed the process" : `ended the process with exit code ${exitCode}`;
}
