import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { prepare } from "../../../languages/cpp/compile.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";

const cpp = await loadLanguage("cpp");
beforeAll(() => Promise.all([true, false].map((isChecked) => prepare({ purpose: "worker", isChecked }))), 600_000);

async function load(signature: string | string[], source: string) {
  const harness = cpp.harness({ setting: DEFAULT_CONFINEMENT });
  onTestFinished(() => harness.stop());
  const loaded = await harness.load("solution", source, shapeOf(problem(signature, "")));
  const call = (args: unknown[], isTimed = false, limitMs = 20_000) =>
    harness.run({ kind: "solution", args: JSON.stringify(args), isTimed }, limitMs);
  return { harness, loaded, call };
}

const FAULTS = `int depth(int n) { volatile int below = n == 0 ? 0 : depth(n - 1); return below + 1; }
int half(int n) { if (n > 99) return n / 2; }
class Solution { public: double f(int n) {
  vector<int> items(2); int* raw = new int[2]; ListNode* volatile none = nullptr;
  if (n == 1) return items[n + 1];
  if (n == 2) return raw[n];
  if (n == 3) return INT_MAX - 2 + n;
  if (n == 4) return none->val;
  if (n == 5) throw runtime_error("no");
  if (n == 6) return half(n);
  if (n == 7) return depth(1000000000);
  if (n == 8) for (;;) { char* volatile block = new char[1 << 24]; memset(block, 1, 1 << 24); }
  if (n == 9) exit(0);
  if (n == 10) return nan("");
  if (n == 11) { puts("{\\"answer\\":1,\\"ms\\":0}"); cout << "more"; for (volatile int i = 0;; i = 0) {} }
  if (n == 12) return (cin >> n) ? 1 : 0.5;
  return depth(n);
} };`;

describe("the worker", () => {
  it("reports each kind of fault, and goes on", async () => {
    const { call, harness } = await load("f(n: number): number", FAULTS);
    const faults = [];
    for (let n = 1; n <= 10; n++) faults.push((await call([n])).fault);
    expect(faults).toEqual([
      "used an index that is out of range (line 5)",
      "used memory that is not its own (AddressSanitizer: heap-buffer-overflow) (line 6)",
      expect.stringMatching(/signed integer overflow.*\(line 7\)/i),
      expect.stringMatching(/null pointer.*\(line 8\)/),
      "threw std::runtime_error: no (line 9)",
      expect.stringContaining("without returning a value"),
      "overflowed the stack (line 1)",
      "ran out of memory",
      "ended the process with exit code 0",
      "failed: the answer has NaN",
    ]);
    expect(await harness.watched(() => call([11], false, 100))).toMatchObject({
      timedOut: true,
      printed: { text: '{"answer":1,"ms":0}\nmore' },
    });
    expect([(await call([12])).json, (await call([100_000])).json]).toEqual(["0.5", "100001"]);

    const optimized = [];
    for (const n of [4, 6, 7, 8]) optimized.push((await call([n], true)).fault);
    expect(optimized).toEqual([
      "used a null pointer",
      expect.stringContaining("without returning a value"),
      "overflowed the stack",
      "ran out of memory",
    ]);
  });

  it("converts to the types that the solution declares", async () => {
    const { call } = await load(
      "f(grid: string[][], n: number, s: string): string[]",
      `using ll = long long;
      struct Solution { static vector<string> f(const vector<vector<char>>& grid, ll n, string s, int unused = 0) {
        return {string(1, grid[0][1]), to_string(n + 1), s};
      } };`,
    );
    expect(JSON.parse((await call([[["a", "b"]], 2 ** 53, 'é\n"\u0001'])).json)).toEqual([
      "b",
      "9007199254740993",
      'é\n"\u0001',
    ]);
    expect(await call([[["ab"]], 1, ""])).toMatchObject({ isUnjudged: true });
  });

  it("takes a solution in any packaging", async () => {
    const { call } = await load(
      "total(head: ListNode | null): number",
      `#!/usr/bin/env cppsh
      #include <bits/stdc++.h>
      #include "../local/print.h"
      #define int long long
      static auto fast = [] { ios::sync_with_stdio(false); cout << "hello" << endl; return mt19937(1)(); }();
      struct ListNode { signed val; ListNode* next; ListNode(signed x) : val(x) {} int twice() { return 2 * val; } };
      struct Node { string name; };
      int halved(ListNode* node) { return node->twice() / 2; }
      int sum_of(ListNode* head) {
        int rows = head->val;
        int seen[rows][rows + 1][2];
        memset(seen, -1, sizeof(seen));
        if ([&] { return seen[0][rows][1]; }() != -1) return 0;
        auto visit = [&](this auto&& visit, ListNode* node) { if (!node) return 0LL; return halved(node) + visit(node->next); };
        return visit(head);
      }
      signed main() { print(sum_of(nullptr)); }`.replaceAll("\n", "\r\n"),
    );
    expect(await call([[1, 2, 3]])).toMatchObject({ json: "6" });
  });

  it.each([
    ["int f(int n) {\n  return m;\n}", /^does not compile: line 2: .*'m'/, undefined],
    ["#include <absent/library.hpp>\nint f(int n) { return n; }", /header that is not installed/, true],
    ["int g(int n) { return n; }\nint h(int n) { return n; }", /g, h fit equally well/, true],
  ])("says why it cannot load %j", async (source, fault, isUnjudged) => {
    const { loaded } = await load("f(n: number): number", source);
    expect([loaded.fault, loaded.isUnjudged]).toEqual([expect.stringMatching(fault), isUnjudged]);
  });
});
