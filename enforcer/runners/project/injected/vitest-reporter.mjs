import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { errorText, finishReport } = require("./report.cjs");
const { isSelected, isSelecting } = require("./selection.cjs");

/** A filter on the command line would add to the command's own, and match parts of names. */
function narrowSearch(project) {
  const search = project.globTestFiles.bind(project);
  project.globTestFiles = async (...args) => {
    const found = await search(...args);
    // Vitest 1 gives one list.
    if (Array.isArray(found)) return found.filter(isSelected);
    const { testFiles, typecheckTestFiles } = found;
    return { testFiles: testFiles.filter(isSelected), typecheckTestFiles: typecheckTestFiles.filter(isSelected) };
  };
}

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
  onInit(vitest) {
    if (!isSelecting) return;
    vitest.config.passWithNoTests = true;
    for (const project of vitest.projects) narrowSearch(project);
    // Vitest 1 tells no reporter of a run without files.
    const { printNoTestFound } = vitest.logger;
    vitest.logger.printNoTestFound = (...args) => {
      this.onFinished();
      printNoTestFound.apply(vitest.logger, args);
    };
  }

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
