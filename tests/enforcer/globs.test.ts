import { expect, it } from "vitest";
import { matcher } from "../../enforcer/globs.ts";

it.each([
  [["src/**/*.ts"], "src/.server/db.ts", true],
  [["./src/*.ts"], "src/a.ts", true],
  [["src/"], "src/deep/a.ts", true],
  [["src/"], "src2/a.ts", false],
  [["#notes.md"], "#notes.md", true],
  [["!./src/*.test.ts", "src/**"], "src/a.test.ts", false],
  [["src/**", "!src/*.test.ts"], "src/a.test.ts", false],
  [["src/**", "!src/*.test.ts"], "src/a.ts", true],
  [["!src/**"], "other.ts", false],
  [["**"], "../outside.ts", false],
  [[], "a.ts", false],
])("%j on %s is %s", (globs, path, expected) => {
  expect(matcher(globs)(path)).toBe(expected);
});
