import { beforeEach, expect, it } from "vitest";
import { unreachedTests } from "../../../../enforcer/gates/compare.ts";
import { testId } from "../../../../enforcer/runners/summary.ts";
import { readTestFile } from "../../../../enforcer/source/tests.ts";
import { folder, repository, writeFiles } from "../../../support/folders.ts";
import { greenGate, redGate } from "../../../support/runs.ts";
import { awaited, confinedRunner, results } from "./compiled.ts";
import { manifest } from "./compiled-toolchains.ts";
import { need, runIn } from "./toolchains.ts";

beforeEach((context) => need(context, "cargo --version"));

const inline = (body) => `#[cfg(test)]\nmod tests {\n    use super::*;\n    ${body}\n}\n`;
const DOUBLE = "/// ```\n/// assert_eq!(my_core::double(2), 4);\n/// ```\npub fn double(n: i32) -> i32 { n * 2 }\n";
const WORKSPACE = {
  ".gitignore": "target\nCargo.lock\n",
  "Cargo.toml": '[workspace]\nmembers = ["core", "app"]\nresolver = "2"\n',
  "core/Cargo.toml": manifest("my-core"),
  "core/src/lib.rs": `mod text;\n${DOUBLE}${inline('#[test] fn doubles() { assert_eq!(double(1), 3, "twice one"); }')}`,
  "core/src/text/mod.rs": `#[path = "moved.rs"]\nmod deep;\n${inline("#[test] fn trims() {} #[test] fn slow() {}")}`,
  "core/src/text/moved.rs": "#[test]\n#[should_panic]\nfn panics() { panic!() }\n",
  "app/Cargo.toml": manifest("app", '[[test]]\nname = "manual"\ntest = false\n'),
  "app/tests/cli.rs": "mod common;\n#[test]\nfn starts() {}\n#[test]\nfn stops() {}\n",
  "app/tests/common/mod.rs": "",
  "core/tests/cli.rs": "#[test]\nfn starts() { panic!() }\n",
  "app/tests/manual.rs": "#[test]\nfn by_hand() {}\n",
};

it("names each test of a workspace as its file does, and selects only among those that the command runs", async () => {
  const runner = confinedRunner(repository(WORKSPACE), "cargo test -q -- --nocapture --skip slow");
  const whole = await runner.run();
  expect(results(whole), whole.output).toEqual([
    "app/tests/cli.rs > starts: passed",
    "app/tests/cli.rs > stops: passed",
    "core/src/lib.rs > doc-test > double: passed",
    "core/src/lib.rs > tests > doubles: failed",
    "core/src/text/mod.rs > tests > trims: passed",
    "core/src/text/moved.rs > panics: passed",
    "core/tests/cli.rs > starts: failed",
  ]);
  const failed = whole.tests.find(({ name }) => name === "tests > doubles");
  expect(failed.failure).toMatchObject({ kind: "assertion", message: expect.stringMatching(/twice one\n +left: 2/) });
  expect((await readTestFile(failed.file, WORKSPACE[failed.file])).tests[0].id).toBe(testId(failed));

  const nothing = ["app/tests/manual.rs", "app/tests/common/mod.rs", "core/src/gone.rs", "Cargo.toml"];
  expect(results(await runner.run({ select: ["core/src/text/mod.rs", ...nothing] }))).toEqual([results(whole)[4]]);
  expect(results(await runner.run({ select: ["core/src/lib.rs"] }))).toEqual(results(whole).slice(2, 4));
  const namesake = await runner.run({ select: ["app/tests/cli.rs"] });
  expect([results(namesake), namesake.commands[0].exitCode]).toEqual([results(whole).slice(0, 2), 0]);
  expect(await runner.run({ select: nothing })).toMatchObject({ tests: [], commands: [{ exitCode: 0 }] });
});

it("keeps what a copy builds apart from the project's build", async () => {
  const source = (value) => ({ "src/lib.rs": `#[test]\nfn one() { assert_eq!(${value}, 1); }\n` });
  const root = repository({ ".gitignore": "target\n", "Cargo.toml": manifest("one"), ...source(1) });
  const runner = confinedRunner(root, "cargo test --lib");
  writeFiles(root, source(2));
  const statuses = [];
  for (const request of [{}, { commit: "HEAD" }, { overlay: source(3) }, { overlay: source(1) }, {}]) {
    statuses.push((await runner.run(request)).tests[0]?.status);
  }
  expect(statuses).toEqual(["failed", "passed", "failed", "passed", "failed"]);
});

it("takes an inline test through RED and GREEN, though nothing compiles in between", async () => {
  const root = folder({ "Cargo.toml": manifest("my-core"), "tests/other.rs": "#[test]\nfn other() {}\n" });
  function runWith(source, test) {
    writeFiles(root, { "src/lib.rs": `${source}${DOUBLE}${inline(test)}` });
    return runIn(root, "cargo test");
  }
  const halves = "#[test] fn halves() { assert_eq!(half(4), 2); }";
  const baseline = await runWith("", "");
  const red = await runWith("", halves);
  expect(red.errors).toMatchObject([{ file: "src/lib.rs", awaits: ["src/lib.rs"] }]);
  expect(redGate({ baseline, run: red, isSource: (path) => path.startsWith("src/"), changedFiles: [] }).passed).toBe(
    true,
  );
  expect(unreachedTests(baseline, red)).toHaveLength(2);
  expect(awaited(await runWith("fn half(n: i32) -> i32 { missing(n) }\n", halves))).toEqual({ lib: "slip" });
  const green = await runWith("fn half(n: i32) -> i32 { n / 2 }\n", halves);
  expect(greenGate({ baseline, previous: red, run: green })).toMatchObject({ passed: true });
});

it("finds the tests among what their child processes print", async () => {
  const noisy = (name) => `#[test] fn ${name}() { std::process::Command::new("printf").arg("x").status().unwrap(); }\n`;
  const root = folder({ "Cargo.toml": manifest("noisy"), "src/lib.rs": noisy("a") + noisy("b") });
  for (const threads of [1, 2]) {
    const run = await runIn(root, `cargo test --lib -- --test-threads=${threads}`);
    expect(results(run)).toEqual(["src/lib.rs > a: passed", "src/lib.rs > b: passed"]);
  }
});

it("asks for no tests from a helper that awaited its source", async () => {
  const root = folder({
    "Cargo.toml": manifest("shop"),
    "src/lib.rs": "",
    "tests/buys.rs": "mod common;\n#[test]\nfn buys() { common::open(); }\n",
    "tests/common/mod.rs": "pub fn open() { shop::open(); }\n",
  });
  const previous = await runIn(root, "cargo test --test buys");
  expect(awaited(previous)).toEqual({ mod: "src/lib.rs" });
  writeFiles(root, { "src/lib.rs": "pub fn open() {}\n" });
  expect(greenGate({ previous, run: await runIn(root, "cargo test --test buys") })).toMatchObject({ passed: true });
});

it("tells code that is yet to be written from a slip", async () => {
  const root = folder({
    "Cargo.toml": manifest("shop"),
    "src/lib.rs": "pub mod cart;\npub fn price(n: i32) -> i32 { n }\n",
    "src/cart.rs": "#[derive(Default)]\npub struct Cart { pub items: i32 }\npub enum Size { Small }\n",
  });
  // The compiler checks types only once every import is found.
  const stages = [
    {
      import: ["use shop::cart::total;", "src/cart.rs"],
      constant: ["let _ = LIMIT;", "src/lib.rs"],
      namesake_in_std: ["max(1, 2);", "src/lib.rs"],
      variable: ["let _ = reslt;", "slip"],
      forgotten_import: ["let _: HashMap<i32, i32>;", "slip"],
      foreign_path: ["use std::collections::Hashmap;", "nothing"],
    },
    {
      method: ["Cart::default().clear();", "src/cart.rs"],
      field: ["Cart::default().owner;", "src/cart.rs"],
      variant: ["Size::Large;", "src/cart.rs"],
      argument: ["price(1, 2);", "src/lib.rs"],
      result: ["assert_eq!(price(1), Some(1));", "src/lib.rs"],
      foreign_method: ["vec![1].lenn();", "slip"],
      literal: ['let n: i32 = "1";', "slip"],
    },
  ].map(Object.entries);
  for (const cases of stages) {
    writeFiles(root, { "tests/all/main.rs": cases.map(([name]) => `mod ${name};\n`).join("") });
    for (const [name, [code]] of cases) {
      writeFiles(root, { [`tests/all/${name}.rs`]: `use shop::{*, cart::*};\n#[test]\nfn t() {\n    ${code}\n}\n` });
    }
    const expected = Object.fromEntries(cases.map(([name, [, awaits]]) => [name, awaits]));
    expect(awaited(await runIn(root, "cargo test --test all"))).toEqual(expected);
  }
});

it("names the test that overflows its stack, and judges a doc-test that does not compile", async () => {
  const doc = (code, name) => `/// \`\`\`\n/// ${code}\n/// \`\`\`\npub fn ${name}() {}\n`;
  const tests = "#[test] fn a_recurses() { a_recurses() } #[test] fn b_waits() {}";
  const root = folder({
    "Cargo.toml": manifest("deep").replace("2021", "2024"),
    "src/lib.rs": doc("deep::later();", "awaits") + doc("let _ = reslt;", "slips") + inline(tests),
  });
  expect((await runIn(root, "cargo test -- --test-threads=1")).tests).toMatchObject([
    { name: "tests > a_recurses", status: "failed" },
    { name: "tests > b_waits", status: "unfinished" },
    { name: "doc-test > awaits", awaits: ["src/lib.rs"] },
    { name: "doc-test > slips", failure: { kind: "broken" } },
  ]);
});
