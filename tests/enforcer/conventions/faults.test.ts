import { expect, it } from "vitest";
import { faultsOfFailure, fileFinder, newFaults, readFaults } from "../../../enforcer/conventions/faults.ts";

const read = (output: string, folder = ".") =>
  readFaults(output, fileFinder(["src/a.x", "src/b.x", "my app/c.x"], folder));

it.each([
  ["tsc", "src/a.x(3,5): error TS2322: wrong\n  because\n\nFound 1 error.", ["src/a.x"]],
  [
    "eslint",
    "\nsrc/a.x\n  1:1  error  bad  a\n  2:1  warning  odd  b\n\nsrc/b.x\n  1:1  error  bad  a",
    ["src/a.x", "src/a.x?", "src/b.x"],
  ],
  ["xo", "  src/a.x:2:1\n  ⚠  1:1  odd  b\n  ✖  2:1  bad  a\n\n  1 error", ["src/a.x?", "src/a.x"]],
  [
    "biome",
    "src/a.x:1:1 lint/a ━━━\n\n  ! odd\n\n  > 1 │ src/b.x:1\nsrc/b.x format ━━━\n\n  × bad",
    ["src/a.x?", "src/b.x"],
  ],
  ["ruff", "F401 unused\n --> src/a.x:1:8\n  |\n1 | import src/b.x", ["src/a.x"]],
  ["mypy", "my app/c.x:3: error: bad\nsrc/a.x:3: note: see this", ["my app/c.x"]],
  ["pyright", "src/a.x\n  src/a.x:3:1 - error: bad\n  src/a.x:4:1 - warning: odd", ["src/a.x", "src/a.x?"]],
  ["go vet", "# shop\nvet: ./src/a.x:3:1: bad", ["src/a.x"]],
  ["prettier", "Checking formatting...\n[warn] src/a.x\n[warn] Code style issues found.", ["src/a.x"]],
  ["Maven", "[ERROR] src/a.x:[3,5] bad", ["src/a.x"]],
])("reads the files and the warnings in the form of %s", (_tool, output, expected) => {
  expect(read(output).map(({ file, isWarning }) => `${file}${isWarning ? "?" : ""}`)).toEqual(expected);
});

it("finds a file from the checker's folder", () => {
  expect(read("a.x:1:1: bad", "src")).toMatchObject([{ file: "src/a.x" }]);
});

it.each([
  ["moved", "src/a.x:9:2: again as on line 8", []],
  ["another message", "src/a.x:2:1: unused", ["src/a.x:2:1: unused"]],
  ["another file", "src/b.x:2:1: again as on line 1", ["src/b.x:2:1: again as on line 1"]],
  [
    "once more",
    "src/a.x:2:1: again as on line 1\nsrc/a.x:5:1: again as on line 1",
    [expect.any(String), expect.any(String)],
  ],
])("tells new faults from an old one: %s", (_name, output, expected) => {
  expect(newFaults(read("src/a.x:2:1: again as on line 1"), read(output)).map(({ text }) => text)).toEqual(expected);
});

it("knows an old fault whose type has gained a member", () => {
  expect(newFaults(read("src/a.x(2,1): no c in { a }"), read("src/a.x(2,1): no c in { a; b }"))).toEqual([]);
});

it("lets a renamed file keep its faults", () => {
  expect(newFaults(read("src/a.x:2:1: bad"), read("src/b.x:2:1: bad"), ["src/a.x", "src/b.x"])).toEqual([]);
});

it("counts a failure that shows no error, unless it failed so before", () => {
  const failure = (output: string) => faultsOfFailure(read(output), output);
  const warning = "src/a.x:1:1: warning: odd";
  expect(newFaults(read(warning), failure(`${warning}\ntoo many`))).toMatchObject([{ text: "too many" }]);
  expect(newFaults([], failure(""))).toHaveLength(1);
  expect(newFaults(failure("no licence, in 3ms"), failure("no licence, in 41ms"))).toEqual([]);
  expect(newFaults(failure("no licence"), failure("no licence\nno name"))).toMatchObject([{ text: "no name" }]);
});
