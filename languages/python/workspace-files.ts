import { readdirSync, readFileSync } from "node:fs";
import { PROGRAMS } from "./toolchain.ts";

/** The set-up lies in these, so that it does not reach the user's other tests. */
const PROBLEM_FOLDERS = ["leetcode", "reviews"];
const PYTEST_INI = `# With this file, pytest finds conftest.py from inside a problem's folder too.
[pytest]
addopts = -p no:cacheprovider
`;

function read(path: string): string {
  return readFileSync(PROGRAMS + path, "utf8");
}

/** Statements that import all that leetcode_support offers. */
export function supportImports(): string {
  return read("leetcode_support/__init__.py").replace(/^from \.\w+/gm, "from leetcode_support");
}

export function workspaceFiles(): Record<string, string> {
  const modules = readdirSync(`${PROGRAMS}leetcode_support`).filter((name) => name.endsWith(".py"));
  return Object.fromEntries([
    ...modules.sort().map((name) => [`support/python/leetcode_support/${name}`, read(`leetcode_support/${name}`)]),
    ...PROBLEM_FOLDERS.flatMap((folder) => [
      [`${folder}/conftest.py`, read("by_hand.py")],
      [`${folder}/pytest.ini`, PYTEST_INI],
    ]),
  ]);
}
