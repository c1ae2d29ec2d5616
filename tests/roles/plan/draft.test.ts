import { expect, test } from "vitest";
import { planFromRequest, titleOfPlan } from "../../../orchestrator/modes/task/request.ts";
import { criteriaLost, readDraft, whyIncomplete, writtenCriteria } from "../../../roles/plan/draft.ts";
import { parsePlan } from "../../../roles/plan/plan.ts";

const STEP = "### Step 1: Names\n- Acceptance criteria:\n  - trims\n";

test.each([
  [
    "unindented bullets",
    "### Step 1\n- **Acceptance criteria**:\n- trims\n- Case: folds\n- Dependencies: None",
    ["Case: folds"],
  ],
  ["mixed indents", `${STEP}- folds`, ["folds"]],
  ["bullets after an inline one", "### Step 1\n- Done when: trims\n- folds", ["folds"]],
  ["a criterion that starts with None", `${STEP}  - None-valued names are skipped`, ["None-valued names are skipped"]],
  ["criteria before the steps", `## Acceptance criteria\n- folds\n\n${STEP}`, ["folds"]],
  ["criteria after the steps", `${STEP}\n## Acceptance criteria\n- folds`, ["folds"]],
  ["criteria in a section that is no step", `${STEP}### Task 2\nDone when:\n1. folds`, ["folds"]],
  ["background", `# Names\nWhy.\n## Design\n### Parts\n- a\n## Implementation Steps\n${STEP}## Risks\n- b`, []],
  ["no steps", "# Names\n\nThey are untidy.\n\n## Acceptance criteria\n\n- trims\n- folds", ["folds"]],
])("a plan with %s is built as written", (_name, text, more) => {
  const plan = parsePlan(text);
  expect([writtenCriteria(plan), whyIncomplete(plan)]).toEqual([["trims", ...more], undefined]);
});

test.each([
  ["Trim names and fold their case", "has no criteria"],
  ["1. trim\n2. fold", "has no criteria"],
  [`${STEP}### Step 2: Fold\n- Acceptance criteria: None`, "Step 2 has no criteria"],
  [`${STEP}## Afterwards\nFold the case.`, '"## Afterwards"'],
  [`${STEP}### Task 2: Fold the case`, '"### Task 2: Fold the case"'],
  [`${STEP}\nThen fold the case.`, '"Then fold the case."'],
  [`${STEP}- Also: fold`, '"- Also: fold"'],
  [`${STEP}#### Edge cases\n- empty`, '"#### Edge cases"'],
  [`# Names\n- fold\n\n${STEP}`, '"- fold"'],
  ["1. trim\n2. fold\n\nDone when: the tests pass", '"1. trim"'],
  [`\`\`\`markdown\n${STEP}\`\`\`\nThen fold.`, '"Then fold."'],
])("%j needs the Planner", (text, reason) => {
  expect(whyIncomplete(parsePlan(text))).toContain(reason);
});

test.each([
  [`# Plan: Tidy names\n## Overview\n${STEP}`, "Tidy names"],
  [`<!-- draft -->\n## Tidy names\n${STEP}`, "Tidy names"],
  [`# Plan limits\n${STEP}`, "Plan limits"],
  [`## Overview\nWhy.\n${STEP}`, "Names"],
  [`# Context\nWhy.\n${STEP}`, "Names"],
  [`## Where we are\nHere.\n## Steps\n${STEP}`, "Names"],
  [`# Implementation Plan\n${STEP}`, "Names"],
  ["## Context\nTidy the\nnames", "Tidy the names"],
])("the title of %j is %j", (text, title) => {
  expect(titleOfPlan(planFromRequest(text))).toBe(title);
});

test("a draft that cannot be built keeps its text, and says why", () => {
  const text = `${STEP}- Dependencies: Step 4`;
  expect(readDraft(text)).toEqual({ text, fault: expect.stringContaining("step-4") });
  expect(readDraft("").fault).toContain("empty");
});

test("a written criterion may gain a kind, and may not lose its own", () => {
  const planOf = (...criteria: string[]) => parsePlan(`Acceptance criteria:\n- ${criteria.join("\n- ")}`);
  const given = planOf("`trim` trims.", "[remove] pad goes", "folds");
  expect(criteriaLost(given, planOf("[change] trim trims", "[add] pad goes"))).toEqual(["[remove] pad goes", "folds"]);
});
