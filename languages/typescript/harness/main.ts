// The child process in which solutions and oracles run.
import { createContext, Script } from "node:vm";
import { capturePrints, PRINT_LIMIT } from "../../../enforcer/process/prints.ts";
import { ORACLE_EXPORTS, READY } from "../../harness-messages.ts";
import type { Author, Done, HarnessReply, HarnessRequest, Job } from "../../harness-protocol.ts";
import { changedParameter, type Shape } from "../../shape.ts";
import { CALL_STYLES, type Call } from "./calls.ts";
import { makeInput } from "./inputs.ts";
import { compile, evaluate, exported, lineOf, type Program } from "./load.ts";

const MAX_JSON_LENGTH = 50_000_000;
const MAX_FAULT_LENGTH = 300;
/** Some systems count CPU time in steps of up to 10 ms. */
const CPU_CLOCK_STEP_MS = 10;

const loaded = new Map<Author, { source: string; code: string; shape: Shape; program: Program }>();
const allowPrints = capturePrints((print) => process.send?.(print));
const timer = createContext({});
const timedCall = new Script("work()");

/** V8 stops the call itself, so the process stays warm after an endless loop. */
function withinLimit(wallMs: number, work: () => void): void {
  timer.work = work;
  timedCall.runInContext(timer, { timeout: Math.ceil(wallMs) });
}

/** Gives this thread's CPU time since the call. It does not grow while other programs have the processor. */
function stopwatch(): () => number {
  const [wallStart, cpuStart] = [performance.now(), process.threadCpuUsage()];
  return () => {
    const wall = performance.now() - wallStart;
    const { user, system } = process.threadCpuUsage(cpuStart);
    return Math.min(wall, Math.max(CPU_CLOCK_STEP_MS, (user + system) / 1000));
  };
}

function prepareLoad({ author, source, shape }: Extract<Job, { kind: "load" }>): Call {
  const previous = loaded.get(author);
  const code = previous?.source === source ? previous.code : compile(source);
  const names = author === "oracle" ? ORACLE_EXPORTS : [shape.name];
  return {
    run() {
      const program = evaluate(code, shape);
      loaded.set(author, { source, code, shape, program });
      return names.filter((name) => typeof program(name) === "function");
    },
  };
}

/** `notes` takes what the job has to report beside its answer. */
function prepare(job: Job, notes: Partial<Done>): Call {
  if (job.kind === "load") return prepareLoad(job);
  const current = loaded.get(job.kind === "solution" ? "solution" : "oracle");
  if (!current) throw new Error("the file is not loaded");
  const { program, shape } = current;
  if (job.kind === "input") {
    const { recipe } = job;
    return {
      run() {
        if (recipe.from === "largest") return exported(program, "largest")();
        const { args, ...made } = makeInput(exported(program, recipe.from), recipe);
        Object.assign(notes, made);
        return args;
      },
    };
  }
  const args: unknown[] = JSON.parse(job.args);
  switch (job.kind) {
    case "solution": {
      const call = CALL_STYLES[shape.style](program, shape, args);
      return job.timeOnly ? { run: call.run, answer: () => null } : call;
    }
    case "solve":
    case "fast": {
      const changed = shape.style === "in-place" ? args[changedParameter(shape.params)] : undefined;
      return {
        run: () => exported(program, job.kind)(...args),
        answer: (returned) => (changed ? (returned ?? changed) : returned),
      };
    }
    case "accepts":
      return { run: () => exported(program, "accepts")(args, JSON.parse(job.output)) };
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

/** Such a value needs no `jsonValue`, and is printed several times as fast without. */
function isPlain(value: unknown, depth = 0): boolean {
  if (Array.isArray(value)) return depth < 8 && value.every((item) => isPlain(item, depth + 1));
  return value === null || Number.isFinite(value) || typeof value === "string" || typeof value === "boolean";
}

function answer({ jobs, wallMs, isWatched }: HarnessRequest): HarnessReply {
  allowPrints(isWatched ? PRINT_LIMIT : 0);
  const done: Done[] = [];
  let [verb, elapsed] = ["", (): number => 0];
  try {
    withinLimit(wallMs, () => {
      for (const job of jobs) {
        [verb, elapsed] = ["failed with", () => 0];
        const notes = {};
        const call = prepare(job, notes);
        [verb, elapsed] = ["threw", stopwatch()];
        const returned = call.run();
        const ms = elapsed();
        [verb, elapsed] = ["gave no usable answer:", () => ms];
        const value = call.answer ? call.answer(returned) : returned;
        const json = JSON.stringify(value, isPlain(value) ? undefined : jsonValue);
        if (json.length > MAX_JSON_LENGTH) throw new RangeError(`it is ${json.length} characters long`);
        done.push({ ...notes, json, ms });
      }
    });
    return { done };
  } catch (error) {
    if (Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return { done, failed: { ms: elapsed() } };
    const text = String(error).replace(/^Error: /, "");
    const line = isWatched ? lineOf(error) : undefined;
    const fault = `${verb} ${text.slice(0, MAX_FAULT_LENGTH)}${line ? ` (line ${line})` : ""}`;
    return { done, failed: { fault, ms: elapsed() } };
  } finally {
    allowPrints(0);
  }
}

process.on("message", (request: HarnessRequest) => process.send?.(answer(request)));
process.send?.(READY);
