// Runs `cargo test` with the given arguments, prints what it would print, and reports each test.
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const { existsSync, readFileSync } = require("node:fs");
const { dirname, relative, resolve } = require("node:path");
const { createInterface } = require("node:readline");
const { parseArguments } = require("./cargo-arguments.cjs");
const { isMessage, listedIn, locate, parseOutput, testsOf } = require("./cargo-output.cjs");
const { finishReport, hideFromChildren, startReport } = require("./report.cjs");

const args = process.argv.slice(2);
const { toolchain, options, manifest, targets, name, filters, harnessOptions } = parseArguments(args);
const selected = process.env.TDD_PAIR_SELECT && JSON.parse(process.env.TDD_PAIR_SELECT);
const PLAIN = { CARGO_TERM_COLOR: "never", CARGO_TERM_QUIET: "false", CARGO_TERM_VERBOSE: "false" };

function readWorkspace() {
  const query = [...toolchain, "metadata", "--no-deps", "--format-version=1", ...manifest];
  const { status, stdout } = spawnSync("cargo", query, { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  const { workspace_root: root = process.cwd(), packages = [] } = status === 0 ? JSON.parse(stdout) : {};
  const crates = packages.flatMap((one) => one.targets).filter(({ kind }) => /lib|bin|proc-macro/.test(kind.join()));
  return { root, crates };
}

const workspace = readWorkspace();

async function cargoTest(own, harness, isShown = true) {
  const words = [...toolchain, "test", "--no-fail-fast", "--message-format=json", ...options, ...own];
  // One pipe, since cargo names each program on stderr and the program names its tests on stdout.
  const cargo = spawn("/bin/sh", ["-c", 'exec cargo "$@" 2>&1', "sh", ...words, "--", ...harnessOptions, ...harness], {
    stdio: ["inherit", "pipe", "inherit"],
    env: { ...process.env, ...PLAIN, RUST_TEST_NOCAPTURE: "0" },
  });
  let [output, shown] = ["", ""];
  createInterface({ input: cargo.stdout }).on("line", (line) => {
    output += `${line}\n`;
    const text = isMessage(line) && line.endsWith("}") ? (JSON.parse(line).message?.rendered ?? "") : `${line}\n`;
    if (isShown) process.stdout.write(text);
    else shown += text;
  });
  const [code] = await once(cargo, "close");
  if (code !== 0) process.stdout.write(shown);
  return { ...parseOutput(output, workspace.root), code: code ?? 1, harness };
}

/** The compiler lists a program's source files beside it. */
function holdsSelected({ executable }) {
  const path = `${executable}.d`;
  if (!existsSync(path)) return true;
  const files = readFileSync(path, "utf8").match(/^.+(?=:$)/gm) ?? [];
  return files.some((file) => selected.includes(resolve(workspace.root, file.replaceAll("\\ ", " "))));
}

async function runSelectedPrograms(built) {
  const wanted = built.filter(holdsSelected);
  if (wanted.length === 0) return [];
  const flags = wanted.flatMap(({ target: { kind, name } }) =>
    /^(bin|test|example|bench)$/.test(kind[0]) ? `--${kind[0]}=${name}` : "--lib",
  );
  const chosen = [...new Set(flags)];
  // The command's own filters apply to the list, so naming tests from it starts no test that they leave out.
  const listing = await cargoTest([...chosen, ...name], [...filters, "--list"], false);
  if (listing.code !== 0) return [await cargoTest([...chosen, ...name], filters)];
  const paths = listing.programs
    .filter(({ root }) => wanted.some(({ target }) => target.src_path === root))
    .flatMap(({ root, text }) => listedIn(text).filter((path) => selected.includes(locate(root, path).file)));
  return paths.length > 0 ? [await cargoTest(chosen, ["--exact", ...new Set(paths)])] : [];
}

async function runSelectedDocTests(artifacts) {
  if (targets.length + name.length > 0) return [];
  const libraries = artifacts.filter(({ target }) => target.doctest).map(({ target }) => dirname(target.src_path));
  const files = selected.filter(
    (file) =>
      libraries.some((folder) => file.startsWith(`${folder}/`)) &&
      file.endsWith(".rs") &&
      existsSync(file) &&
      /```|~~~|^\s*\/\/[/!] {5}|\bdoc\s*=/m.test(readFileSync(file, "utf8")),
  );
  if (files.length === 0) return [];
  // Filters add up, so ours cannot stand beside the command's own.
  return [
    await cargoTest(["--doc"], filters.length > 0 ? filters : files.map((file) => relative(workspace.root, file))),
  ];
}

async function runAll() {
  if (!selected || targets.includes("--doc")) return [await cargoTest([...targets, ...name], filters)];
  const build = await cargoTest(["--no-run", ...targets, ...name], []);
  if (build.code !== 0) return [build];
  return [build, ...(await runSelectedPrograms(build.built)), ...(await runSelectedDocTests(build.artifacts))];
}

/** A program that is ended by a stack overflow or by `exit` leaves its other tests without a result. */
function resultsOf(program, harness) {
  if (program.hasEnded) return { tests: testsOf(program, workspace.root), errors: [] };
  const listing = program.executable && spawnSync(program.executable, [...name, ...harness, "--list"]).stdout;
  const tests = testsOf({ ...program, listed: listedIn(String(listing)) }, workspace.root);
  const isExplained = tests.some(({ status }) => status === "failed");
  return { tests, errors: isExplained ? [] : [{ file: program.root, text: program.text }] };
}

async function main() {
  startReport("cargo test");
  hideFromChildren();
  const runs = await runAll();
  const results = runs.flatMap(({ programs, harness }) => programs.map((program) => resultsOf(program, harness)));
  const ran = results.flatMap(({ tests }) => tests);
  // cargo selects by name, so a namesake in another file runs too. Alone it would pass for all of that file's tests.
  const tests = ran.filter(({ file }) => !selected || selected.includes(file));
  const errors = [...runs, ...results].flatMap((part) => part.errors);
  const hasFailed = (list) => list.some(({ status }) => status === "failed");
  const isNamesakesFault = hasFailed(ran) && !hasFailed(tests) && errors.length === 0;
  process.exitCode = isNamesakesFault ? 0 : (runs.find(({ code }) => code !== 0)?.code ?? 0);
  finishReport({
    tests,
    errors,
    buildFailed: runs.some(({ isBuilt }) => !isBuilt),
    importPaths: workspace.crates.map((crate) => crate.src_path),
  });
}

if (args.some((arg) => /^(--no-run|--list|--help|-h)$/.test(arg))) {
  process.exitCode = spawnSync("cargo", args, { stdio: "inherit" }).status ?? 1;
} else void main();
