// Loaded into every Node process of a test command. Adds our reporter where the process is vitest or jest.
const { basename, join } = require("node:path");
const { isMainThread } = require("node:worker_threads");
const { hideFromChildren, startReport } = require("./report.cjs");

const WATCH = /^--watch(All)?(=.*)?$/;

function withFlags(args, flags) {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return [...args.slice(0, end), ...flags, ...args.slice(end)];
}

/** Stopping at the first failure would hide the other tests. */
function withoutBail(args) {
  const isBail = (arg = "") => /^(--bail|-b)(=.*)?$/.test(arg);
  return args.filter((arg, index) => !isBail(arg) && !(isBail(args[index - 1]) && /^\d+$/.test(arg)));
}

function reporterFlags(args, flag, file) {
  const hasOwn = args.some((arg) => arg.startsWith("--reporter"));
  return [...(hasOwn ? [] : [`${flag}=default`]), `${flag}=${join(__dirname, file)}`];
}

function vitestArguments(args) {
  const kept = withoutBail(args).filter((arg) => !WATCH.test(arg) && arg !== "-w" && arg !== "--run");
  if (kept[0] === "watch" || kept[0] === "dev") kept[0] = "run";
  return withFlags(kept, ["--run", "--bail=0", ...reporterFlags(args, "--reporter", "vitest-reporter.mjs")]);
}

function jestArguments(args) {
  const kept = withoutBail(args).filter((arg) => !WATCH.test(arg));
  return withFlags(kept, ["--bail=0", ...reporterFlags(args, "--reporters", "jest-reporter.cjs")]);
}

function inject() {
  if (process.env.NODE_TEST_CONTEXT) return hideFromChildren();
  const runner = /^(vitest|jest)(\.m?js)?$/.exec(basename(process.argv[1] ?? ""))?.[1];
  const args = process.argv.slice(2);
  const runsNoTests =
    ["list", "bench", "init"].includes(args[0]) ||
    args.some((arg) => /^--(version|help|clearCache|listTests|showConfig)$/.test(arg));
  if (!runner || runsNoTests) return;
  startReport(runner);
  hideFromChildren();
  process.argv.splice(2, args.length, ...(runner === "vitest" ? vitestArguments(args) : jestArguments(args)));
}

if (isMainThread && process.env.TDD_PAIR_REPORTS) inject();
