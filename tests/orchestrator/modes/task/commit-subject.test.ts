import { expect, it } from "vitest";
import { commitSubject, subjectLike } from "../../../../orchestrator/modes/task/commit-subject.ts";
import { git, repository, writeFiles } from "../../../support/folders.ts";

const CHANGE = {
  kind: "add" as const,
  text: "total sums the prices.",
  confirming: false,
  paths: ["src/cart/total.ts"],
};
const CONVENTIONAL = ["fix: round down", "feat(tax): add a fifth", "docs: say why"];
const SCOPED = ["fix(tax): round down", "feat(cart): count", "docs(tax): say why"];
const GO = ["net/cart: round down", "all: tidy up", "tax, fees: say why"];
const PLAIN = ["Round down", "Add a fifth", "readme: say why"];

const subject = (subjects: string[], change = {}) =>
  subjectLike({ subjects, hasCommitlint: false, project: "shop" }, { ...CHANGE, ...change });

it.each([
  [["Round down", "Add a fifth"], {}, "feat: total sums the prices."],
  [[], { confirming: true, text: "none" }, "test: none"],
  [CONVENTIONAL, { text: "Total sums" }, "feat: total sums"],
  [CONVENTIONAL, { kind: "refactor", text: "CartTotal is Total" }, "refactor: CartTotal is Total"],
  [CONVENTIONAL, { kind: "chore", text: "bump" }, "chore: bump"],
  [SCOPED, {}, "feat(cart): total sums the prices"],
  [SCOPED, { paths: ["packages/fees/src/a.ts"] }, "feat(fees): total sums the prices"],
  [GO, { paths: ["net/cart/a.go", "net/cart/a_test.go", "go.mod"] }, "net/cart: total sums the prices"],
  [GO, { paths: ["net/till/a.go"] }, "net/till: total sums the prices"],
  [GO, { paths: ["a.go"] }, "all: total sums the prices"],
  [PLAIN, {}, "Total sums the prices"],
  [PLAIN, { text: "total() sums" }, "total() sums"],
  [["round down.", "add a fifth.", "say why"], { text: "Total\nsums" }, "total sums."],
])("follows %j for %j", (subjects, change, expected) => {
  expect(subject(subjects, change)).toBe(expected);
});

it.each([[[]], [SCOPED], [PLAIN]])("stays within 72 characters after %j", (subjects) => {
  expect(subject(subjects, { text: "x".repeat(200) })).toHaveLength(72);
});

it("reads people's commits only, and commitlint's settings", async () => {
  const root = repository();
  const commit = (...args: string[]) => git(root, "commit", "-q", "--allow-empty", ...args);
  for (const message of PLAIN) commit("-m", message);
  for (const message of [...CONVENTIONAL, ...SCOPED]) {
    commit("-m", message, "--author", "dependabot[bot] <bot@example.com>");
    commit("-m", message, "-m", "Step 1\nCriterion: ours");
    commit("-m", "fixup! round down");
  }
  expect(await commitSubject(root, CHANGE)).toBe("Total sums the prices");
  writeFiles(root, { "commitlint.config.js": "" });
  expect(await commitSubject(root, CHANGE)).toBe("feat: total sums the prices");
});
