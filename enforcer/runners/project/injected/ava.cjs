// AVA takes no reporters, and its TAP output names no files, so its events are read where they arise.
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { errorText, finishReport } = require("./report.cjs");
const { isSelected, isSelecting } = require("./selection.cjs");

const FAULTS = ["uncaught-exception", "unhandled-rejection", "internal-error", "worker-failed", "process-exit"];

function textOf(error) {
  const thrown = error.originalError?.cause ?? error.savedError;
  // AVA wraps what a test throws in an assertion error of its own.
  if (!error.assertion && thrown) return errorText(thrown);
  const details = (error.formattedDetails ?? error.values ?? []).map(
    ({ label, formatted }) => `${label}\n${formatted}`,
  );
  if (!error.assertion && /thrown in test|promise returned by test/i.test(error.message)) {
    // The cause does not always survive the way from the worker, but its stack does.
    if (/^\w*Error\b/.test(error.stack)) return error.stack;
  }
  const message = [error.message ?? error.formattedError ?? error.formatted, ...details].filter(Boolean).join("\n");
  return errorText({ name: error.name, message, stack: error.stack });
}

function record({ type, testFile: file = "", title, err, ...event }, { tests, errors }) {
  const settle = (name, result) => tests.set(`${file}\n${name}`, { file, name, ...result });
  const unfinished = () => [...tests.values()].filter((test) => test.status === "unfinished");
  if (type === "selected-test") settle(title, { status: event.skip || event.todo ? "skipped" : "unfinished" });
  if (type === "test-passed") settle(title, { status: event.knownFailing ? "skipped" : "passed" });
  if (type === "test-failed") settle(title, { status: "failed", text: textOf(err) });
  if (type === "timeout") {
    for (const test of unfinished()) Object.assign(test, { status: "failed", text: "Error: Test timed out" });
  }
  if (type === "hook-failed") {
    const inFile = [...tests.values()].filter((test) => test.file === file);
    const own = inFile.filter((test) => title.endsWith(` for ${test.name}`));
    // The other hooks belong to the file. If tests are still to run, it was one that comes before them.
    const affected = own.length > 0 ? own : inFile.filter((test) => test.status === "unfinished");
    if (affected.length === 0) errors.push({ file, text: textOf(err) });
    for (const test of affected) settle(test.name, { status: "failed", text: textOf(err), inHook: true });
  }
  if (FAULTS.includes(type) && !errors.some((error) => error.file === file)) {
    errors.push({ file, text: err ? textOf(err) : "The file's process ended early." });
  }
}

function observe({ files, status }, results) {
  // The list that AVA is about to run.
  files.splice(0, Infinity, ...files.filter(isSelected));
  if (isSelecting && files.length === 0) {
    // AVA takes a run without tests for a failure.
    finishReport({});
    process.exit(0);
  }
  const emit = status.emitStateChange.bind(status);
  status.emitStateChange = (event) => {
    record(event, results);
    return emit(event);
  };
}

async function prepareAva(folder) {
  const { default: Api } = await import(pathToFileURL(join(folder, "lib", "api.js")).href);
  const { run } = Api.prototype;
  Api.prototype.run = async function (...args) {
    const results = { tests: new Map(), errors: [] };
    this.options.failFast = false;
    // Newer versions wrap an event's data.
    this.on("run", (event) => observe(event.data ?? event, results));
    const status = await run.apply(this, args);
    finishReport({ tests: [...results.tests.values()], errors: results.errors });
    return status;
  };
}

module.exports = { prepareAva };
