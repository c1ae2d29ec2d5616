// Which files declare which tests. Go selects by package and by name, and its events name no files.
const { spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { isSelected } = require("./selection.cjs");

const LISTING = '{{.ImportPath}}\t{{.Dir}}\t{{join .TestGoFiles "\\t"}}\t{{join .XTestGoFiles "\\t"}}';
const DECLARATION =
  /^func\s+((?:Test|Fuzz)[\p{L}\d_]*(?=\(\s*(?:\w+\s+)?\*(?:\w+\.)?[TF]\b)|Example[\p{L}\d_]*(?=\(\)))/gmu;
/** Methods of a testify suite and Ginkgo's specs are run by a test function that may be in another file. */
const INDIRECT_TEST = /^func \([^)]*\) Test|^var _ = (\w+\.)?[FP]?Describe/m;
const SWITCH =
  /^--?(a|n|x|v|c|race|msan|asan|cover|short|failfast|fullpath|json|benchmem|work|trimpath|modcacherw|linkshared|buildvcs|artifacts)$/;
const AFFECTS_LISTING = /^--?(tags|mod|modfile|overlay|race)(=|$)/;

/** The flags, each with its value; the packages; and what goes to the test binary. */
function parse(args) {
  const flags = [];
  const patterns = [];
  const rest = [...args];
  while (rest.length > 0 && !/^--?args$|^--$/.test(rest[0])) {
    const arg = rest.shift();
    const hasValue = !SWITCH.test(arg) && !arg.includes("=") && /^(?!-[a-z])/.test(rest[0] ?? "-a");
    if (arg.startsWith("-")) flags.push(hasValue ? [arg, rest.shift()] : [arg]);
    else patterns.push(arg);
  }
  return { flags, patterns, rest };
}

function listPackages(args, patterns) {
  const flags = parse(args).flags.filter(([flag]) => AFFECTS_LISTING.test(flag));
  const { stdout } = spawnSync("go", ["list", "-e", ...flags.flat(), "-f", LISTING, ...patterns], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const listed = new Map();
  for (const [name, dir, ...names] of stdout.split("\n").map((line) => line.split("\t"))) {
    const files = names.filter(Boolean).map((base) => join(dir, base));
    const declared = files.flatMap((file) =>
      [...readFileSync(file, "utf8").matchAll(DECLARATION)].map(([, test]) => [test, file]),
    );
    if (dir) listed.set(name, { dir, files, declared: new Map(declared) });
  }
  return listed;
}

/** The command's arguments, narrowed to the selected files. Undefined if it would run none of them. */
function selectedArguments(args) {
  const { flags, patterns, rest } = parse(args);
  const listed = listPackages(args, patterns);
  // `go test` will say what is wrong.
  if (listed.size === 0) return args;
  const chosen = [...listed].filter(([, { files }]) => files.some(isSelected));
  if (chosen.length === 0) return undefined;
  const tests = chosen.flatMap(([, { declared }]) => [...declared].filter(([, file]) => isSelected(file)));
  const files = chosen.flatMap(([, { files }]) => files.filter(isSelected));
  // A second `-run` would replace the command's own.
  const hasOwnFilter = [...args, ...(process.env.GOFLAGS ?? "").split(" ")].some((arg) =>
    /^--?(test\.)?run\b/.test(arg),
  );
  const byPackage = hasOwnFilter || files.some((file) => INDIRECT_TEST.test(readFileSync(file, "utf8")));
  const filter = byPackage ? [] : [`-run=^(${tests.map(([test]) => test).join("|")})$`];
  const packages = patterns.some((pattern) => pattern.endsWith(".go")) ? patterns : chosen.map(([name]) => name);
  return [...packages, ...filter, ...flags.flat(), ...rest];
}

module.exports = { listPackages, selectedArguments };
