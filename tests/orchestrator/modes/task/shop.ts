// A small shop in two languages, and a scripted pair to build on it.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { task } from "../../../../api/sessions.ts";
import { proposeRules, saveRules } from "../../../../enforcer/rules/propose.ts";
import { folder, git, PACKAGE_ROOT, writeFiles } from "../../../support/folders.ts";
import { pair } from "../../../support/pair.ts";
import type { Reply } from "../../../support/scripted-model.ts";

type Call = NonNullable<Reply["calls"]>[number];

export const write = (path: string, content: string): Call => ["write", { path, content }];
export const edit = (path: string, oldText: string, newText: string): Call => [
  "edit",
  { path, edits: [{ oldText, newText }] },
];
export const bash = (command: string, timeout?: number): Call => ["bash", { command, timeout }];

export function driver(name: string, calls: Call[], next = "make it pass", research = "none"): Reply {
  const fields = `- **Phase**: RED\n- **New test**: ${name}\n- **What behavior is specified**: the criterion`;
  return { calls, text: `## HANDOFF\n\n${fields}\n- **Next step**: ${next}\n- **Research needed**: ${research}` };
}

export function navigator(calls: Call[], next = "ready for next test"): Reply {
  const fields = "- **Phase**: GREEN\n- **What was implemented**: the criterion\n- **Approach**: arithmetic";
  return { calls, text: `## HANDOFF\n\n${fields}\n- **Next step**: ${next}\n- **Research needed**: none` };
}

/** Its first step as written needs its second. */
export const PLAN = `# Plan: Prices

### Step 1: Tax
- **Acceptance criteria**:
  - tax adds a fifth
  - no tax on nothing
- **Dependencies**: Step 2

### Step 2: Totals
- **Acceptance criteria**:
  - total sums the prices
- **Dependencies**: None
`;

/** A plan of one criterion, for which no Planner is called. */
export const planOf = (...criteria: string[]) =>
  `# ${criteria[0]}\n\nAcceptance criteria:\n- ${criteria.join("\n- ")}\n`;

const jsTest = (name: string, call: string, value: number) =>
  `\nit("${name}", () => {\n  expect(${call}).toBe(${value});\n});\n`;
const jsHead = (names: string, module: string) =>
  `import { expect, it } from "vitest";\nimport { ${names} } from "../src/${module}.js";\n`;

export const VITEST = {
  name: "vitest",
  probe: undefined,
  files: {
    "package.json": JSON.stringify({ type: "module", scripts: { test: "vitest run" } }),
    "tests/legacy.test.js": `import { expect, it } from "vitest";\n${jsTest("legacy", "1", 2)}`,
  },
  older: "tests/legacy.test.js > legacy",
  paths: { cart: "src/cart.js", tax: "src/tax.js", cartTests: "tests/cart.test.js", taxTests: "tests/tax.test.js" },
  cart: "// Cart\n\nexport const count = (prices) => prices.length;\n\nexport const total = (prices) => 0;\n",
  sum: ["(prices) => 0", "(prices) => prices.reduce((a, b) => a + b, 0)"],
  tax: "export const taxed = (price) => price + price / 5;\n",
  comment: "// ",
  cartHead: jsHead("count, total", "cart"),
  taxHead: jsHead("taxed", "tax"),
  test: jsTest,
  nameOf: (name: string) => name,
};

const pyTest = (name: string, call: string, value: number) =>
  `\n\ndef test_${name}():\n    assert ${call} == ${value}\n`;

export const PYTEST = {
  name: "pytest",
  probe: "python3 -m pytest --version",
  files: { "pytest.ini": "[pytest]\n", "shop/__init__.py": "", "tests/test_legacy.py": pyTest("legacy", "1", 2) },
  older: "tests/test_legacy.py > test_legacy",
  paths: { cart: "shop/cart.py", tax: "shop/tax.py", cartTests: "tests/test_cart.py", taxTests: "tests/test_tax.py" },
  cart: "# Cart\n\ndef count(prices):\n    return len(prices)\n\ndef total(prices):\n    return 0\n",
  sum: ["return 0", "return sum(prices)"],
  tax: "def taxed(price):\n    return price + price / 5\n",
  comment: "# ",
  cartHead: "from shop.cart import count, total\n",
  taxHead: "from shop.tax import taxed\n",
  test: pyTest,
  nameOf: (name: string) => `test_${name}`,
};

/** The same shop on Node's own runner, which starts fastest. */
export const NODE = {
  ...VITEST,
  files: { "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }) },
  cartHead:
    'import { equal } from "node:assert";\nimport { it } from "node:test";\nimport { count, total } from "../src/cart.js";\n',
  test: (name: string, call: string, value: number) => `\nit("${name}", () => {\n  equal(${call}, ${value});\n});\n`,
};

type Language = typeof PYTEST | typeof VITEST | typeof NODE;

export const oldTests = (language: Language) => language.cartHead + language.test("counts", "count([1])", 1);

export function shop(language: Language, command?: string) {
  const root = folder({
    ...language.files,
    ".gitignore": "node_modules\n__pycache__\n*.log\n",
    "README.md": "# Shop\n",
    [language.paths.cart]: language.cart,
    [language.paths.cartTests]: oldTests(language),
  });
  if (language === VITEST) symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"));
  const proposal = proposeRules(root);
  saveRules({ root, rules: { ...proposal.rules, testCommands: command ?? proposal.rules.testCommands } });
  git(root, "init", "-q", "-b", "main");
  git(root, "add", "-A");
  git(root, "commit", "-q", "-m", "start");
  return root;
}

/** An unstaged line in a file that the pair will edit, a staged change and a file that git has never seen. */
export function leaveWork(root: string, language: Language) {
  writeFiles(root, {
    [language.paths.cart]: language.cart.replace("Cart", "Cart, MINE"),
    "README.md": "# Shop, MINE\n",
    "notes.txt": "MINE\n",
  });
  git(root, "add", "README.md");
}

export const addsSumTest = (language: Language, ...more: Call[]) =>
  driver("sums", [
    ...more,
    write(language.paths.cartTests, oldTests(language) + language.test("sums", "total([1, 2])", 3)),
  ]);

export const sums = ({ paths, sum: [from = "", to = ""] }: Language) => edit(paths.cart, from, to);

const LAST_WORDS: Record<string, Reply> = { Driver: driver("none", [], "DONE"), Reviewer: { text: "No findings." } };

type Move = Reply | (() => Reply);

/** A scripted pair that plays each role's moves in order. A role with neither moves nor last words fails as a refused key does. */
export async function taskPair(root: string, moves: Record<string, Move[]>, settings?: object) {
  const session = await pair(
    ({ role, nth }) => {
      const move = moves[role as string]?.[nth - 1] ?? LAST_WORDS[role as string] ?? { status: 401 };
      return typeof move === "function" ? move() : move;
    },
    { root, settings },
  );
  return {
    ...session,
    build: async (criterion: string | string[], signal?: AbortSignal) =>
      task(planOf(...[criterion].flat()), await session.sessionOptions(signal)),
    toolResults: () => session.model.requests.flatMap(({ toolResults }) => toolResults),
  };
}
