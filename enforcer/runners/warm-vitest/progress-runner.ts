// Runs in the test thread. Vitest batches its own updates, so an endless loop would swallow the last results and
// output; this runner posts each fact before the next line of a test can run.
import { BroadcastChannel } from "node:worker_threads";
import { type RunnerTask, type RunnerTestCase, type RunnerTestFile, TestRunner } from "vitest";
import { capturePrints, PRINT_LIMIT } from "../../process/prints.ts";
import { PROGRESS_CHANNEL, type RawError, type RawTest, type RunEvent } from "./protocol.ts";

const RUN_PRINT_LIMIT = 20 * PRINT_LIMIT;
const ERROR_TEXT_LIMIT = 20_000;

const channel = new BroadcastChannel(PROGRESS_CHANNEL);
channel.unref();

function post(progress: RunEvent): void {
  channel.postMessage(progress);
}

function toRawError({ name, message, stack, code, expected, actual }: RawError): RawError {
  const clip = (value: unknown): string | undefined =>
    value === undefined ? undefined : String(value).slice(0, ERROR_TEXT_LIMIT);
  return {
    name: clip(name),
    message: clip(message),
    stack: clip(stack),
    code: clip(code),
    expected: clip(expected),
    actual: clip(actual),
  };
}

function flatten(task: RunnerTask): RunnerTask[] {
  return task.type === "test" ? [task] : [task, ...task.tasks.flatMap(flatten)];
}

function fullName(task: RunnerTask): string {
  return task.suite ? `${fullName(task.suite)} > ${task.name}` : task.name;
}

function stateOf({ result, mode }: RunnerTestCase): RawTest["state"] {
  if (result?.state === "pass") return "passed";
  if (result?.state === "fail") return "failed";
  return result?.state === "skip" || mode === "skip" || mode === "todo" ? "skipped" : "pending";
}

export default class ProgressRunner extends TestRunner {
  private readonly entered = new Set<RunnerTestCase>();
  private readonly failedInBody = new Set<RunnerTestCase>();
  private printed = 0;
  private allowPrints: ((characters: number) => void) | undefined;

  override onCollectStart(file: RunnerTestFile): void {
    super.onCollectStart(file);
    this.allowPrints = capturePrints((print) => {
      this.printed += print.text.length;
      post({ type: "output", ...print });
    });
    this.allowPrints(PRINT_LIMIT);
  }

  onCollected(files: RunnerTestFile[]): void {
    this.postTests(files.flatMap(flatten));
  }

  override async onBeforeRunTask(task: RunnerTask): Promise<void> {
    await super.onBeforeRunTask(task);
    // Each test has its own share, so that one which prints a lot does not silence the others.
    if (this.printed < RUN_PRINT_LIMIT) this.allowPrints?.(PRINT_LIMIT);
    if (task.type === "test" && stateOf(task) === "pending") post({ type: "running", id: task.id, stage: "hook" });
  }

  async runTask(test: RunnerTestCase): Promise<void> {
    this.entered.add(test);
    post({ type: "running", id: test.id, stage: "body" });
    await TestRunner.getTestFn(test)();
  }

  /** Called after the body and before the `afterEach` hooks. */
  onTaskFinished(test: RunnerTestCase): void {
    if (this.entered.has(test) && test.result?.state === "fail") this.failedInBody.add(test);
    post({ type: "running", id: test.id, stage: "hook" });
  }

  override onAfterRunTask(task: RunnerTask): void {
    super.onAfterRunTask(task);
    this.postTests([task]);
  }

  override onAfterRunFiles(files: RunnerTestFile[]): void {
    super.onAfterRunFiles(files);
    const tasks = files.flatMap(flatten);
    const errors = tasks.flatMap((task) => (task.type === "test" ? [] : (task.result?.errors ?? [])));
    this.postTests(tasks);
    post({ type: "errors", errors: errors.map(toRawError) });
    post({ type: "finished" });
  }

  private postTests(tasks: RunnerTask[]): void {
    post({ type: "tests", tests: tasks.filter((task) => task.type === "test").map((test) => this.toRawTest(test)) });
  }

  private toRawTest(test: RunnerTestCase): RawTest {
    const error = test.result?.errors?.[0];
    return {
      id: test.id,
      name: fullName(test),
      state: stateOf(test),
      inverted: test.fails === true,
      failedIn: this.failedInBody.has(test) ? "body" : "hook",
      error: error && toRawError(error),
      meta: Object.keys(test.meta).length > 0 ? test.meta : undefined,
    };
  }
}
