// Jest's own command and the scripts that start it, such as react-scripts, all call `runCLI` of @jest/core.
const Module = require("node:module");
const { startReport } = require("./report.cjs");
const { isSelected, isSelecting } = require("./selection.cjs");

/** Jest's `--filter` would replace the project's own. */
function narrowSearch({ prototype }) {
  const { getTestPaths } = prototype;
  prototype.getTestPaths = async function (...args) {
    const found = await getTestPaths.apply(this, args);
    return { ...found, tests: found.tests.filter((test) => isSelected(test.path)) };
  };
}

function reporting(core) {
  if (isSelecting) narrowSearch(core.SearchSource);
  function runCLI(options, ...rest) {
    if (options.clearCache || options.listTests || options.showConfig) return core.runCLI(options, ...rest);
    startReport("jest");
    const reporters = [...(options.reporters ?? ["default"]), require.resolve("./jest-reporter.cjs")];
    const selected = isSelecting && { passWithNoTests: true, coverage: false, collectCoverage: false };
    return core.runCLI({ ...options, reporters, bail: 0, watch: false, watchAll: false, ...selected }, ...rest);
  }
  return Object.defineProperty({ ...core, runCLI }, "__esModule", { value: true });
}

function watchForJest() {
  const load = Module._load;
  const wrapped = new Map();
  Module._load = function (request, ...rest) {
    const exported = load.call(this, request, ...rest);
    if (request !== "@jest/core") return exported;
    if (!wrapped.has(exported)) wrapped.set(exported, reporting(exported));
    return wrapped.get(exported);
  };
}

module.exports = { watchForJest };
