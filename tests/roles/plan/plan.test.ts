import * as fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../../enforcer/errors.ts";
import { inDependencyOrder, MAX_PLAN_CHARACTERS, parsePlan, planSchema } from "../../../roles/plan/plan.ts";

const words = fc
  .array(fc.constantFrom("trim", "names", "a, b", "`x()`", "naïve", "step", "re-run"), { minLength: 1, maxLength: 4 })
  .map((list) => `Do ${list.join(" ")}`);
const step = fc.record({
  title: words,
  what: words,
  files: fc.subarray(["src/a-b.ts", "pkg/__init__.py", "app/(shop)/page.tsx"], { minLength: 1 }),
  acceptanceCriteria: fc.array(words, { minLength: 1, maxLength: 3 }),
});
const style = fc.record({
  heading: fc.constantFrom(
    "### Step N — T",
    "## step N: T",
    "# STEP N - T",
    "#### **Step N – T**",
    "**Step N. T**",
    "Step N: T",
    "### 🔧 Step N) T",
  ),
  label: fc.constantFrom("L —", "L -", "L:", "**L:**", "**L**:", "**L** –", "__L__:", "*L*:"),
  bullet: fc.constantFrom("- ", "* ", "  - ", "", "1. "),
  nested: fc.constantFrom("    - ", "\t\t\t* ", "    1. ", "    - [ ] "),
  quote: fc.constantFrom("", "`"),
  newline: fc.constantFrom("\n", "\r\n", "\n\n", "  \n"),
  wrap: fc.constantFrom(["", ""], ["\ufeff", ""], ["\x1b[1m", "\x1b[0m\0"], ["Here:\n```markdown\n", "\n```"]),
});

test("every way of writing a plan gives the same steps", async () => {
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 4 }), style, (steps, way) => {
    const field = (name, text) => `${way.bullet}${way.label.replace("L", name)} ${text}`;
    const lines = steps.flatMap((one, index) => [
      way.heading.replace(/N(.*)T/, `${index + 1}$1${one.title}`),
      field("What", one.what),
      field("Files", one.files.map((path) => way.quote + path + way.quote).join(", ")),
      field("Acceptance Criteria", ""),
      ...one.acceptanceCriteria.map((criterion) => way.nested + criterion),
      field("Dependencies", index ? `Step ${index}` : "None"),
    ]);
    expect(parsePlan(way.wrap.join(lines.join(way.newline))).steps).toEqual(
      steps.map((one, index) => ({
        ...one,
        id: `step-${index + 1}`,
        number: index + 1,
        dependencies: index ? [`step-${index}`] : [],
      })),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("any text gives a valid plan with distinct ids", async () => {
  const line = fc.oneof(
    fc.string(),
    fc.constantFrom("### Step 1", "## Step 01: x", "# Step 2a", "```", "- Dependencies: 1-3", "## Steps", "### 1."),
  );
  const property = fc.property(fc.array(line), (lines) => {
    const { steps } = planSchema.parse(parsePlan(["Plan", ...lines].join("\n")));
    expect(new Set(steps.map(({ id }) => id)).size).toBe(steps.length);
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test("code in fences and later sections are not steps or fields", () => {
  const code = "```md\n### Step 7 — No\n- Files: no.ts\n```";
  const { steps } = parsePlan(`### Step 1 — A\n- Details: like\n  this\n${code}\n## Risks\n- Files: other.ts`);
  expect(steps).toMatchObject([{ details: `like this\n${code}`, files: [] }]);
});

test("a plan without steps is one step that keeps all of it", () => {
  expect(parsePlan("Just trim it.").steps).toMatchObject([{ id: "step-1", details: "Just trim it." }]);
});

test("duplicates are renumbered, and dependencies follow", () => {
  const { steps } = parsePlan(
    "## Step 1: A\n## Step 1: B\n## Step 2: C\nDepends on: Step 1\n## Step 3: D\nDependencies: Step 2",
  );
  expect(steps.map(({ id, dependencies }) => `${id}<${dependencies}`)).toEqual([
    "step-1<",
    "step-2<",
    "step-3<step-2",
    "step-4<step-3",
  ]);
});

test.each([
  ["Steps 1–3", [1, 2, 3]],
  ["step-1, step-3", [1, 3]],
  ["1 and 2", [1, 2]],
  ["Step 2 (needs Node 22)", [2]],
  ["None (step 1 is unrelated)", []],
  ["All previous steps", [1, 2, 3]],
  ["zod", []],
])("Dependencies: %s", (text, numbers) => {
  const { steps } = parsePlan(`# Step 1\n# Step 2\n# Step 3\n# Step 4\n- Dependencies: ${text}`);
  expect(steps[3]?.dependencies).toEqual(numbers.map((number) => `step-${number}`));
});

test("steps come after what they need; a plan that cannot be followed is refused", () => {
  const order = (text) => inDependencyOrder(parsePlan(text)).map(({ number }) => number);
  expect(order("# Step 1\nDeps: 3\n# Step 2\n# Step 3")).toEqual([3, 1, 2]);
  expect(() => order("# Step 1\nDeps: 2\n# Step 2\nDeps: 1")).toThrow("step-1 needs step-2 needs step-1");
  expect(() => order("# Step 1\nDeps: 5")).toThrow("step-5, which is not in the plan");
  for (const text of [" \n", "x".repeat(MAX_PLAN_CHARACTERS + 1)]) expect(() => parsePlan(text)).toThrow(UserError);
});
