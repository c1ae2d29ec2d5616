import { expect, it } from "vitest";
import { loadLanguage } from "../../../languages/registry.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";

const typescript = await loadLanguage("typescript");
const scaffold = typescript.scaffold(problem("flip(root: TreeNode | null): TreeNode | null", "")).test;

function finish(source: string, leftOut: string[], kept = "") {
  const { tests } = typescript.readTests("a.ts", source, "flip");
  const gone = tests.filter(({ title }) => leftOut.includes(title.value));
  return typescript.finishSuite({ source, leftOut: gone, scaffold, kept });
}

const DRAFT = `import { flip } from './sample';

const SIZE = 3;
/** Größe: 木. */
const grow = (depth) => (depth > SIZE ? null : { left: grow(depth + 1) });

describe('Sample', () => {
  // The simplest.
  it('one', () => {
    expect(flip(null)).toBe(null);
  }); // Kept.

  describe('deep', () => {
    beforeEach(() => {});
    // Goes with its test.
    it('two', () => {
      expect(flip(grow(0))).not.toBe(null);
    });
  });

  it('three', () => expect(flip(undefined)).toBe(null)); // Goes too.
});
`;

it("leaves out tests with their comments, their empty groups and the helpers that only they use", () => {
  expect(finish(DRAFT, ["two", "three"])).toBe(`import { flip } from './sample';

describe('Sample', () => {
  // The simplest.
  it('one', () => {
    expect(flip(null)).toBe(null);
  }); // Kept.
});
`);
});

it("changes nothing when every test stays, or when the draft does not parse", () => {
  expect(finish(DRAFT, [])).toBe(DRAFT);
  expect(finish(`${DRAFT}it('cut', (`, ["one"])).toBe(`${DRAFT}it('cut', (`);
});

it("gives the same tests for Windows line endings", () => {
  const windows = (text: string) => text.replaceAll("\n", "\r\n");
  expect(finish(windows(DRAFT), ["one", "three"])).toBe(windows(finish(DRAFT, ["one", "three"])));
});

it("keeps an unused helper that was there before", () => {
  expect(finish(DRAFT, ["two"], DRAFT)).toContain("const grow");
});

it("takes out the scaffold's helpers that no test uses, and brings one back when a test does", () => {
  const first = finish(typescript.addTest(scaffold, "it('a', () => expect(flip(toTree([]))).toBe(null))"), []);
  const second = finish(typescript.addTest(first, "it('b', () => expect(fromTree(flip(null))).toEqual([]))"), []);
  const declared = (source: string) => source.match(/(?<=^function )\w+/gm)?.sort();

  expect([declared(first), declared(second)]).toEqual([["toTree"], ["fromTree", "toTree"]]);
});

it("imports the node class that an added helper needs", () => {
  const draft = "import { flip } from './sample';\n\nit('a', () => expect(flip(toTree([1]))).toBe(null));\n";
  expect(finish(draft, [])).toMatch(/^import { flip, TreeNode } from '.\/sample';\n\n.*function toTree/s);
});
