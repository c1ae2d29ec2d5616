import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { projectRunner } from "../../../../enforcer/runners/project/run.ts";
import { folder, PACKAGE_ROOT } from "../../../support/folders.ts";

/** Skips with a notice when `probe` fails, except in CI, where every toolchain must be there. */
export function need(context, probe?: string) {
  if (!probe || spawnSync(probe, { shell: true, cwd: PACKAGE_ROOT }).status === 0) return;
  const notice = `A toolchain is missing: \`${probe}\` failed. .ci/run shows how to install it.`;
  if (process.env.REQUIRE_TOOLCHAINS) throw new Error(notice);
  console.warn(notice);
  context.skip(notice);
}

export function project(files, modules = "node_modules") {
  const root = folder(files);
  symlinkSync(join(PACKAGE_ROOT, modules), join(root, "node_modules"));
  return root;
}

export const runSelected = (root, command, select) =>
  projectRunner(root, { testCommands: [command], timeoutSeconds: 170 }).run({ select });

export const runIn = (root, ...testCommands) => projectRunner(root, { testCommands, timeoutSeconds: 170 }).run();

/** Where .ci/run installs the tools that only these tests need. */
export const JS_TOOLS = ".tools/js-runners/node_modules";
export const jsTool = (name) => ({ modules: JS_TOOLS, probe: `test -d ${JS_TOOLS}/${name}` });

const INVERTED = {
  jest: "it.failing",
  "node:test": "(it.expectFailure ?? it.todo)",
  mocha: "it.skip",
  ava: "it.failing",
};

const IN_ONE_PROCESS = { jest: "--runInBand --transform={}", "node:test": "", mocha: "", ava: "" };

function javascript(name, script, header, equal, extra = {}) {
  const isCommonJs = name === "jest" || name === "mocha";
  const load = (names, from) =>
    isCommonJs ? `const { ${names} } = require("${from}");\n` : `import { ${names} } from "${from}";\n`;
  const exporting = (id, body) => `${isCommonJs ? `exports.${id}` : `export const ${id}`} = (a, b) => ${body};\n`;
  const test = (title, call, value, it = "it") =>
    `${it}("${title}", (${name === "ava" ? "t" : ""}) => { ${equal(call, value)}; });\n`;
  const old = header + load("add", "../src/add.js") + test("zero", "add(0, 0)", 0);
  const inverted = INVERTED[name] ?? "it.fails";
  const file = (text) => ({ "tests/add.test.js": text });
  return {
    name,
    runner: name,
    command: "npm test",
    // After the baseline, runs go without npm, and with all files in one process.
    direct: `PATH="$PWD/node_modules/.bin:$PATH"; ${script} ${IN_ONE_PROCESS[name] ?? "--no-isolate --no-file-parallelism"}`,
    beside: (slip) => `tests/${slip}.test.js`,
    isSource: (path) => path.startsWith("src/"),
    testFile: "tests/add.test.js",
    unrun: { "tests/stray.txt": header + test("stray", "1", 1) },
    start: {
      "package.json": JSON.stringify({ type: isCommonJs ? "commonjs" : "module", scripts: { test: script } }),
      "src/add.js": exporting("add", "a - b"),
      "tests/legacy.test.js": header + test("legacy", "1", 2),
      ...file(old),
    },
    failing: file(old + test("sums", "add(1, 2)", 3) + test("twice", "add(2, 2)", 4)),
    solution: { "src/add.js": exporting("add", "a + b") },
    skipped: file(old + test("sums", "add(1, 2)", 3, "it.skip") + test("twice", "add(2, 2)", 5, inverted)),
    inverts: true,
    syntaxError: file(`${old}it("x", () => {`),
    typo: file(old + test("sums", "ad(1, 2)", 3)),
    thirdParty: file(load("pad", "not-installed") + old + test("pads", "pad()", 3)),
    newName: file(load("mul", "../src/add.js") + old + test("multiplies", "mul(2, 3)", 6)),
    newModule: file(load("mul", "../src/mul.js") + old + test("multiplies", "mul(2, 3)", 6)),
    newModuleSolution: { "src/mul.js": exporting("mul", "a * b") },
    ...extra,
  };
}

const expectEqual = (call, value) => `expect(${call}).toBe(${value})`;
const vitest = (name, script, extra) =>
  javascript(name, script, 'import { it, expect } from "vitest";\n', expectEqual, { runner: "vitest", ...extra });
const oldVitest = (major) => {
  const modules = `.tools/vitest-${major}/node_modules`;
  return vitest(`vitest ${major}`, "vitest", { modules, probe: `test -d ${modules}/vitest` });
};

function pytest(name, command, extra = {}) {
  const old = "from calc.add import add\n\ndef test_zero():\n    assert add(0, 0) == 0\n\n";
  const sums = "def test_sums():\n    assert add(1, 2) == 3\n";
  const twice = (value) => `def test_twice():\n    assert add(2, 2) == ${value}\n`;
  const multiplies = "def test_multiplies():\n    assert mul(2, 3) == 6\n";
  const file = (text) => ({ "tests/test_add.py": text });
  return {
    name,
    runner: "pytest",
    probe: "python3 -m pytest --version",
    command,
    isSource: (path) => path.endsWith(".py") && !path.startsWith("tests/"),
    testFile: "tests/test_add.py",
    beside: (slip) => `tests/test_${slip}.py`,
    unrun: { "tests/stray.py": "def test_stray():\n    pass\n" },
    start: {
      "requirements.txt": "not-installed>=1\n",
      "calc/__init__.py": "",
      "calc/add.py": "def add(a, b):\n    return a - b\n",
      "tests/test_legacy.py": "def test_legacy():\n    assert 1 == 2\n",
      ...file(old),
    },
    failing: file(old + sums + twice(4)),
    solution: { "calc/add.py": "def add(a, b):\n    return a + b\n" },
    skipped: file(`import pytest\n${old}@pytest.mark.skip\n${sums}@pytest.mark.xfail\n${twice(5)}`),
    inverts: true,
    syntaxError: file(`${old}def test_x(:\n`),
    typo: file(old + sums.replace("add(", "ad(")),
    thirdParty: file(`import not_installed\n${old}`),
    newName: file(`from calc.add import mul\n${old}${multiplies}`),
    newModule: file(`from calc.mul import mul\n${old}${multiplies}`),
    newModuleSolution: { "calc/mul.py": "def mul(a, b):\n    return a * b\n" },
    ...extra,
  };
}

/** pytest's files, with each function as the method of a class of its own. */
function unittest() {
  const asClasses = (text) =>
    `import unittest\n${text}`
      .replace("import pytest\n", "")
      .replace("pytest.mark.skip", 'unittest.skip("later")')
      .replace("pytest.mark.xfail", "unittest.expectedFailure")
      .replace(/^(@.*\n)?def test_(\w+)\(\):\n/gm, (_, mark, name) => {
        return `class Test_${name}(unittest.TestCase):\n  ${mark ? `${mark}  ` : ""}def test_${name}(self):\n`;
      });
  const kit = pytest("unittest", "python3 -m unittest --failfast", { runner: "unittest", probe: "python3 --version" });
  const converted = JSON.parse(JSON.stringify(kit), (key, value) =>
    key.startsWith("tests/") ? asClasses(value) : value,
  );
  return { ...kit, ...converted, start: { ...converted.start, "tests/__init__.py": "" } };
}

function goTest() {
  const test = (name, wrong, first = "") =>
    `func Test${name}(t *testing.T) {\n${first}\nif ${wrong} {\nt.Fatal("wrong")\n}\n}\n`;
  const file = (text, imports = "") => ({
    "add/add_test.go": `package add\nimport "testing"\n${imports}\n${test("Zero", "Add(0, 0) != 0")}${text}`,
  });
  return {
    name: "go test",
    runner: "go test",
    probe: "go version",
    command: "go test ./...",
    isSource: (path) => path.endsWith(".go") && !path.endsWith("_test.go"),
    testFile: "add/add_test.go",
    unrun: { "add/stray_test.go": `//go:build stray\n\npackage add\nimport "testing"\n${test("Stray", "false")}` },
    start: {
      "go.mod": "module example.com/calc\n\ngo 1.21\n",
      "add/add.go": "package add\nfunc Add(a, b int) int { return a - b }\n",
      "legacy/legacy_test.go": `package legacy\nimport "testing"\n${test("Legacy", "true")}`,
      ...file(""),
    },
    failing: file(test("Sums", "Add(1, 2) != 3")),
    solution: { "add/add.go": "package add\nfunc Add(a, b int) int { return a + b }\n" },
    skipped: file(test("Sums", "Add(1, 2) != 3", "t.Skip()")),
    syntaxError: file("func TestX(t *testing.T) {"),
    typo: file(test("Sums", "Add(1, 2) != 3").replace("Fatal", "Fatl")),
    thirdParty: file(test("Pads", "pad.Pad() != 3"), 'import "example.com/other/pad"'),
    newName: file(test("Multiplies", "Mul(2, 3) != 6")),
    newModule: file(test("Multiplies", "mul.Mul(2, 3) != 6"), 'import "example.com/calc/mul"'),
    newModuleSolution: { "mul/mul.go": "package mul\nfunc Mul(a, b int) int { return a * b }\n" },
  };
}

/** A kit has `unrun`, a file with a test that its command does not run, if its runner can select. */
export const TOOLCHAINS = [
  vitest("vitest", "vitest --watch --bail 1"),
  oldVitest(1),
  oldVitest(3),
  javascript("jest", "NODE_OPTIONS=--experimental-vm-modules jest --watchAll", "", expectEqual),
  javascript(
    "node:test",
    "node --test",
    'import { it } from "node:test";\nimport assert from "node:assert";\n',
    (call, value) => `assert.equal(${call}, ${value})`,
  ),
  javascript(
    "mocha",
    "mocha --bail --parallel 'tests/*.test.js'",
    'const assert = require("node:assert");\n',
    (call, value) => `assert.equal(${call}, ${value})`,
    { ...jsTool("mocha"), inverts: false },
  ),
  javascript(
    "ava",
    "ava --fail-fast",
    'import it from "ava";\n',
    (call, value) => `t.is(${call}, ${value})`,
    jsTool("ava"),
  ),
  pytest("pytest", "python3 -m pytest -x"),
  pytest("pytest with its own PYTHONPATH", "PYTHONPATH=. python3 -m pytest", { unrun: undefined }),
  unittest(),
  goTest(),
  // With our variable unset, vitest is a runner like any other.
  vitest("JUnit XML", "env -u TDD_PAIR_REPORTS vitest run --reporter=junit --outputFile=out/report.xml", {
    runner: "JUnit XML",
    unrun: undefined,
    inverts: false,
  }),
];
