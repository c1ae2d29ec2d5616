import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { addsSumTest, NODE, navigator, shop, sums, taskPair } from "../../../orchestrator/modes/task/shop.ts";
import { git, writeFiles } from "../../../support/folders.ts";
import { startPi } from "../../../support/pi.ts";

const PLAN = "### Step 1 — Totals\n\n- Acceptance Criteria — total sums the prices\n";

it("has the pair build an approved plan, with the enforcer on", async () => {
  const root = shop(NODE, "node --test");
  // pi's own agent has no role.
  const planner = [{ text: PLAN, calls: [["propose_completed_plan", {}]] }];
  const session = await taskPair(root, {
    undefined: planner,
    Driver: [addsSumTest(NODE)],
    Navigator: [navigator([sums(NODE)])],
  });
  const pi = startPi({ cwd: root, env: session.model.env, answer: () => ({ value: "Implement as a TDD pair" }) });

  await pi.say("/tdd:on");
  await pi.say("/prepare");
  await pi.say("Make total sum the prices.");
  const end = await pi.until(
    (event) => event.type === "entry_appended" && JSON.stringify(event).includes("red-green cycle"),
  );

  expect(JSON.stringify(end)).toContain("tests/cart.test.js > sums");
  expect(git(root, "diff", "--name-only", "main", "HEAD")).toBe("src/cart.js\ntests/cart.test.js");
});

it("keeps a plan through a failed start, shows the Planner's criteria, and takes an answer", async () => {
  const root = shop(NODE, "node --test");
  const rules = readFileSync(join(root, ".pi/tdd/rules.json"), "utf8");
  writeFiles(root, { ".pi/tdd/rules.json": "{" });
  const session = await taskPair(root, {
    undefined: [{ text: "### Step 1 — Sum the prices", calls: [["propose_completed_plan", {}]] }],
    Planner: [{ text: PLAN }],
    Driver: [{ calls: [["handoff", { next: "blocked", reason: "In cents?" }]] }, { status: 401 }],
  });
  const answers = ["Implement as a TDD pair", "Edit", PLAN.replace("sums", "adds up"), "Accept"];
  const pi = startPi({ cwd: root, env: session.model.env, answer: () => ({ value: answers.shift() }) });
  const shown = (text: string) =>
    pi.until((event) => event.type === "entry_appended" && JSON.stringify(event).includes(text));

  await pi.say("/prepare");
  await pi.say("Make total sum the prices.");
  await shown("type /prepare approve");
  writeFiles(root, { ".pi/tdd/rules.json": rules });
  await pi.say("/prepare approve");
  await shown("To answer: /tdd-pair resume --say");
  await pi.say('/tdd-pair resume --say "Yes, see --mode=x" --pr');

  expect(session.prompts("Driver")[1]).toMatch(/total adds up.*In cents\?\nAnswer: Yes, see --mode=x\n/s);
  expect(session.counts).toEqual({ undefined: 1, Planner: 1, Driver: 2 });
});
