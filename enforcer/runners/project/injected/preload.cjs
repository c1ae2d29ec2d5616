// Loaded into every Node process of a test command. Where that is a runner or starts runners, prepares it to report.
const Module = require("node:module");
const { join } = require("node:path");
const { isMainThread } = require("node:worker_threads");
const { watchForJest } = require("./jest.cjs");
const { hideFromChildren, startReport } = require("./report.cjs");
const { isSelected, isSelecting, realPath } = require("./selection.cjs");

const WATCH = /^(--watch(=.*)?|-w)$/;

function withFlags(args, flags) {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return [...args.slice(0, end), ...flags, ...args.slice(end)];
}

function setArguments(args) {
  process.argv.splice(2, Infinity, ...args);
}

function versionOf(folder) {
  return require(join(folder, "package.json")).version;
}

/** Drops each flag that matches, with its value if that stands apart. */
function without(args, flag, value = /^(\d+|true|false)$/) {
  return args.filter((arg, index) => !flag.test(arg) && !(flag.test(args[index - 1] ?? "") && value.test(arg)));
}

/** A runner may be an ES module, which only `import` loads on every version of Node. */
function beforeMain(prepare) {
  const { runMain } = Module;
  Module.runMain = (...args) => prepare().then(() => runMain(...args));
}

function vitest(args) {
  if (["list", "bench", "init"].includes(args[0]) || args.includes("--clearCache")) return;
  startReport("vitest");
  // Stopping at the first failure would hide the other tests.
  const kept = without(without(args, /^(--bail|-b|--run)(=.*)?$/), WATCH);
  if (kept[0] === "watch" || kept[0] === "dev") kept[0] = "run";
  const reporters = args.some((arg) => arg.startsWith("--reporter")) ? [] : ["--reporter=default"];
  const flags = ["--run", "--bail=0", ...reporters, `--reporter=${join(__dirname, "vitest-reporter.mjs")}`];
  if (!isSelecting) return setArguments(withFlags(kept, flags));
  const uncovered = without(kept, /^--(no-)?coverage(\.enabled)?(=.*)?$/);
  setArguments(withFlags(uncovered, [...flags, "--coverage.enabled=false"]));
}

function mocha(args, folder) {
  if (args[0] === "init") return;
  beforeMain(() => require("./mocha.cjs").prepareMocha(folder, args));
  // In parallel mode the files load in workers, which tell nothing of a file that fails to.
  const flags = /^[0-7]\./.test(versionOf(folder)) ? [] : ["--no-watch", "--no-parallel"];
  setArguments(withFlags(without(without(args, /^(--parallel(=.*)?|-p)$/), WATCH), flags));
}

function ava(args, folder) {
  if (args[0] === "reset-cache") return;
  startReport("ava");
  beforeMain(() => require("./ava.cjs").prepareAva(folder));
  setArguments(without(args, WATCH));
}

/** For the same ends as the variables in node-environment.ts, which flags would override. */
function turbo(args, folder) {
  if (args[0] !== "run" && !args.some((arg) => /^test\b/.test(arg))) return;
  const overriding = /^--(continue|env-mode|force|(no-)?cache|remote-only|remote-cache-read-only)(=.*)?$/;
  const kept = without(args, overriding, /^(strict|loose|infer|true|false|(local|remote):.*)$/);
  const ignoresVariable = /^(1\.|2\.[0-2]\.)/.test(versionOf(folder));
  const uncached = ignoresVariable ? ["--force", "--no-cache"] : [];
  setArguments(withFlags(kept, [...uncached, "--continue", "--env-mode=loose"]));
}

/** Before version 12, pnpm is a Node program. Told not to bail, it exits with 0 when a single package's script fails. */
function pnpm(args) {
  const isRecursive = args.some((arg) => /^(-r|--recursive|-F|--filter(=.*)?)$/.test(arg));
  for (const name of ["npm_config_bail", "pnpm_config_bail"]) {
    if (isRecursive) process.env[name] = "false";
    else delete process.env[name];
  }
}

/** A few files' tests cannot reach the thresholds of the whole suite. */
function coverageTool(args) {
  if (!isSelecting) return;
  if (args[0] === "check-coverage" || args[0] === "report") process.exit(0);
  if (args[0] === "instrument" || args[0] === "merge") return;
  setArguments(["--check-coverage=false", ...without(args, /^--(100|check-coverage)(=.*)?$/)]);
}

/** Each pattern matches the end of a program's real path. What comes before is its package's folder. */
const PROGRAMS = [
  [/\/vitest(\.m?js)?$/, vitest],
  [/(?<=\/mocha)\/(bin\/_?mocha(\.js)?|lib\/cli\/(cli|index)\.js)$/, mocha],
  [/(?<=\/ava)\/entrypoints\/cli\.m?js$/, ava],
  [/(?<=\/turbo)\/bin\/turbo$/, turbo],
  [/\/pnpm\.[cm]?js$/, pnpm],
  [/\/bin\/(c8|nyc)\.js$/, coverageTool],
];

function inject() {
  const program = realPath(process.argv[1] ?? "");
  if (process.env.NODE_TEST_CONTEXT) {
    // node:test starts a process for each file, and takes one that just ends for a file without tests.
    if (!isSelected(program)) process.exit(0);
    return hideFromChildren();
  }
  const args = process.argv.slice(2);
  if (args.some((arg) => /^--(version|help)$/.test(arg))) return;
  const [ending, prepare] = PROGRAMS.find(([pattern]) => pattern.test(program)) ?? [];
  if (prepare) prepare(args, program.replace(ending, ""));
  else watchForJest();
}

if (isMainThread && process.env.TDD_PAIR_REPORTS) inject();
