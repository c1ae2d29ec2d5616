// Runs one test file in a process of its own language, which reports its progress in lines of JSON.
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { z } from "zod";
import { sealed } from "../../enforcer/confinement/sealed.ts";
import { orAbort } from "../../enforcer/or-abort.ts";
import { type Child, type Command, untrusted } from "../../enforcer/process/executor.ts";
import { makeScratch, removeScratch } from "../../enforcer/process/scratch.ts";
import { fillMirror } from "../../enforcer/runners/mirror.ts";
import { type SuiteError, suiteErrorSchema, type TestRun, testCaseSchema } from "../../enforcer/runners/result.ts";
import { RunRecord } from "../../enforcer/runners/run-record.ts";
import type { Runner, RunRequest, TestFileOptions } from "../../enforcer/runners/runner.ts";
import { printSchema } from "../harness-protocol.ts";

/** `Progress`, with paths relative to the mirror. A process that has said `finished` is ended. */
const progressSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("tests"),
    tests: z.array(testCaseSchema.omit({ file: true }).extend({ id: z.string() })),
  }),
  z.object({ type: z.literal("running"), id: z.string(), stage: z.enum(["body", "hook"]) }),
  z.object({ type: z.literal("errors"), errors: z.array(suiteErrorSchema) }),
  printSchema.extend({ type: z.literal("output") }),
  z.object({ type: z.literal("finished") }),
]);

/** Where a runner's programs work. It is the same for all runs. */
export interface RunPlace {
  /** Holds a copy of the files of one run, at their paths in the workspace. No program can write it. */
  mirror: string;
  testFile: string;
  /** The programs' home and temporary folder. */
  scratch: string;
  /** The command, confined: it can read the mirror and `readable`, and write `scratch`. It runs in the mirror. */
  sealed(command: Command, readable: string[]): Command;
}

export interface TestProgram {
  /** The workspace's files that a mirrored one needs. Those of an overlay are mirrored in any case. */
  namedIn(path: string, text: string): string[];
  /**
   * Compiles what the mirror holds, and gives a process that was started with `lines`. It gets `{}` when the time limit
   * starts, and must run no test before that. `paths` are the overlay's. Throws a UserError if the toolchain is missing.
   */
  start(paths: string[], signal: AbortSignal): Promise<Child | SuiteError[]>;
  /** Ends whatever is kept warm. */
  close?(): Promise<void>;
}

export function spawnTests(place: RunPlace, command: Command, readable: string[]): Child {
  return untrusted.spawn(place.sealed({ ...command, lines: true }, readable));
}

function follow(child: Child, record: RunRecord, timeoutMs: number): Promise<TestRun> {
  const { promise, resolve } = Promise.withResolvers<TestRun>();
  const timer = setTimeout(() => resolve(record.timedOut(timeoutMs)), timeoutMs);
  child.onMessage((message) => {
    const progress = progressSchema.safeParse(message).data;
    if (progress) record.add(progress);
    if (progress?.type === "finished") resolve(record.done([]));
  });
  void child.exited.then(({ output }) => resolve(record.done([], output)));
  child.send({});
  return promise.finally(() => clearTimeout(timer));
}

export class FileRunner implements Runner {
  private readonly options: TestFileOptions;
  private readonly folder = makeScratch();
  private readonly mirror = join(this.folder, "workspace");
  private readonly program: TestProgram;
  private readonly closing = new AbortController();
  private readonly queue = pLimit(1);

  constructor(options: TestFileOptions, open: (place: RunPlace) => TestProgram) {
    const { mirror } = this;
    const [root, scratch] = [realpathSync(options.root), join(this.folder, "scratch")];
    for (const folder of [mirror, scratch]) mkdirSync(folder);
    this.options = { ...options, root };
    const seal = { setting: options.confinement, scratch, hidden: [root] };
    this.program = open({
      mirror,
      scratch,
      testFile: options.testFile,
      sealed: (command, readable) => sealed({ cwd: mirror, ...command }, { ...seal, readable: [mirror, ...readable] }),
    });
  }

  /** Runs are queued. Rejects on abort, once closed, or if the toolchain is missing. */
  run({ overlay = {}, signal: given }: RunRequest = {}): Promise<TestRun> {
    const signal = AbortSignal.any([this.closing.signal, ...(given ? [given] : [])]);
    return orAbort(
      this.queue(() => this.runNow(overlay, signal)),
      signal,
    );
  }

  async close(): Promise<void> {
    this.closing.abort(new Error("The test runner is closed."));
    await this.queue(() => this.program.close?.());
    removeScratch(this.folder);
  }

  private async runNow(overlay: Record<string, string>, signal: AbortSignal): Promise<TestRun> {
    signal.throwIfAborted();
    const { testFile, timeoutMs } = this.options;
    const paths = Object.keys(overlay);
    fillMirror(this.mirror, this.options, overlay, (path, text) => [...paths, ...this.program.namedIn(path, text)]);
    const record = new RunRecord({ root: this.mirror, file: testFile });
    const started = await this.program.start(paths, signal);
    if (Array.isArray(started)) {
      record.add({ type: "errors", errors: started });
      record.add({ type: "finished" });
      return record.done([]);
    }
    try {
      return await orAbort(follow(started, record, timeoutMs), signal);
    } finally {
      await started.stop();
    }
  }
}
