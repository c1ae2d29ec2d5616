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

function nameOf({ parent, title }) {
  return parent.root ? title : `${nameOf(parent)} > ${title}`;
}

/** What a file that did not load adds to the report's errors. */
function loadFailed(mocha, file, error) {
  keepTests(mocha.suite, (test) => test.file !== file);
  // A throw inside `describe` leaves that suite open, and the next file's tests would land in it.
  mocha.suite.setMaxListeners(0);
  mocha.ui(mocha.options.ui);
  if (!isSelected(file)) return [];
  console.error(error);
  return [{ file, text: errorText(error) }];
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
      name: nameOf(test),
      ...(result ?? { status: "skipped" }),
    }));
    finishReport({ tests: reported, errors });
  };
}

function runAndReport(mocha, errors, done) {
  keepTests(mocha.suite, (test) => isSelected(test.file));
  withoutBail(mocha.suite);
  if (isSelecting) mocha.options.failZero = false;
  let finish;
  mocha._reporter = new Proxy(mocha._reporter, {
    construct(Reporter, [runner, ...rest]) {
      finish = record(runner, testsIn(runner.suite), errors);
      return new Reporter(runner, ...rest);
    },
  });
  return mocha.run((failures) => {
    finish();
    done(failures + errors.length);
  });
}

/** Files that are not selected load too, since any of them may hold the set-up for all. */
async function prepareMocha(folder, args) {
  const { prototype } = (await import(pathToFileURL(require.resolve(folder)).href)).default;
  const { loadFilesAsync, run } = prototype;
  const errors = [];
  // No earlier: given flags for Node, the first process only starts another.
  const start = () => startReport("mocha", args);
  // Each patch holds for one call, since a test may start a Mocha of its own.
  prototype.loadFilesAsync = async function (options) {
    prototype.loadFilesAsync = loadFilesAsync;
    start();
    const { files } = this;
    for (const file of files) {
      this.files = [file];
      await this.loadFilesAsync(options).catch((error) => errors.push(...loadFailed(this, file, error)));
    }
    this.files = files;
  };
  prototype.run = function (done) {
    prototype.run = run;
    // Before version 7.1, `run` itself loads the files.
    if (!loadFilesAsync) {
      start();
      for (const file of this.files) {
        this.files = [file];
        try {
          this.loadFiles();
        } catch (error) {
          errors.push(...loadFailed(this, file, error));
        }
      }
      this.files = [];
    }
    return runAndReport(this, errors, done);
  };
}

module.exports = { prepareMocha };
