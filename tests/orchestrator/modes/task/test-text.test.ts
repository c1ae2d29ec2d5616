import { expect, it } from "vitest";
import { countDeclaredTests, firstAlteredLine } from "../../../../orchestrator/modes/task/test-text.ts";

const JS =
  'import { a } from "./a";\n\ndescribe("a", () => {\n  it("one", () => {\n    expect(a()).toBe(1);\n  });\n});\n';
const PYTHON = "from a import a\n\ndef test_one():\n    assert a() == 1\n";

it.each([
  ["a test in the same suite", JS, JS.replace("  });\n", '  });\n  it("two", () => {\n    b();\n  });\n')],
  ["an import over several lines", JS, JS.replace("{ a }", "{\n  a,\n  b,\n}")],
  ["other line endings", JS, JS.replaceAll("\n", "\r\n")],
  [
    "a Python test and import",
    PYTHON,
    `${PYTHON.replace("import a", "import (\n    a,\n    b,\n)")}\ndef test_two():\n    b()\n`,
  ],
])("lets %s in", (_name, before, after) => {
  expect(firstAlteredLine(before, after)).toBeUndefined();
});

it.each([
  ["a changed value", JS, JS.replace("toBe(1)", "toBeDefined()"), "expect(a()).toBe(1);"],
  ["an early return", JS, JS.replace("    expect", "    return;\n    expect"), 'it("one", () => {'],
  ["a Python return", PYTHON, PYTHON.replace("    assert", "    return\n    assert"), "def test_one():"],
  ["a deleted file", PYTHON, "", "def test_one():"],
])("finds %s", (_name, before, after, line) => {
  expect(firstAlteredLine(before, after)).toBe(line);
});

it("counts tests, and not suites or hooks", () => {
  const more = 'test.beforeEach(() => {});\nit.each([1, 2])("n", () => {});\nfunc TestA(t *testing.T) {}\n';
  expect(countDeclaredTests(JS + PYTHON + more)).toBe(4);
});
