// The files of this folder run inside the user's own test runner, so they are plain scripts without dependencies.
const { randomUUID } = require("node:crypto");
const { writeFileSync } = require("node:fs");
const { join } = require("node:path");

/** Leaves an unfinished report, which tells of a crash unless `finishReport` replaces it. */
function startReport(runner) {
  const path = join(process.env.TDD_PAIR_REPORTS, `${Date.now()}-${randomUUID()}.json`);
  const report = { runner, cwd: process.cwd(), args: process.argv.slice(2), finished: false, tests: [], errors: [] };
  writeFileSync(path, JSON.stringify(report));
  process[Symbol.for("tdd-pair.report")] = { path, report };
}

function finishReport(results) {
  const { path, report } = process[Symbol.for("tdd-pair.report")];
  writeFileSync(path, JSON.stringify({ ...report, ...results, finished: true }));
}

/** A runner that the tests themselves start is not one of the project's. */
function hideFromChildren() {
  delete process.env.TDD_PAIR_REPORTS;
  process.env.NODE_OPTIONS = process.env.TDD_PAIR_NODE_OPTIONS ?? "";
}

function errorText(error) {
  if (typeof error !== "object" || error === null) return String(error);
  const frames = String(error.stack ?? "")
    .split("\n")
    .filter((line) => /^\s+at /.test(line));
  return [`${error.name ?? "Error"}: ${error.message}`, ...frames].join("\n");
}

module.exports = { startReport, finishReport, hideFromChildren, errorText };
