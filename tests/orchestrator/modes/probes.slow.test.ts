import { expect, it } from "vitest";
import { solve } from "../../../api/sessions.ts";
import { BROKEN_BUILD } from "../../support/broken-build.ts";
import { REVIEW, write } from "../../support/gaps.ts";
import { pair } from "../../support/pair.ts";

const DIR = `leetcode/${BROKEN_BUILD.difficulty}/9001-broken-build`;
const ORACLE = `export function solve(n, bad) { return bad; }
export function fast(n, bad) { return bad; }
export function sample(int) { const n = int(1, 8); return [n, int(1, n)]; }
export function build({ size, int }) { const n = size(1, 1000); return [n, int(1, n)]; }
export function largest() { return [1000, 1000]; }`;
// The helper has the name of the TypeScript signature.
const TESTS = `from broken_build import Solution
from leetcode_support import set_secret
def solution(): return Solution()
def test_one():
    set_secret(1)
    assert Solution().firstBroken(1) == 1
def test_example():
    set_secret(4)
    assert Solution().firstBroken(9) == 4
def test_first():
    set_secret(1)
    assert solution().firstBroken(9) == 1
def test_last():
    set_secret(1000)
    assert Solution().firstBroken(1000) == 1000
`;
const CODE = `def firstBroken(self, n: int) -> int:
    return next(i for i in range(1, n + 1) if isBadVersion(i))`;

it("solves a problem whose Python solution has another name than its signature", { timeout: 300_000 }, async () => {
  const next: [string, object] = ["handoff", { next: "continue" }];
  const replies = {
    Verifier: { calls: [write(`${DIR}/broken-build.oracle.ts`, ORACLE)] },
    Driver: { calls: [write(`${DIR}/test_broken_build.py`, TESTS), next] },
    Navigator: { calls: [write(`${DIR}/broken_build.py`, `class Solution:\n${CODE.replace(/^/gm, "    ")}\n`), next] },
    Reviewer: { calls: [write(`${DIR}/POST_MORTEM.python.md`, REVIEW)] },
  };
  const session = await pair(({ role }) => replies[role as string]);
  const summary = await solve(BROKEN_BUILD, { ...(await session.sessionOptions()), language: "python" });

  expect([session.faults(), summary.verified], summary.reason).toEqual([[], true]);
  expect(session.prompts("Driver")).toHaveLength(1);
  expect(session.read(`${DIR}/README.md`)).toContain("function solution(");
});
