import { expect, it } from "vitest";
import { lockedPaths } from "../../../enforcer/confinement/locked-paths.ts";
import { treeOf } from "../../../enforcer/snapshots/tree.ts";

const tree = (paths, unseen = []) => ({
  ...treeOf(paths.map((path) => [path, { kind: "file", mode: 0o644, id: "" }])),
  unseen: new Set(unseen),
});
const FILES = ["src/a.ts", "tests/a.test.ts", "tests/unit/b.test.ts"];

it("locks a folder whole, unless the command may need to write in it", () => {
  const inTests = (path) => path.startsWith("tests/");
  expect(lockedPaths(tree(FILES), inTests, true)).toEqual(["tests"]);
  expect(lockedPaths(tree(FILES, ["tests/__pycache__"]), inTests, true)).toEqual(["tests/a.test.ts", "tests/unit"]);
  expect(lockedPaths(tree(FILES), (path) => !path.endsWith(".test.ts"), true)).toEqual(["src/a.ts"]);
  expect(lockedPaths(tree(FILES), inTests, false)).toEqual(FILES.slice(1));
});

it("takes folders all the same when there are too many files", () => {
  const many = Array.from({ length: 500 }, (_, index) => `src/${index}.ts`);
  expect(lockedPaths(tree([...FILES, ...many]), (path) => !path.endsWith(".test.ts"), true)).toEqual(["src"]);
});
