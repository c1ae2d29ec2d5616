import { describe, expect, it } from "vitest";
import { LANGUAGES } from "./source-samples.ts";

const SIGNATURE = { kind: "function", name: "gap", params: [{ name: "posts", type: "number[]" }], returns: "number" };

describe.each(Object.keys(LANGUAGES))("%s", (language) => {
  const { tools, solution, method } = LANGUAGES[language];

  it("puts a comment into a body and reads it back, with CRLF and wide characters", () => {
    const source = `${tools.comment("é😀")}\n${solution}`.replaceAll("\n", "\r\n");
    const at = tools.bodyStart(source, "gap");
    const commented = `${source.slice(0, at)}${tools.comment("it's a note")}\r\n${source.slice(at)}`;
    expect(source.slice(at)).toMatch(/^ {8}return/);
    expect(source.slice(tools.bodyStart(source, "Solution"))).toMatch(/^( {4}def| {4}public|public:)/);
    const { comments, ...rest } = tools.readCode(commented);
    expect(comments[1]).toEqual({ start: at, end: at + tools.comment("it's a note").length, text: " it's a note" });
    expect(rest).toEqual({ exports: [{ name: "Solution", text: commented.slice(commented.indexOf("class")).trim() }] });
    expect(tools.fingerprint(commented)).toBe(tools.fingerprint(solution));
  });

  it("takes no string for a comment", () => {
    expect(tools.readCode('x = "\\" # // /*";').comments).toEqual([]);
  });

  it("names the line of a bracket that is left open", () => {
    expect(tools.readCode(solution.replace("return", "return (")).syntaxError).toMatch(
      /^line [34]: "\(" is not closed/,
    );
  });

  it("tells code from prose and values", () => {
    for (const code of [solution, method])
      expect(tools.readSnippet(code, SIGNATURE)).toEqual({ hasLogic: true, isSolution: true });
    expect(tools.readSnippet("return posts[0];", SIGNATURE)).toEqual({ hasLogic: false, isSolution: true });
    for (const text of [
      "look at each post",
      "for each post:\n  keep the gap",
      "posts = [1, 6]",
      "gap(1) -> 5",
      "i = 0, j = 1",
      "Input: posts",
      "",
    ])
      expect([text, tools.readSnippet(text, SIGNATURE)]).toEqual([text, { hasLogic: false, isSolution: false }]);
  });
});

it.each([
  ["python", "import pytest", "pytest"],
  ["python", "def f():\n    from test_gaps import x", "test_gaps"],
  ["python", "__import__('unittest.mock')", "unittest.mock"],
  ["python", "import heapq, testing", undefined],
  ["java", "import static org.junit.jupiter.api.Assertions.*;", "org.junit"],
  ["java", "class A { Object a = SolutionTest.class; }", "SolutionTest"],
  ["cpp", "#include <gtest/gtest.h>", "gtest/gtest.h"],
  ["cpp", '#include "gaps.oracle.ts"', "gaps.oracle.ts"],
  ["cpp", "#include <vector>\nusing namespace std;", undefined],
])("%s: what is forbidden in %s", (language, code, name) => {
  expect(LANGUAGES[language].tools.readCode(code).forbiddenImport).toBe(name);
});

it.each([
  ["python", "def f(:\n    pass", true],
  ["python", "if x\n    pass", true],
  ["java", "class A { int f() { return 1 } }", true],
  ["java", "class A { int f(Object o) { return switch (o) { case B _, C _ -> 1; default -> 2; }; } }", false],
  ["cpp", "#define FOR(i, n) for (int i = 0; i < n; i++)\nint f() { FOR(i, 1'0) g('('); }", false],
])("%s: whether there is a syntax error in %s", (language, code, isFaulty) => {
  expect(LANGUAGES[language].tools.readCode(code).syntaxError !== undefined).toBe(isFaulty);
});

it.each([
  ["python", "x = ('a\\'', 0XFF, 1E5, .5, u'b' 'c',)", 'x = "a\'", 0xff, 1e5, 0.5, "bc"', true],
  [
    "python",
    "class A():\n  '''  a\n  b '''\n  for (i) in (x): y = \\\n 1",
    'class A:\n    """a\n    b"""\n\n    for i in x:\n        y = 1',
    true,
  ],
  ["python", "import b\nimport a\nx = F'{a}\\''", 'import a\nimport b\nx = f"{a}\'"', true],
  ["python", "x = f'{a} ' 'b{'", 'x = f"{a} b{{"', true],
  ["java", "class A { boolean b = a && (b && (c && d)); }", "class A { boolean b = a && b && c && d; }", true],
  ["python", "x = (1,)", "x = (1)", false],
  ["python", "x = 1", "x = 1.0", false],
  ["python", "x = '1'", "x = 1", false],
  ["python", "x = a[1,]", "x = a[1]", false],
  ["python", "if a:\n    b()\n    c()", "if a:\n    b()\nc()", false],
  ["python", "x = (a + b) * c", "x = a + b * c", false],
  [
    "java",
    "import b.B; import a.A; class A { final static long a = (0XFFl); F f = (x) -> x; }",
    "import a.A; import b.B; class A { static final long a = 0xffL; F f = x -> x; }",
    true,
  ],
  ["java", "class A { void f() { g('a'); } }", 'class A { void f() { g("a"); } }', false],
  ["java", "class A { void f() { for (g();;) {} } }", "class A { void f() { for (;g();) {} } }", false],
  [
    "cpp",
    '#include <b>\n#include <a>\n#define A(x) x+1 // c\nauto s = "a" "b"; int n = - 1;',
    '#include <a>\n#include <b>\n#define A(x) x + 1\nauto s = "ab";\nint n = -1;',
    true,
  ],
  ["cpp", "int n = 1;", "int n = 1LL;", false],
])("%s: whether %j and %j are the same code", (language, one, other, isSame) => {
  const { fingerprint } = LANGUAGES[language].tools;
  expect(fingerprint(one) === fingerprint(other)).toBe(isSame);
});

describe("mutants", () => {
  const changesOf = (language: string, code: string) =>
    LANGUAGES[language].tools.mutants(code).map(({ change }) => change);

  // biome-ignore format: one case to a row
  it.each([
    ["python", "def f(a: Literal[1]):\n    'doc'\n    b = a\n    b = min(b)", ["`b = min(b)` removed", "`min` to `max`"]],
    ["python", "x = a if b not in c else -inf", ["`x = a if b not in c else -inf` removed", "`b not in c` to `True`", "`b not in c` to `False`", "`not in` to `in`", "`-inf` to `inf`", "`inf` to `0`"]],
    ["python", "class ListNode:\n    val = 0\nif __name__ == '__main__':\n    f(1)", []],
    ["java", "class A { String f(String s) { int n; n = g(); while (true) { break; } return s + n; } }", []],
    ["java", "class A { long f(long a) { return a+-1L; } }", ["`+` to `-`", "`-1L` to `0L`", "`-1L` to `-2L`", "`-1L` to `1L`"]],
    ["cpp", "struct Node { int val = 0; }; int f(array<int, 3> a, string s) { return g(s + s, a.end() - a.begin()); }", []],
    ["cpp", "bool f(int a) { return a < b && !c; }", ["`&&` to `||`", "`a < b && !c` to `a < b`", "`a < b && !c` to `!c`", "`<` to `<=`", "`<` to `>=`", "`!c` to `c`"]],
  ])("of %s: %s", (language, code, changes) => {
    expect(changesOf(language, code)).toEqual(changes);
  });

  it("leaves `pass` where a Python statement was", () => {
    expect(LANGUAGES.python.tools.mutants("for a in b:\n    f(a)\n")).toEqual([
      { source: "for a in b:\n    pass\n", line: 2, change: "`f(a)` removed" },
    ]);
  });
});
