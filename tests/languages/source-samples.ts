// One problem in three languages, for the tests of the tools that read and edit source.
import { sourceTools as cpp } from "../../languages/cpp/source.ts";
import { sourceTools as java } from "../../languages/java/source.ts";
import { sourceTools as python } from "../../languages/python/source.ts";

const PLACEHOLDER = "Tests will be added one at a time by the Driver";
const indent = (text: string) => text.replace(/^(?=.)/gm, "    ");

export const LANGUAGES = {
  python: {
    tools: await python(),
    scaffold: `from gaps import Solution\nfrom leetcode_support import to_list, from_list\n\n# ${PLACEHOLDER}\n`,
    test: (name: string, body: string) => `def test_${name}():\n${indent(body)}`,
    file: (...parts: string[]) =>
      `from gaps import Solution\nfrom leetcode_support import to_list, from_list\n\n\n${parts.join("\n\n\n")}\n`,
    check: (args: string, answer: string) => `assert Solution().gap(${args}) == ${answer}`,
    helper: (name: string, value: string) => `# Gives a number.\ndef ${name}():\n    return ${value}`,
    method: "def gap(self, posts):\n    return max(posts)",
    solution: "class Solution:\n    def gap(self, posts):\n        return max(posts)\n",
  },
  java: {
    tools: await java(),
    scaffold: `import org.junit.jupiter.api.Test;\n\nclass SolutionTest extends LeetCode {\n    // ${PLACEHOLDER}\n}\n`,
    test: (name: string, body: string) => `@Test\nvoid ${name}() {\n${indent(body)}\n}`,
    file: (...parts: string[]) =>
      `import org.junit.jupiter.api.Test;\n\nclass SolutionTest extends LeetCode {\n\n${indent(parts.join("\n\n"))}\n}\n`,
    check: (args: string, answer: string) => `assertEquals(${answer}, new Solution().gap(${args}));`,
    helper: (name: string, value: string) => `// Gives a number.\nint ${name}() {\n    return ${value};\n}`,
    method: "public int gap(int[] posts) {\n    return posts[0];\n}",
    solution: "class Solution {\n    public int gap(int[] posts) {\n        return posts[0];\n    }\n}\n",
  },
  cpp: {
    tools: await cpp(),
    scaffold: `#include <gtest/gtest.h>\n#include "leetcode.h"\n#include "gaps.cpp"\n\n// ${PLACEHOLDER}\n`,
    test: (name: string, body: string) => `TEST(Solution, ${name}) {\n${indent(body)}\n}`,
    file: (...parts: string[]) =>
      `#include <gtest/gtest.h>\n#include "leetcode.h"\n#include "gaps.cpp"\n\n${parts.join("\n\n")}\n`,
    check: (args: string, answer: string) => `EXPECT_EQ(Solution().gap(${args}), ${answer});`,
    helper: (name: string, value: string) => `// Gives a number.\nint ${name}() {\n    return ${value};\n}`,
    method: "int gap(vector<int>& posts) {\n    return posts[0];\n}",
    solution: "class Solution {\npublic:\n    int gap(vector<int>& posts) {\n        return posts[0];\n    }\n};\n",
  },
};
