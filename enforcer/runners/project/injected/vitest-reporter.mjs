import { createRequire } from "node:module";

const { errorText, finishReport } = createRequire(import.meta.url)("./report.cjs");

function statusOf(task) {
  const state = task.result?.state ?? task.mode;
  // A test that is expected to fail passes on wrong code, so it counts as skipped, like pytest's xfail.
  if (task.fails && state === "pass") return "skipped";
  return { pass: "passed", fail: "failed", skip: "skipped", todo: "skipped" }[state] ?? "unfinished";
}

function collect(task, file, names, results) {
  const [error] = task.result?.errors ?? [];
  if (task.tasks) {
    if (error && !/^No test (suite )?found/.test(error.message)) results.errors.push({ file, text: errorText(error) });
    for (const child of task.tasks) collect(child, file, [...names, child.name], results);
  } else {
    results.tests.push({ file, name: names.join(" > "), status: statusOf(task), text: error && errorText(error) });
  }
}

export default class Reporter {
  /** Vitest 3 and later. */
  onTestRunEnd(modules, errors) {
    this.onFinished(
      modules.map((module) => module.task),
      errors,
    );
  }

  onFinished(files = [], errors = []) {
    const unhandled = errors.map((error) => ({ file: error?.VITEST_TEST_PATH ?? "", text: errorText(error) }));
    const results = { tests: [], errors: unhandled };
    for (const file of files) collect(file, file.filepath, [], results);
    finishReport(results);
  }
}
