import { type Print, withPrint } from "../process/prints.ts";
import { shorten } from "../text.ts";
import { plainOutput } from "./failures.ts";
import type { Failure, SuiteError, TestCase, TestRun } from "./result.ts";

/** Whether a test is in its own function, or in a hook around it. */
export type TestPart = "body" | "hook";

export interface TestLocation {
  /** The folder in which the tests run, which messages leave out. */
  root: string;
  file: string;
}

/** A test is `unfinished` until it is reported again with its result. */
export type Progress =
  | { type: "tests"; tests: (Omit<TestCase, "file"> & { id: string })[] }
  | { type: "running"; id: string; stage: TestPart }
  | { type: "errors"; errors: SuiteError[] }
  | ({ type: "output" } & Print)
  | { type: "finished" };

const OUTPUT_LIMIT = 8000;
const OUT_OF_MEMORY = /out of memory|memory limit|invalid (size|array length|table size)|allocation failed/i;

/** Gathers a run's progress, so that there is a result however the run ends. */
export class RunRecord {
  private readonly place: TestLocation;
  private readonly tests = new Map<string, TestCase>();
  private readonly errors: SuiteError[] = [];
  private running: { id: string; stage: TestPart } | undefined;
  private output = "";
  /** By the test's id, which is undefined outside any test. */
  private readonly prints = new Map<string | undefined, Print>();
  private finished = false;

  constructor(place: TestLocation) {
    this.place = place;
  }

  add(progress: Progress): void {
    switch (progress.type) {
      case "tests":
        for (const { id, ...test } of progress.tests) this.tests.set(id, { file: this.place.file, ...test });
        break;
      case "running":
        this.running = progress;
        break;
      case "errors":
        this.errors.push(...progress.errors);
        break;
      case "output": {
        this.output += progress.isCut ? `${progress.text}\n[further output left out]\n` : progress.text;
        const test = this.running && this.tests.get(this.running.id);
        const id = test?.status === "unfinished" ? this.running?.id : undefined;
        this.prints.set(id, withPrint(this.prints.get(id), progress));
        break;
      }
      case "finished":
        this.finished = true;
    }
  }

  /** `output` is the process's own, in case it has ended too soon. */
  done(unhandled: string[], output = ""): TestRun {
    const messages = [...new Set(unhandled)];
    if (!this.finished) return this.crashed(messages.join("\n") + output);
    for (const message of messages) {
      this.errors.push({ file: this.place.file, kind: "other", message: `Unhandled error. ${message}` });
    }
    return this.toRun("completed", this.output);
  }

  timedOut(timeoutMs: number): TestRun {
    const message = `Stopped at the time limit of ${timeoutMs} ms. Look for an endless loop, a wait that never ends, or an algorithm that is too slow.`;
    return this.interrupted("timeout", { kind: "timeout", message });
  }

  outOfMemory(): TestRun {
    const message = "Ran out of memory. Look for a loop or a recursion that keeps adding to a collection.";
    return this.interrupted("crashed", { kind: "thrown", message });
  }

  crashed(details: string): TestRun {
    if (OUT_OF_MEMORY.test(details)) return this.outOfMemory();
    const message = plainOutput(`The test process ended unexpectedly. ${details}`, this.place.root);
    return this.interrupted("crashed", { kind: "broken", message });
  }

  private interrupted(outcome: TestRun["outcome"], cause: Failure): TestRun {
    const run = this.toRun(outcome, `${cause.message}\n${this.output}`);
    const culprit = run.tests[[...this.tests.keys()].indexOf(this.running?.id ?? "")];
    if (culprit?.status === "unfinished") {
      const inHook: Failure = { kind: "broken", message: `A hook around the test failed. ${cause.message}` };
      run.endedInTest = true;
      culprit.status = "failed";
      culprit.failure = this.running?.stage === "body" ? cause : inHook;
    } else {
      run.errors.push({ file: this.place.file, kind: "other", message: `Outside any test: ${cause.message}` });
    }
    return run;
  }

  private toRun(outcome: TestRun["outcome"], output: string): TestRun {
    const tests = [...this.tests.values()].map((test) => ({ ...test }));
    const prints = [...this.prints].map(([id, print]) => ({
      ...print,
      text: print.text.replaceAll(`${this.place.root}/`, ""),
      test: id === undefined ? undefined : [...this.tests.keys()].indexOf(id),
    }));
    return {
      outcome,
      tests,
      errors: [...this.errors],
      commands: [],
      output: shorten(plainOutput(output, this.place.root), OUTPUT_LIMIT),
      ...(prints.length > 0 && { prints }),
    };
  }
}
