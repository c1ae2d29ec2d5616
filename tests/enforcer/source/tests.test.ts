// One suite for every language whose tests can be read.

import { describe, expect, it } from "vitest";
import { judge } from "../../../enforcer/gates/finding.ts";
import { WRITTEN } from "../../../enforcer/gates/written.ts";
import { stubOfSource } from "../../../enforcer/source/stub.ts";
import { readTestFile } from "../../../enforcer/source/tests.ts";
import { codesOf } from "../../support/runs.ts";

interface Sample {
  path: string;
  /** A file with these tests after its helper. */
  file(tests: string, imports?: string, helper?: string): string;
  test(name: string, first?: string, value?: number): string;
  id: string;
  table(...rows: number[]): string;
  moreImports: string;
  exit: string;
  comment: string;
}

const script = (path: string): Sample => ({
  path,
  file: (tests, imports = "", helper = "") =>
    `import { add } from './add';\n${imports}\nfunction check(x) {\n  ${helper}\n  expect(x).toBeDefined();\n}\ndescribe('añade', () => {\n  test.beforeEach(() => {});\n${tests}});\n`,
  test: (name, first = "", value = 3) =>
    `  it('${name}', () => {\n    ${first}\n    expect(add(1, 2)).toBe(${value});\n  });\n`,
  id: `${path} > añade > one`,
  table: (...rows) => `  it.each([${rows}])('row %d', (n) => { check(n); });\n`,
  moreImports: 'import {\n  a,\n  b,\n} from "./more";\nconst c = require("c");',
  exit: "return;",
  comment: "// note",
});

const SAMPLES: Sample[] = [
  script("a.test.js"),
  script("a.test.ts"),
  script("a.test.tsx"),
  {
    path: "test_a.py",
    file: (tests, imports = "", helper = "") =>
      `from a import add\n${imports}\n@pytest.fixture\ndef test_data():\n    ${helper}\n    assert add\n\nclass TestAdd:\n    limit = 1\n${tests}`,
    test: (name, first = "", value = 3) =>
      `    def test_${name}(self):\n        ${first}\n        assert add(1, 2) == ${value}\n`,
    id: "test_a.py > TestAdd > test_one",
    table: (...rows) => `    @pytest.mark.parametrize("n", [${rows}])\n    def test_rows(self, n):\n        assert n\n`,
    moreImports: "from b import (\n    c,\n)",
    exit: "return",
    comment: "# note",
  },
  {
    path: "a_test.go",
    file: (tests, imports = "", helper = "") =>
      `package a\nimport "testing"\n${imports}\nfunc TestMain(m *testing.M) {\n${helper}\nm.Run()\n}\n${tests}`,
    test: (name, first = "", value = 3) =>
      `func Test_${name}(t *testing.T) {\n${first}\nif Add(1, 2) != ${value} {\nt.Fail()\n}\n}\n`,
    id: "a_test.go > Test_one",
    table: (...rows) =>
      `func TestRows(t *testing.T) {\ncases := []struct{ n int }{${rows.map((row) => `{${row}}`)}}\nuse(cases)\n}\n`,
    moreImports: 'import "fmt"',
    exit: "return",
    comment: "// note",
  },
  {
    path: "src/test/java/shop/AddTest.java",
    file: (tests, imports = "", helper = "") =>
      `package shop.sums;\n${imports}\nclass AddTest {\n  void check() {\n${helper}\nassertTrue(true);\n}\n${tests}}\n`,
    test: (name, first = "", value = 3) =>
      `  @Test\n  void ${name}() {\n    ${first}\n    assertEquals(${value}, add(1, 2));\n  }\n`,
    id: "src/test/java/shop/AddTest.java > AddTest > one",
    table: (...rows) => `  @ParameterizedTest\n  @ValueSource(ints = {${rows}})\n  void rows(int n) { check(); }\n`,
    moreImports: "import static java.lang.Math.abs;",
    exit: "if (true) return;",
    comment: "/** note */",
  },
  {
    path: "tests/add.rs",
    file: (tests, imports = "", helper = "") =>
      `#[cfg(test)]\nmod sums {\n  use super::*;\n${imports}\n  fn check() {\n${helper}\nassert!(true);\n}\n${tests}}\n`,
    test: (name, first = "", value = 3) =>
      `  #[test]\n  fn ${name}() {\n    ${first}\n    assert_eq!(add(1, 2), ${value});\n  }\n`,
    id: "tests/add.rs > sums > one",
    table: (...rows) =>
      `  #[rstest]\n${rows.map((row) => `  #[case(${row})]\n`).join("")}  fn rows(#[case] n: i32) { check(); }\n`,
    moreImports: "  use std::fmt;",
    exit: "return;",
    comment: "// note",
  },
];

async function findings(path: string, before: string, after: string) {
  const files = [{ before: await readTestFile(path, before), after: await readTestFile(path, after) }];
  return codesOf(judge(WRITTEN, { files, mayExtend: true }));
}

describe.each(SAMPLES)("$path", ({ path, file, test, id, table, moreImports, exit, comment }) => {
  const old = file(test("one"));

  it("gives each test an id and a span, and takes no helper for one", async () => {
    const { tests, errorLine } = await readTestFile(path, old);
    expect([tests.map((one) => one.id), errorLine]).toEqual([[id], undefined]);
    expect(old.slice(tests[0].node.start, tests[0].node.end)).toBe(test("one").trim().replace(/;$/, ""));
  });

  it("keeps a fingerprint through comments, spacing, line endings and a byte order mark", async () => {
    const saved = `\uFEFF${file(test("one", comment)).replaceAll("(1, 2)", "( 1,2 )").replaceAll("\n", "\r\n")}`;
    const [before, after] = await Promise.all([old, saved].map((text) => readTestFile(path, text)));
    expect(after.tests.map((one) => one.fingerprint)).toEqual([before.tests[0].fingerprint]);
    expect(await findings(path, old, saved)).toEqual([]);
  });

  it.each([
    ["one more test, with its imports", file(test("two") + test("one"), moreImports), []],
    ["an early exit in an old test", file(test("one", exit) + test("two")), ["test-changed"]],
    ["an early exit in a helper", file(test("one") + test("two"), "", exit), ["support-changed"]],
    ["a changed value", file(test("one", "", 4)), ["test-changed"]],
    ["an emptied file", "", ["test-changed"]],
    ["two more tests", file(test("one") + test("two") + test("three")), ["several-tests"]],
    ["a second test of one name", file(test("one") + test("one", "", 4)), ["name-repeated"]],
  ])("judges %s", async (_name, after, codes) => {
    expect(await findings(path, old, after)).toEqual(codes);
  });

  it("lets a table gain rows, and not lose or change one", async () => {
    expect(await findings(path, file(table(1, 2)), file(table(1, 2, 3)))).toEqual([]);
    expect(await findings(path, file(table(1, 2)), file(table(1, 3)))).toEqual(["test-changed"]);
  });
});

it.each([
  ["a.rs", "#[test]\nfn a() {}\n", "#[test]\n#[ignore]\nfn a() {}\n", "test-changed"],
  ["a.rs", "#[test]\nfn a() { f(vec![0; 3]); }\n", "#[test]\nfn a() { f(vec![0, 3]); }\n", "test-changed"],
  ["a.rs", "mod t {\n#[test]\nfn a() {}\n}\n", "#[cfg(any())]\nmod t {\n#[test]\nfn a() {}\n}\n", "support-changed"],
  ["A.java", "class A { @Test void a() {} }", "@Disabled class A { @Test void a() {} }", "support-changed"],
  ["a.py", "def test_a():\n  assert f('a\\nb')\n", "def test_a():\n  assert f('a\\nc')\n", "test-changed"],
  ["a.js", "it('a', () => { f([1]); });", "it('a', () => { f([1, 2]); });", "test-changed"],
  ["a.js", "it('a', () => { f(1); });", "it('a, () => { f(1); });", "syntax-error"],
  ["a_spec.rb", "it 'a' do\n  f\nend\n", "it 'a' do\n  next\n  f\nend\n", "test-changed"],
  ["run.sh", "set -e\ntest -f a\n", "test -f a\n", "support-changed"],
])("finds a change in %s: %j to %j", async (path, before, after, code) => {
  expect(await findings(path, before, after)).toEqual([code]);
});

it.each([
  ["a.js", "it('a', x => f('b', (1 + 2)));", 'it("a", (x) => f(`b`, 1 + 2,))'],
  ["a.js", "const ROWS = [1];\nbeforeEach(() => { a(); });", "const ROWS = [1, 2];\nbeforeEach(() => { a(); b(); });"],
  ["a.py", "def test_a():\n  assert f('a')\n", 'def test_a():\n    assert (f("a"))\n'],
  ["run.sh", "set -e\n", "set -e\ngrep -q a b\n"],
])("finds none in %s: %j to %j", async (path, before, after) => {
  expect(await findings(path, before, after)).toEqual([]);
});

it.each([
  ["a.ts", "export const RATE = 2;\nexport const twice = (n: number) => n * RATE;", "twice", "throw"],
  ["a.py", "RATE = 2\ndef twice(n): return n * RATE\n", "twice", "raise"],
  ["a.go", "package a\nconst RATE = 2\nfunc Twice(n int) int { return n * RATE }\n", "Twice", "panic"],
  ["A.java", "class A { static int RATE = 2; int twice(int n) { return n * RATE; } }", "twice", "throw"],
  ["a.rs", "const RATE: i32 = 2;\nfn twice(n: i32) -> i32 { n * RATE }\n#[test]\nfn t() {}\n", "twice", "panic"],
])("makes a stub of %s that still parses", async (path, source, name, failure) => {
  const stub = await stubOfSource(path, source);
  expect(stub).toMatchObject({ functions: [name], values: expect.arrayContaining(["RATE"]) });
  expect(stub.source.split(failure)).toHaveLength(2);
  expect((await readTestFile(path, stub.source)).errorLine).toBeUndefined();
});
