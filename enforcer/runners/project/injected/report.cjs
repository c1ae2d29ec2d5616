// The files of this folder run inside the user's own test runner, so they are plain scripts without dependencies.
const { randomUUID } = require("node:crypto");
const { writeFileSync } = require("node:fs");
const { join } = require("node:path");

const folder = process.env.TDD_PAIR_REPORTS;

/** Leaves an unfinished report, which tells of a crash unless `finishReport` replaces it. */
function openReport(runner, args = process.argv.slice(2)) {
  const path = join(folder, `${Date.now()}-${randomUUID()}.json`);
  const report = { runner, cwd: process.cwd(), args, finished: false, tests: [], errors: [] };
  writeFileSync(path, JSON.stringify(report));
  process[Symbol.for("tdd-pair.report")] = { path, report };
}

function startReport(runner, args) {
  openReport(runner, args);
  hideFromChildren();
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
  const stack = String(error.stack ?? "");
  const frames = stack.split("\n").filter((line) => /^\s+at /.test(line));
  // Node puts the place of a syntax error above the message.
  const place = error.name === "SyntaxError" ? (/^(?:file:)?\/.+:\d+$/m.exec(stack) ?? []) : [];
  // Vitest's message abbreviates the values.
  const diff = error.diff && error.message?.includes("…") ? [error.diff] : [];
  return [`${error.name ?? "Error"}: ${error.message}`, ...place, ...diff, ...frames].join("\n");
}

module.exports = { openReport, startReport, finishReport, hideFromChildren, errorText };
