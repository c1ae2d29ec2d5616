import { describe, expect, it } from "vitest";
import { LANGUAGES } from "./source-samples.ts";

const crlf = (text: string) => text.replaceAll("\n", "\r\n");

describe.each(Object.keys(LANGUAGES))("%s", (language) => {
  const { tools, scaffold, file, test, check, helper, method, solution } = LANGUAGES[language];
  const testsOf = (source: string) => tools.readTests("tests", source, "gap").tests;
  const [one, two] = [test("one", check("1", "2")), test("two", check("size()", "3"))];
  const [size, base, spare] = [helper("size", "base()"), helper("base", "4"), helper("spare", "5")];

  it("adds a test as it is written, and as it is read", () => {
    expect(tools.addTest(tools.addTest(scaffold, one), two)).toBe(file(one, two));
    expect(tools.addTest(crlf(file(one)), testsOf(file(two))[0].source)).toBe(crlf(file(one, two)));
    expect(testsOf(testsOf(file(two))[0].source)[0].fingerprint).toBe(testsOf(file(two))[0].fingerprint);
  });

  it("finds no test in a line of prose", () => {
    expect(testsOf(tools.addTest(scaffold, "what's a good test here?"))).toEqual([]);
  });

  it("copies a test with the helpers that it needs, and keeps all of the learner's", () => {
    const draft = file(base, spare, size, two);
    const own = [tools.comment("Mine, é😀."), one];
    expect(tools.copyTest(crlf(file(...own)), draft, testsOf(draft)[0])).toBe(crlf(file(...own, base, size, two)));
    expect(tools.copyTest(file(size), draft, testsOf(draft)[0])).toBe(file(size, two));
    expect(tools.copyTest(scaffold, file(one), testsOf(file(one))[0])).toBe(file(one));
  });

  it("copies a test into a file that is being edited", () => {
    const broken = file(test("mine", "call(1,"));
    const copied = tools.copyTest(broken, file(one), testsOf(file(one))[0]);
    expect([copied.includes("call(1,"), copied.includes(check("1", "2"))]).toEqual([true, true]);
  });

  it("finishes a suite without what is left out or unused", () => {
    const source = file(base, spare, size, two, one);
    const finish = (leftOut, kept = "") => tools.finishSuite({ source, leftOut, scaffold, kept });
    expect(finish([])).toBe(file(base, size, two, one));
    expect(finish(testsOf(source).slice(0, 1))).toBe(file(one));
    expect(finish(testsOf(source).slice(1), source)).toBe(file(base, spare, size, two));
    expect(tools.addTest(finish(testsOf(source)), one)).toBe(file(one));
  });

  it("gives a suite the scaffold's imports that it needs", () => {
    const whole = file(test("one", check("to_list()", "from_list()")));
    const source = whole.replace(/^(from leetcode|import org|#include "leetcode).*\n/m, "");
    expect(tools.finishSuite({ source, leftOut: [], scaffold, kept: "" })).toBe(whole);
  });

  it("makes files of fences", () => {
    expect(tools.fromFence.tests(scaffold, one)).toBe(file(one));
    expect(tools.fromFence.tests(file(one), [one, base, size, two].join("\n\n"))).toBe(file(one, base, size, two));
    expect(tools.fromFence.tests(file(one), file(two))).toBe(file(two));
    expect(tools.fromFence.tests(scaffold, solution)).toBeUndefined();
    expect([solution, method, file(one), "gap(1)"].map((code) => tools.fromFence.code(code, ["gap"]))).toEqual([
      solution,
      solution,
      undefined,
      undefined,
    ]);
  });
});

describe("Python's classes of tests", () => {
  const { tools, scaffold, file } = LANGUAGES.python;
  const testsOf = (source: string) => tools.readTests("tests", source, "gap").tests;
  const one = "    def test_one(self):\n        assert self.s.gap('''a\n  b''') == 1";
  const two = "    @pytest.mark.slow\n    def test_two(self):\n        assert to_tree(N)";
  const hook = "    def setup_method(self):\n        self.s = Solution()";
  const group = (...members: string[]) => `class TestSolution:\n${members.join("\n\n")}`;

  it("take a method, whose strings stay as they are", () => {
    const [first, second] = testsOf(file(group(one, two))).map(({ source }) => source);
    expect(tools.addTest(tools.addTest(scaffold, first), second)).toBe(file(group(one, two)));
  });

  it("get the hooks, constants and imports that a copied test needs", () => {
    const importing = (text: string) => `import pytest\n${text.replace("from_list", "from_list, to_tree")}`;
    const draft = importing(file("N = [1]", group(hook, two)));
    expect(tools.copyTest(file(group(one)), draft, testsOf(draft)[0])).toBe(
      importing(file("N = [1]", group(one, hook, two))),
    );
  });

  it("go with their last test", () => {
    const source = file(group(hook, one), "def test_other():\n    pass");
    expect(tools.finishSuite({ source, leftOut: testsOf(source).slice(0, 1), scaffold, kept: "" })).toBe(
      file("def test_other():\n    pass"),
    );
  });
});

it("offers a bare Python function through the class that tests import", () => {
  expect(LANGUAGES.python.tools.fromFence.code("def gap(n):\n    return gap(n - 1)\n", ["gap"])).toBe(
    "def gap(n):\n    return gap(n - 1)\n\n\nclass Solution:\n    gap = staticmethod(gap)\n",
  );
});

it("copies and removes a C++ fixture with its test", () => {
  const { tools, scaffold, file, test } = LANGUAGES.cpp;
  const own = test("one", "SUCCEED();");
  const source = file(
    own,
    "struct Gaps : testing::Test {\n    Solution s;\n};",
    "TEST_F(Gaps, two) {\n    s.gap(1);\n}",
  );
  const [, second] = tools.readTests("tests", source, "gap").tests;
  expect(tools.copyTest(file(own), source, second)).toBe(source);
  expect(tools.finishSuite({ source, leftOut: [second], scaffold, kept: "" })).toBe(file(own));
});
