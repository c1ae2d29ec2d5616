import { expect, it } from "vitest";
import { addsSumTest, NODE, navigator, shop, sums, taskPair } from "../../../orchestrator/modes/task/shop.ts";
import { git } from "../../../support/folders.ts";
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
