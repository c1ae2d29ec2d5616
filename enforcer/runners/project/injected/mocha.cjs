// Mocha takes one reporter and gives up at the first file that does not load, so its class is patched instead.
const { pathToFileURL } = require("node:url");
const { errorText, finishReport, startReport } = require("./report.cjs");
const { isSelected, isSelecting } = require("./selection.cjs");

function testsIn(suite) {
  return [...suite.tests, ...suite.suites.flatMap(testsIn)];
}

function withoutBail(suite) {
  suite.bail(false);
  for (const child of suite.suites) withoutBail(child);
}

function keepTests(suite, isKept) {
  suite.tests = suite.tests.filter(isKept);
  for (const child of suite.suites) keepTests(child, isKept);
}

/** Files that are not selected load too, since any of them may hold the set-up for all. */
async function loadEach(mocha, load) {
  const errors = [];
  const { files } = mocha;
  for (const file of files) {
    mocha.files = [file];
    try {
      await load();
    } catch (error) {
      keepTests(mocha.suite, (test) => test.file !== file);
      // A throw inside `describe` leaves that suite open, and the next file's tests would land in it.
      mocha.suite.setMaxListeners(0);
      mocha.ui(mocha.options.ui);
      if (!isSelected(file)) continue;
      console.error(error);
      errors.push({ file, text: errorText(error) });
    }
  }
  mocha.files = files;
  return errors;
}

function record(runner, tests, errors) {
  // Mocha says nothing of the tests that `--grep` or `.only` leave out.
  const results = new Map(tests.map((test) => [test, undefined]));
  function settle(test, result) {
    // A test that is tried again is a copy of the first.
    const original = test.retriedTest?.() ?? test;
    if (results.get(original)?.status !== "failed") results.set(original, result);
  }
  function hookFailed(hook, text) {
    const kind = /^"(before|after) (all|each)"/.exec(hook.title)?.[0];
    if (kind === '"after all"') return errors.push({ file: hook.file ?? "", text });
    for (const test of testsIn(hook.parent)) if (!results.get(test)) settle(test, { status: "unfinished" });
    const affected = kind === '"before all"' ? testsIn(hook.parent) : [hook.ctx.currentTest];
    for (const test of affected) settle(test, { status: "failed", text, inHook: true });
  }
  runner.on("pass", (test) => settle(test, { status: "passed" }));
  runner.on("pending", (test) => test.type === "test" && settle(test, { status: "skipped" }));
  runner.on("fail", (failed, error) => {
    const text = errorText(error);
    if (failed.type === "test") settle(failed, { status: "failed", text });
    else if (failed.type === "hook") hookFailed(failed, text);
    else errors.push({ file: "", text });
  });
  return () => {
    const reported = [...results].map(([test, result]) => ({
      file: test.file ?? "",
      name: test.titlePath().join(" > "),
      ...(result ?? { status: "skipped" }),
    }));
    finishReport({ tests: reported, errors });
  };
}

async function prepareMocha(folder, args) {
  const { default: Mocha } = await import(pathToFileURL(require.resolve(folder)).href);
  const { loadFilesAsync, run } = Mocha.prototype;
  // The patch holds for one run, since a test may start a Mocha of its own.
  Mocha.prototype.loadFilesAsync = async function (options) {
    Mocha.prototype.loadFilesAsync = loadFilesAsync;
    // No earlier: given flags for Node, the first process only starts another.
    startReport("mocha", args);
    const errors = await loadEach(this, () => loadFilesAsync.call(this, options));
    keepTests(this.suite, (test) => isSelected(test.file));
    withoutBail(this.suite);
    if (isSelecting) this.options.failZero = false;
    const Reporter = this._reporter;
    let finish;
    this._reporter = new Proxy(Reporter, {
      construct(_target, [runner, ...rest]) {
        finish = record(runner, testsIn(runner.suite), errors);
        return new Reporter(runner, ...rest);
      },
    });
    this.run = (done) =>
      run.call(this, (failures) => {
        finish();
        done(failures + errors.length);
      });
  };
}

module.exports = { prepareMocha };
