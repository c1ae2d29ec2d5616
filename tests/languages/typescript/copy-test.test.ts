import { expect, it } from "vitest";
import { loadLanguage } from "../../../languages/registry.ts";

const typescript = await loadLanguage("typescript");
const HEAD = "import { describe, it, expect } from 'vitest';\nimport { flip } from './sample';\n";
const OLD = "  it('old', () => {\n    expect(flip(1)).toBe(1);\n  });\n";
const NEW = "  it('new', () => {\n    expect(flip(2)).toBe(2);\n  });\n";
const suite = (body, head = HEAD) => `${head}\ndescribe('Sample', () => {\n${body}});\n`;

function copy(into, draft) {
  const test = typescript.readTests("a.ts", draft, "flip").tests.find(({ title }) => title.value === "new");
  return typescript.copyTest(into, draft, test);
}

it.each(["\n", "\r\n"])("keeps comments, and the line ending %j", (ending) => {
  const ended = (text) => text.replaceAll("\n", ending);
  const own = `${OLD}  // idea: negatives\n`;
  expect(copy(ended(`${suite(own)}// });\n`), suite(OLD + NEW))).toBe(ended(`${suite(`${own}\n${NEW}`)}// });\n`));
});

it("brings the imports and helpers that the test needs, and no others", () => {
  const head = `${HEAD.replace("flip", "flip, Node")}import { range, sum } from 'lodash';\n`;
  const helpers = "\nconst SIZE = 2;\n\nconst make = () => new Node(range(SIZE));\n";
  const body = `  const two = make();\n\n${NEW.replace("flip(2)", "flip(two)")}`;
  expect(copy(suite(OLD), suite(OLD + body, `${head}${helpers}const unused = 1;\n`))).toBe(
    suite(`${OLD}\n${body}`, `import { range } from 'lodash';\n${HEAD.replace("flip", "flip, Node")}${helpers}`),
  );
});

it("keeps the test in the group that it was written in", () => {
  const group = `  describe('inner', () => {\n${NEW}  });\n`;
  expect(copy(suite(OLD), suite(group + OLD))).toBe(suite(`${OLD}\n${group}`));
});

it("makes a whole file of an empty one", () => {
  expect(copy("", suite(NEW))).toBe(suite(NEW).replace("\n\n", "\n"));
});

it("adds to a file with a syntax error", () => {
  expect(copy(suite(`${OLD}  const = ;\n`), suite(NEW))).toBe(suite(`${OLD}  const = ;\n\n${NEW}`));
});
