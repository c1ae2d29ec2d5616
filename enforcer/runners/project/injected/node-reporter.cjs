const { resolve } = require("node:path");
const { fileURLToPath } = require("node:url");
const { errorText, finishReport, openReport } = require("./report.cjs");
const { isSelecting } = require("./selection.cjs");

function fileOf({ file = "" }) {
  return file.startsWith("file:") ? fileURLToPath(file) : file;
}

function statusOf(type, data) {
  if (data.skip || data.todo) return "skipped";
  if (type === "test:pass") return data.expectFailure ? "skipped" : "passed";
  return data.details.error?.failureType === "cancelledByParent" ? "unfinished" : "failed";
}

function record(type, data, { names, printed, tests, errors }) {
  const file = fileOf(data);
  const { error, type: kind } = data.details;
  const text = error && errorText(error.cause ?? error);
  // A file stands in as a test of its own when it has none or did not load.
  if (data.nesting === 0 && resolve(data.name) === file) {
    if (error) errors.push({ file, text: printed.get(file) ?? text });
  } else if (kind === "suite") {
    if (error && error.failureType !== "subtestsFailed") errors.push({ file, text });
  } else {
    const name = [...names.slice(0, data.nesting), data.name].join(" > ");
    tests.push({ file, name, status: statusOf(type, data), text, inHook: error?.failureType === "hookFailed" });
  }
}

module.exports = async function* report(events) {
  const isWanted = Boolean(process.env.TDD_PAIR_REPORTS);
  if (isWanted) openReport("node:test");
  const state = { names: [], printed: new Map(), tests: [], errors: [] };
  const seen = new Set();
  for await (const { type, data } of events) {
    seen.add(type);
    if (type === "test:start") state.names[data.nesting] = data.name;
    if (type === "test:pass" || type === "test:fail") record(type, data, state);
    if (type === "test:stderr") {
      const file = resolve(fileOf(data));
      state.printed.set(file, (state.printed.get(file) ?? "") + data.message);
    }
  }
  if (isWanted) finishReport({ tests: state.tests, errors: state.errors });
  // A few files' tests cannot reach the coverage thresholds of the whole suite.
  if (isWanted && isSelecting && seen.has("test:coverage") && !seen.has("test:fail")) process.exitCode = 0;
  yield "";
};
