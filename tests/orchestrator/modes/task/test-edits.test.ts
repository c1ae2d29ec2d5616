import { expect, it } from "vitest";
import { judge } from "../../../../enforcer/gates/finding.ts";
import { WRITTEN } from "../../../../enforcer/gates/written.ts";
import { excerpt, keywordsOf } from "../../../../orchestrator/modes/task/relevant-files.ts";
import {
  changedTestsOf,
  readTestEdits,
  resultsWithNewRows,
  selectionFor,
  withChangedDocTests,
} from "../../../../orchestrator/modes/task/test-edits.ts";

const rules = { red: { globs: ["src/**"], except: [] }, green: { globs: ["tests/**"], except: [] } };
const version = (text) => (text === null ? null : { mode: "100644", content: Buffer.from(text) });
const edits = (...rows) =>
  readTestEdits(
    rules,
    rows.map(([path, from, to]) => ({ path, from: version(from), to: version(to) })),
  );
const passed = (file, ...names) => ({ tests: names.map((name) => ({ file, name, status: "passed" })) });

it.for([
  ["tests/a.js", 'it("t", () => { for (const [n, m] of [[1, 2], ROW]) eq(f(n), m); });', "[2, 4]"],
  ["tests/a.js", 'const rows = [[1, 2], ROW];\nit("t", () => { for (const [n, m] of rows) eq(f(n), m); });', "[2, 4]"],
  [
    "tests/a.py",
    "def test_t():\n    rows = [(1, 2), ROW]\n    for n, m in rows:\n        assert f(n) == m\n",
    "(2, 4)",
  ],
  ["tests/a.py", '@pytest.mark.parametrize("n", [1, ROW])\ndef test_t(n):\n    assert f(n)\n', "2"],
  ["tests/a.go", "package a\nfunc TestT(t *testing.T) { for _, c := range [][2]int{{1, 2}, ROW} { eq(c) } }", "{2, 4}"],
  [
    "tests/a.go",
    "package a\nfunc TestT(t *testing.T) { m := map[int]int{1: 2, ROW}\n for k, v := range m { eq(k, v) } }",
    "2: 4",
  ],
  ["tests/a.go", 'package a\nfunc TestT(t *testing.T) { cases{{"a", f(1), 2}, ROW}.check(t) }', '{"b", f(2), 4}'],
  ["tests/a.rs", "#[test]\nfn t() { for (n, m) in [(1, 2), ROW] { assert_eq!(f(n), m); } }", "(2, 4)"],
])("takes a new row in %s for the cycle's test (%#)", async ([path, text, row]) => {
  const files = await edits([path, text.replace("ROW", ""), text.replace("ROW", row)]);
  const { name, id } = files[0].before.tests[0];

  expect(judge(WRITTEN, { files, mayExtend: true })).toEqual([]);
  expect(resultsWithNewRows(files, passed(path, name, `${name}[1]`, `${name}2`))).toEqual([id, `${id}[1]`]);
  expect(changedTestsOf(files, [])).toEqual(text.startsWith("const") ? [path] : []);
});

it("takes a longer expected list for a changed test", async () => {
  const test = (list) => `def test_t():\n    want = ${list}\n    assert f() == want\n`;
  const files = await edits(["tests/a.py", test("[1]"), test("[1, 2]")]);

  expect(judge(WRITTEN, { files, mayExtend: true })).toMatchObject([{ code: "test-changed" }]);
  expect(changedTestsOf(files, [])).toEqual(["tests/a.py > test_t"]);
});

it("selects the files with tests, and all tests for a fixture that may have been altered", async () => {
  const test = ["tests/a.py", null, "def test_t():\n    assert f()\n"];
  const fixture = ["tests/data.txt", "1\n", "1\n2\n"];
  const gone = ["tests/b.py", test[2], null];
  const stub = ["src/lib.rs", "", "fn f() { todo!() }"];

  expect(selectionFor(await edits(test, fixture, stub), undefined, false)).toEqual(["tests/a.py"]);
  expect(selectionFor(await edits(test, fixture), undefined, true)).toBeUndefined();
  expect(selectionFor(await edits(fixture), undefined, false)).toBeUndefined();
  expect(selectionFor(await edits(gone), undefined, true)).toEqual([]);
});

it("shows of a long file its ends and the lines around the criterion's names", () => {
  const lines = Array.from({ length: 1000 }, (_, index) =>
    index === 500 ? "function roundCents() {" : `the line ${index}`,
  );
  const shown = excerpt(lines.join("\n"), keywordsOf("the roundCents rounds"), 1500);

  expect(shown).toMatch(/^the line 0\n.*\[left out from line \d+\].*roundCents.*the line 999$/s);
  expect(shown.length).toBeLessThan(1700);
});

it("sees a doc-test change, and not its prose or a new one", () => {
  const item = (prose, code) => `/// ${prose}\n/// \`\`\`\n/// ${code}\n/// \`\`\`\nfn f() {}\n`;
  const before = item("Old.", "assert_eq!(f(), 1);");
  const changed = (after) => withChangedDocTests([{ path: "src/lib.rs", from: version(before), to: version(after) }]);

  expect(changed(item("New.", "assert_eq!(f(),1);") + item("More.", "g();"))).toEqual([]);
  for (const after of ["", item("Old.", "f();"), before.replace("```", "```ignore")]) {
    expect(changed(after)).toEqual(["src/lib.rs"]);
  }
});
