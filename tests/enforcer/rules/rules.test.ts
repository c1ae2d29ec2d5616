import { join } from "node:path";
import { expect, test } from "vitest";
import { findRoots, RULES_FILE } from "../../../enforcer/rules/location.ts";
import { proposeRules, saveRules } from "../../../enforcer/rules/propose.ts";
import { loadRules, phaseLock } from "../../../enforcer/rules/rules.ts";
import { folder } from "../../support/folders.ts";

const RULES = { blockedInRed: ["src/**", "!**/*.test.ts"], blockedInGreen: ["**/*.test.ts"], testCommands: "npm test" };
const load = (rules) => loadRules(folder({ [RULES_FILE]: typeof rules === "string" ? rules : JSON.stringify(rules) }));
const locked = (rules, paths) => ["red", "green", "refactor"].map((phase) => paths.filter(phaseLock(rules, phase)));

test("both dialects lock by phase, and a file in both allowed lists is free", () => {
  const paths = ["src/a.ts", "src/a.test.ts", "b.test.ts", "README.md"];
  expect(locked(load(RULES), paths)).toEqual([["src/a.ts"], ["src/a.test.ts", "b.test.ts"], []]);
  const allowed = { allowedRedPhaseFiles: ["**/*.test.ts"], allowedGreenPhaseFiles: ["src/**"], testCommands: ["x"] };
  expect(locked(load(allowed), paths)).toEqual([["src/a.ts"], ["b.test.ts"], []]);
});

test("a byte order mark, comments, CRLF and a last comma change nothing", () => {
  expect(load(`\uFEFF// mine\r\n${JSON.stringify(RULES).replace(/}$/, ",}")}`)).toEqual(load(RULES));
  expect(load(RULES)).toMatchObject({ testCommands: ["npm test"], timeoutSeconds: 600 });
});

test.each([
  ["", /cannot be read/],
  ["null", /top level/],
  [{ ...RULES, testCommands: [] }, /testCommands/],
  [{ ...RULES, timeoutSeconds: 0 }, /timeoutSeconds/],
  [{ ...RULES, blockedInRed: ["!a"] }, /without !/],
  [{ ...RULES, blockedInRed: ["/src/**"] }, /start at the project/],
  [{ ...RULES, blockedInRed: ["src\\**"] }, /forward slashes/],
  [{ ...RULES, allowedRedPhaseFiles: ["a"] }, /keep one kind/],
])("%j is refused with its cause", (rules, cause) => {
  expect(() => load(rules)).toThrow(cause);
});

test.each([
  [{ "package.json": '{"scripts":{"test":"jest"}}', "yarn.lock": "" }, "yarn test", "lib/a.js", "lib/a.spec.js"],
  [{ "package.json": '{"devDependencies":{"vitest":"5"}}' }, "npx vitest run", "a.tsx", "tests/help.ts"],
  [{ "go.mod": "" }, "go test ./...", "a.go", "p/a_test.go"],
  [{ "pyproject.toml": "" }, "python3 -m pytest", "p/a.py", "p/test_a.py"],
])("rules are proposed for %j from a subfolder, and found from it", (files, command, source, tests) => {
  const root = folder({ ...files, "sub/x": "" });
  saveRules(proposeRules(join(root, "sub")));
  expect(findRoots(join(root, "sub"))).toEqual([root]);
  expect(loadRules(root).testCommands).toEqual([command]);
  expect(locked(loadRules(root), [source, tests, "vite.config.ts"])).toEqual([[source], [tests], []]);
});

test("no runner is guessed", () => {
  expect(() => proposeRules(folder({ ".git/HEAD": "", "package.json": "{}" }))).toThrow(/no test runner/);
});
