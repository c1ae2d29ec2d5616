// Runs `go test` with the given arguments, prints what it would print, and reports each test.
const { spawn, spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { join, resolve } = require("node:path");
const { createInterface } = require("node:readline");
const { finishReport, hideFromChildren, startReport } = require("./report.cjs");

const STATUS = { pass: "passed", fail: "failed", skip: "skipped" };
const LISTING = '{{.ImportPath}}\t{{.Dir}}\t{{join .TestGoFiles "\\t"}}\t{{join .XTestGoFiles "\\t"}}';
const args = process.argv.slice(2);
const isVerbose = args.includes("-v");
const packages = new Map();
let buildOutput = "";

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

/** Go's events name no files, so these come from the declarations. */
function listPackages() {
  const tags = args.filter((arg, index) => /^--?tags/.test(arg) || /^--?tags$/.test(args[index - 1] ?? ""));
  const { stdout } = spawnSync("go", ["list", "-e", ...tags, "-f", LISTING, ...packages.keys()], { encoding: "utf8" });
  const listed = new Map();
  for (const [name, dir, ...files] of stdout.split("\n").map((line) => line.split("\t"))) {
    const declared = new Map();
    for (const file of files.filter(Boolean).map((base) => join(dir, base))) {
      const source = readFileSync(file, "utf8");
      for (const [, test] of source.matchAll(/^func ((?:Test|Fuzz)\w*)\(\w+ \*testing\.[TF]\)/gm))
        declared.set(test, file);
    }
    if (dir) listed.set(name, { dir, declared });
  }
  return listed;
}

function buildErrors() {
  const byFile = new Map();
  for (const [line, path] of buildOutput.matchAll(/^(\S[^:\n]*\.go):\d+:\d+: .*$/gm)) {
    byFile.set(resolve(path), new Set(byFile.get(resolve(path))).add(line));
  }
  return [...byFile].map(([file, lines]) => ({ file, text: [...lines].join("\n") }));
}

function results() {
  const listed = listPackages();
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
    for (const [test, file] of declared) if (!ran.has(test)) tests.push({ file, name: test, status: "unfinished" });
    const isExplained =
      [...ran.values()].some((test) => test.status === "failed") ||
      (hasBuildErrors && /\[(build|setup) failed\]/.test(text));
    if (!isExplained) errors.push({ file: dir, text: buildOutput + text });
  }
  return { tests, errors };
}

startReport("go test");
hideFromChildren();
const go = spawn("go", ["test", "-json", "-count=1", ...args.filter((arg) => arg !== "-failfast")], {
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
