const { finishReport } = require("./report.cjs");

function statusOf({ status, failing }) {
  return status === "failed" || (status === "passed" && !failing) ? status : "skipped";
}

module.exports = class Reporter {
  onRunComplete(_contexts, { testResults }) {
    const tests = testResults.flatMap((suite) =>
      suite.testResults.map((test) => ({
        file: suite.testFilePath,
        name: [...test.ancestorTitles, test.title].join(" > "),
        status: statusOf(test),
        text: test.failureMessages[0],
      })),
    );
    const errors = testResults
      .filter((suite) => suite.testExecError)
      .map((suite) => ({ file: suite.testFilePath, text: suite.failureMessage ?? suite.testExecError.message }));
    finishReport({ tests, errors });
  }
};
