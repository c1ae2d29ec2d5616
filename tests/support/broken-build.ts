// A problem that asks isBadVersion, with a starter for each language.
import { parseProblem } from "../../orchestrator/exercise/problem/parse.ts";

const STATEMENT = `# 9001. Broken Build

Builds are numbered from 1 to n. Call isBadVersion to find the first one that is broken.

\`\`\`ts
function solution(isBadVersion: any): any
\`\`\`

## Example 1

Input: n = 9, bad = 4
Output: 4

## Constraints

- 1 <= bad <= n <= 1000
`;
const starters = {
  python: "class Solution:\n    def firstBroken(self, n: int) -> int:\n        ",
  java: "public class Solution extends VersionControl {\n    public int firstBroken(int n) {\n        \n    }\n}",
  cpp: "class Solution {\npublic:\n    int firstBroken(int n) {\n        \n    }\n};",
};
export const BROKEN_BUILD = { ...parseProblem(STATEMENT), starters };
