// The child process in which solutions and oracles run.
import { createContext, Script } from "node:vm";
import { hangFault, READY } from "../../harness-messages.ts";
import type { Author, HarnessReply, HarnessRequest, Job } from "../../harness-protocol.ts";
import { changedParameter, type Shape } from "../../shape.ts";
import { CALL_STYLES, type Call } from "./calls.ts";
import { compile, evaluate, exported, type Program } from "./load.ts";
import { replaySample, sampler } from "./sampling.ts";

const MAX_JSON_LENGTH = 50_000_000;
const MAX_FAULT_LENGTH = 300;

const loaded = new Map<Author, { source: string; code: string; shape: Shape; program: Program }>();
const timer = createContext({});
const timedCall = new Script("work()");

/** V8 stops the call itself, so the process stays warm after an endless loop. */
function withinLimit<T>(timeoutMs: number, work: () => T): T {
  timer.work = work;
  return timedCall.runInContext(timer, { timeout: Math.ceil(timeoutMs) });
}

function prepareLoad({ author, source, shape }: Extract<Job, { kind: "load" }>): Call {
  const previous = loaded.get(author);
  const code = previous?.source === source ? previous.code : compile(source);
  const names = author === "oracle" ? ["solve", "sample", "largest", "accepts"] : [shape.name];
  return {
    run() {
      const program = evaluate(code, shape);
      loaded.set(author, { source, code, shape, program });
      return names.filter((name) => typeof program(name) === "function");
    },
  };
}

async function prepare(job: Job): Promise<Call> {
  if (job.kind === "load") return prepareLoad(job);
  const current = loaded.get(job.kind === "solution" ? "solution" : "oracle");
  if (!current) throw new Error("the file is not loaded");
  const { program, shape } = current;
  switch (job.kind) {
    case "solution": {
      const call = CALL_STYLES[shape.style](program, shape, job.args);
      return job.timeOnly ? { run: call.run, answer: () => null } : call;
    }
    case "solve": {
      const changed = shape.style === "in-place" ? job.args[changedParameter(shape.params)] : undefined;
      return {
        run: () => exported(program, "solve")(...job.args),
        answer: (returned) => (changed ? (returned ?? changed) : returned),
      };
    }
    case "accepts":
      return { run: () => exported(program, "accepts")(job.args, job.output) };
    case "samples": {
      const drawSamples = await sampler(job.count);
      return { run: () => drawSamples(exported(program, "sample")) };
    }
    case "replay":
      return { run: () => replaySample(exported(program, "sample"), job.draws) };
    case "batch": {
      const calls = await Promise.all(job.jobs.map(prepare));
      return { run: () => calls.map((call) => answerJson(call, call.run())) };
    }
    case "largest":
      return { run: () => exported(program, "largest")() };
  }
}

/** JSON would turn these into null or {}, and so could make a wrong answer look right. */
function jsonValue(key: string, value: unknown): unknown {
  if (value === undefined) return key === "" ? "<undefined>" : value;
  if (typeof value === "number" && !Number.isFinite(value)) return `<${value}>`;
  if (typeof value === "bigint") return Number(value);
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (value instanceof Set || value instanceof Map || value instanceof Promise) return `<${value.constructor.name}>`;
  return typeof value === "function" || typeof value === "symbol" ? `<${typeof value}>` : value;
}

function answerJson(call: Call, returned: unknown): string {
  return JSON.stringify(call.answer ? call.answer(returned) : returned, jsonValue);
}

async function answer({ job, timeoutMs }: HarnessRequest): Promise<HarnessReply> {
  let verb = "failed with";
  try {
    const call = await prepare(job);
    return withinLimit(timeoutMs, () => {
      verb = "threw";
      const start = performance.now();
      const returned = call.run();
      const ms = performance.now() - start;
      verb = "gave no usable answer:";
      const json = answerJson(call, returned);
      if (json.length > MAX_JSON_LENGTH) throw new RangeError(`it is ${json.length} characters long`);
      return { ok: true, json, ms };
    });
  } catch (error) {
    const timedOut = Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    const text = String(error)
      .replace(/^Error: /, "")
      .slice(0, MAX_FAULT_LENGTH);
    return { ok: false, timedOut, fault: timedOut ? hangFault(timeoutMs) : `${verb} ${text}` };
  }
}

// Debug prints are common in solutions; formatting and piping them would only distort the timing.
for (const method of ["log", "info", "debug", "warn", "error", "dir", "table", "trace"] as const)
  console[method] = () => {};
process.stdout.write = () => true;
process.stderr.write = () => true;

process.on("message", async (request: HarnessRequest) => process.send?.(await answer(request)));
process.send?.(READY);
