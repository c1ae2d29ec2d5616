import { describe, expect, it } from "vitest";
import { LANGUAGES } from "./source-samples.ts";

function readBody(language: string, body: string, name = "gap", ...helpers: string[]) {
  const { tools, file, test } = LANGUAGES[language];
  return tools.readTests("tests", file(...helpers, test("one", body)), name).tests[0];
}

describe("claims", () => {
  // biome-ignore format: one case to a row
  it.each([
    ["python", "assert Solution().gap([1, -6], (2, 3)) == 10**9 + 7", [[1, -6], [2, 3]], 1000000007],
    ["python", "assert 'a\\n' == gap(r'\\d', \"x\" 'y', None, True), 'why'", ["\\d", "xy", null, true], "a\n"],
    ["python", "s = Solution()\nposts, k = [1], 2\ngap = s.gap(posts, k)\nassert gap == 0x10", [[1], 2], 16],
    ["python", "assert from_list(Solution().gap(to_list([1, 2]))) == [2, 1]", [[1, 2]], [2, 1]],
    ["python", "assert Solution().gap(1) is False", [1], false],
    ["python", "assert Solution().gap(1) == pytest.approx(2.5, abs=1e-5)", [1], 2.5, 1e-5],
    ["python", "assert pytest.approx(2, rel=0.5) == Solution().gap(1)", [1], 2, 1],
    ["java", "assertEquals(5L, new Solution().gap(new int[][] {{1, -2}, {}}, 'a'));", [[[1, -2], []], "a"], 5],
    ["java", "assertEquals(new Solution().gap(List.of(\"a\"), Arrays.asList(1, null)), 1 << 4, \"why\");", [["a"], [1, null]], 16],
    ["java", "var s = new Solution();\nint[] posts = {1};\nint gap = s.gap(posts);\nassertEquals(Integer.MAX_VALUE, gap);", [[1]], 2147483647],
    ["java", "assertEquals(List.of(2), fromList(new Solution().gap(toList(1, 2), toTree(1), toList())));", [[1, 2], [1], []], [2]],
    ["java", "assertArrayEquals(new int[0], Solution.gap(new ArrayList<>(List.of(1)), (int) 1e9));", [[1], 1e9], []],
    ["java", "Assertions.assertFalse(new Solution().gap(1));", [1], false],
    ["java", "assertEquals(2.5, new Solution().gap(1), 1e-5);", [1], 2.5, 1e-5],
    ["cpp", "vector<int> posts{1, -6}, none;\nEXPECT_EQ(Solution().gap(posts, none), 5LL) << \"why\";", [[1, -6], []], 5],
    ["cpp", "Solution s;\nvector<vector<char>> g = {{'a'}, {}};\nASSERT_EQ((std::vector<int>{1}), s.gap(g, string(\"x\")));", [[["a"], []], "x"], [1]],
    ["cpp", "EXPECT_EQ(fromTree(Solution{}.gap(toTree({1, null, 2}), nullptr)), vector<int>({1'000}));", [[1, null, 2], null], [1000]],
    ["cpp", "EXPECT_TRUE(Solution().gap(1));", [1], true],
    ["cpp", "EXPECT_NEAR(Solution().gap(1), 2.5, 1e-5);", [1], 2.5, 1e-5],
  ])("%s: %s", (language, body, args, answer, within?) => {
    const { claims, inputs, isLiteral, usesSolution } = readBody(language, body);
    expect({ claims, inputs, isLiteral, usesSolution }).toEqual({
      claims: [{ args, answer, within }],
      inputs: [args],
      isLiteral: true,
      usesSolution: true,
    });
  });

  it.each([
    ["python", "assert sorted(Solution().gap([1])) == [1]", true],
    ["python", "assert not Solution().gap([1])", true],
    ["python", "assert Solution().gap([1]) != 2", true],
    ["python", "assert Solution().gap([1]) is None", true],
    ["python", "with pytest.raises(AssertionError):\n    assert Solution().gap(1) == 2", true],
    ["python", "a = [1]\na.append(2)\nassert Solution().gap(a) == 1", false],
    ["python", "a = a\nassert Solution().gap(a) == 1", false],
    ["python", "assert Solution().gap(k=1, posts=[2]) == 1", false],
    ["python", "assert re.gap('a') == 1", false],
    ["python", "assert Solution().gap(2**63) == 1", false],
    ["java", "assertEquals(1, new Solution().gap(1 << 31));", false],
    ["java", "assertEquals(1, new Solution().gap(0xFFFFFFFF));", false],
    ["java", "assertEquals(1, new Solution().gap(new int[3]));", false],
    ["java", 'assertEquals(1, new Solution().gap(Arrays.asList(new String[] {"a"})));', false],
    ["java", "assertEquals(1, new Solution().gap(1).size());", true],
    ["cpp", "vector<int> a(3, 0);\nEXPECT_EQ(Solution().gap(a), 1);", false],
    ["cpp", "vector<int> a(3);\nEXPECT_EQ(Solution().gap(a), 1);", false],
    ["cpp", "EXPECT_EQ(Solution().gap(1), (vector<bool>{1, 0}));", true],
    ["cpp", "EXPECT_FALSE(Solution().gap(toList({})));", true],
  ])("%s has none in: %s", (language, body, isLiteral) => {
    expect(readBody(language, body)).toMatchObject({ claims: [], isLiteral });
  });

  it("takes Python's truthiness for a boolean only where the name asks a question", () => {
    expect(readBody("python", "assert not Solution().isEven(1)", "isEven").claims).toEqual([
      { args: [1], answer: false },
    ]);
  });

  it.each([
    ["python", "assert s.gap(1) == 2", "@pytest.fixture\ndef s():\n    return Solution()"],
    ["python", "assert self.s.gap(1) == 2", "def setup_method(self):\n    self.s = Solution()"],
    ["java", "assertEquals(2, s.gap(1));", "private final Solution s = new Solution();"],
    ["cpp", "EXPECT_EQ(s.gap(1), 2);", "struct Fixture : testing::Test {\n    Solution s;\n};"],
  ])("%s: %s, on a shared object", (language, body, shared) => {
    expect(readBody(language, body, "gap", shared)).toMatchObject({
      isLiteral: true,
      claims: [{ args: [1], answer: 2 }],
    });
  });

  it.each([
    ["python", "cache = Cache(2)\nassert cache.get(1) == -1"],
    ["java", "Cache cache = new Cache(2);\nassertEquals(-1, cache.get(1));"],
    ["cpp", "auto cache = Cache(2);\nEXPECT_EQ(cache.get(1), -1);"],
  ])("%s leaves a class's calls to a run", (language, body) => {
    const { inputs, isLiteral, usesSolution, literals } = readBody(language, body, "Cache");
    expect([inputs, isLiteral, usesSolution, literals]).toEqual([[], false, true, expect.arrayContaining([2, 1, -1])]);
  });
});

describe.each(Object.keys(LANGUAGES))("a suite in %s", (language) => {
  const { tools, file, test, check, helper } = LANGUAGES[language];
  const read = (...parts: string[]) => tools.readTests("tests", file(...parts), "gap");

  it("has no faults, and knows a case under another name", () => {
    const suite = read(test("gap", check("1", "2")), test("two", check("1", "2")), test("three", check("2", "2")));
    expect(suite).toMatchObject({
      syntaxError: undefined,
      redefines: undefined,
      mocks: false,
      assertions: 3,
      imports: ["Solution"],
    });
    const [one, two, three] = suite.tests.map(({ caseFingerprint }) => caseFingerprint);
    expect([one === two, one === three]).toEqual([true, false]);
  });

  it("refuses two tests of one name", () => {
    expect(read(test("one", check("1", "2")), test("one", check("2", "2"))).syntaxError).toMatch(
      /two tests are named \w*one/,
    );
  });

  it("follows helpers to the solution", () => {
    const calling = helper("via", `${language === "java" ? "new " : ""}Solution().gap(3)`);
    const { tests } = read(
      calling,
      helper("plain", "1"),
      test("a", "via();"),
      test("b", "plain();"),
      test("c", check("1", "via()")),
    );
    expect(tests.map(({ usesSolution, isLiteral }) => [usesSolution, isLiteral])).toEqual([
      [true, false],
      [false, false],
      [true, false],
    ]);
  });

  it("sees a solution of the file's own", () => {
    expect(read(LANGUAGES[language].solution).redefines).toBe("Solution");
    expect(read(helper("gap", "1")).redefines).toBe("gap");
  });
});

it.each([
  ["python", "from unittest import mock"],
  ["python", "from unittest.mock import patch"],
  ["python", "def test_a(monkeypatch):\n    pass"],
  ["python", "Solution.gap = lambda *_: 1"],
  ["python", "setattr(s, 'gap', max)"],
  ["python", "def pytest_runtest_call(item):\n    pass"],
  ["java", "Solution s = org.mockito.Mockito.mock(Solution.class);"],
  ["java", "@RegisterExtension Object swallow;"],
  ["cpp", "#define gap(x) 1"],
  ["cpp", "#undef EXPECT_EQ"],
])("%s mocks with: %s", (language, code) => {
  const { tools, file } = LANGUAGES[language];
  expect(tools.readTests("tests", file(code), "gap").mocks).toBe(true);
});

it("reads a C++ test whose name starts with a digit", () => {
  const { tools, file, test, check } = LANGUAGES.cpp;
  const source = test("2Posts", check("1", "2"));
  expect(tools.readTests("tests", file(source), "gap").tests).toMatchObject([
    { name: "2Posts", source, claims: [{ args: [1], answer: 2 }] },
  ]);
});
