// Runs `go test` with the given arguments, prints what it would print, and reports each test.
const { spawn } = require("node:child_process");
const { resolve } = require("node:path");
const { createInterface } = require("node:readline");
const { listPackages, selectedArguments } = require("./go-packages.cjs");
const { finishReport, startReport } = require("./report.cjs");
const { isSelected, isSelecting } = require("./selection.cjs");

const STATUS = { pass: "passed", fail: "failed", skip: "skipped" };
const args = withFolderEntered(process.argv.slice(2));
const isVerbose = args.includes("-v");
const packages = new Map();
let buildOutput = "";

/** Go wants `-C` before any other flag, and prints paths from that folder. */
function withFolderEntered(given) {
  const [flag, folder] = /^--?C(?:=(.*))?$/.exec(given[0] ?? "") ?? [];
  if (!flag) return given;
  process.chdir(folder ?? given[1]);
  return given.slice(folder === undefined ? 2 : 1);
}

function record({ Action, Package, Test, Output = "" }) {
  if (!packages.has(Package)) packages.set(Package, { text: "", tests: new Map() });
  const owner = packages.get(Package);
  if (Test && !owner.tests.has(Test)) owner.tests.set(Test, { text: "" });
  const entry = Test ? owner.tests.get(Test) : owner;
  if (!Output.startsWith("=== ")) entry.text += Output;
  if (entry.status !== "failed") entry.status = STATUS[Action] ?? entry.status;
  if (isVerbose || !Test) return Output;
  return Action === "fail" ? entry.text : "";
}

function readLine(line) {
  // Before Go 1.24 the compiler's messages were not events.
  const event = line.startsWith('{"') ? JSON.parse(line) : { Output: `${line}\n` };
  if (!event.Package) buildOutput += event.Output ?? "";
  const shown = event.Package ? record(event) : (event.Output ?? "");
  process.stdout.write(args.includes("-json") ? `${line}\n` : shown);
}

function buildErrors() {
  const byFile = new Map();
  for (const [line, path] of buildOutput.matchAll(/^(\S[^:\n]*\.go):\d+:\d+: .*$/gm)) {
    byFile.set(resolve(path), new Set(byFile.get(resolve(path))).add(line));
  }
  return [...byFile].map(([file, lines]) => ({ file, text: [...lines].join("\n") }));
}

function results() {
  const listed = listPackages(args, [...packages.keys()]);
  const tests = [];
  const errors = buildErrors();
  const hasBuildErrors = errors.length > 0;
  for (const [name, { status, text, tests: ran }] of packages) {
    const { dir = process.cwd(), declared = new Map() } = listed.get(name) ?? {};
    for (const [test, result] of ran) {
      const file = declared.get(test.split("/")[0]) ?? dir;
      tests.push({ file, name: test.replaceAll("/", " > "), status: result.status ?? "unfinished", text: result.text });
    }
    if (status !== "failed") continue;
    // A panic or a failed build stops the whole package.
    for (const [test, file] of declared) {
      const isDue = isSelected(file) && !test.startsWith("Example");
      if (isDue && !ran.has(test)) tests.push({ file, name: test, status: "unfinished" });
    }
    const isExplained =
      [...ran.values()].some((test) => test.status === "failed") ||
      (hasBuildErrors && /\[(build|setup) failed\]/.test(text));
    if (!isExplained) errors.push({ file: dir, text: buildOutput + text });
  }
  return { tests, errors };
}

function run(wanted) {
  const go = spawn("go", ["test", "-json", "-count=1", ...wanted.filter((arg) => arg !== "-failfast")], {
    stdio: ["inherit", "pipe", "pipe"],
  });
  createInterface({ input: go.stdout }).on("line", readLine);
  go.stderr.setEncoding("utf8").on("data", (text) => {
    buildOutput += text;
    process.stderr.write(text);
  });
  go.on("close", (code) => {
    if (code === 0 || packages.size > 0 || buildErrors().length > 0) finishReport(results());
    process.exitCode = code ?? 1;
  });
}

startReport("go test");
const wanted = isSelecting ? selectedArguments(args) : args;
if (wanted) run(wanted);
else finishReport({});
