import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { editText } from "../../../../api/editor.ts";
import { resume, task } from "../../../../api/sessions.ts";
import { cli } from "../../../support/cli.ts";
import { git, writeFiles } from "../../../support/folders.ts";
import { addsSumTest, NODE, navigator, planOf, shop, taskPair } from "./shop.ts";

const REQUEST = "Have the cart work out its total";
const SUMS = "[add] total sums the prices";
const plan = (...criteria: string[]) => ({
  text: `Here it is.\n\n### Step 1: Totals\n- Files: src/cart.js\n- Acceptance criteria:\n  - ${criteria.join("\n  - ")}\n\nThat is all.`,
});
const planned = (session) => session.eventsOf("planned").flatMap(({ plan }) => plan.steps[0].acceptanceCriteria);

it("asks the user through the Planner and the Navigator, and tells every later turn the answers", async () => {
  const root = shop(NODE, "node --test");
  const session = await taskPair(root, {
    Planner: [{ calls: [["handoff", { next: "blocked", reason: "With tax?" }]] }, { text: "Sum them." }, plan(SUMS)],
    Driver: [addsSumTest(NODE)],
    Navigator: [navigator([], "BLOCKED — Rounded?")],
  });
  const options = await session.sessionOptions();
  const run = (...args: string[]) => cli(args, { cwd: root, env: session.model.env });

  expect(await task(REQUEST, options)).toMatchObject({ question: "With tax?", criteria: [], requests: 1 });
  expect(git(root, "branch", "--format=%(refname:short)")).toBe("main");
  await expect(resume({ ...options, say: " " })).rejects.toThrow("The answer is empty");
  await expect(resume({ ...options, say: "x".repeat(4001) })).rejects.toThrow("4001 characters");
  expect((await run("status")).stdout).toMatch(/With tax\?\nTo answer: tdd-pair resume --say/);

  expect(await resume({ ...options, say: "No tax" })).toMatchObject({ question: "Rounded?" });
  expect(session.faults()).toEqual([expect.stringContaining("no criteria")]);
  expect(planned(session)).toEqual([SUMS]);
  for (const role of ["Planner", "Driver"]) expect(session.prompts(role).at(-1)).toContain("With tax?\nAnswer: No tax");

  expect((await run("resume", "--say", "To {{cents}}", "--json")).json).not.toHaveProperty("question");
  await resume({ ...options, say: "Be brief" });
  expect(session.prompts("Navigator").at(-1)).toMatch(/No tax.*Rounded\?\nAnswer: To {{cents}}.*Remark: Be brief/s);
  expect(session.model.requests.at(-1)?.system).toContain(REQUEST);
});

it("stops when the Planner fails or keeps dropping a written criterion", async () => {
  const root = shop(NODE, "node --test");
  const session = await taskPair(root, { Planner: [plan(SUMS), plan(SUMS)] }, { limits: { retries: 1 } });

  const summary = await task(`${planOf("count counts")}\n## Later\nSum them.`, await session.sessionOptions());

  expect(summary).toMatchObject({ status: "stopped", limit: "retries" });
  expect(session.faults()[0]).toContain("word for word:\n- count counts");
  expect(await session.resume()).toMatchObject({ status: "stopped", modelFault: "refused-key" });
  expect(session.counts).toEqual({ Planner: 3 });
});

it("keeps the user's edit through a cancel and a revision, and the approved plan through a failed start", async () => {
  const root = shop(NODE, "node --test");
  const rules = readFileSync(join(root, ".pi/tdd/rules.json"), "utf8");
  writeFiles(root, { ".pi/tdd/rules.json": rules.replace("node --test", "no-such-runner") });
  const session = await taskPair(root, { Planner: [plan("first"), plan("second")] });
  const choices = [{ edited: "MINE" }, "cancel", "cancel", { edited: plan(SUMS).text }, "accept"];
  const reviewPlan = vi.fn(async () => choices.shift());
  const options = { ...(await session.sessionOptions()), reviewPlan };

  expect((await task(REQUEST, options)).reason).toContain("did not accept");
  await resume(options);
  expect(reviewPlan.mock.lastCall[0]).toEqual({ text: "MINE", fault: expect.stringContaining("no criteria") });
  expect((await resume({ ...options, say: "Tidy it" })).reason).toContain("not found");
  expect(session.prompts("Planner")[1]).toMatch(/Remark: Tidy it.*MINE/s);

  writeFiles(root, { ".pi/tdd/rules.json": rules });
  await task(REQUEST, options);
  expect(planned(session)).toEqual([SUMS]);
  expect(session.counts.Planner).toBe(2);
  expect(session.prompts("Driver")[0]).toContain(SUMS.replace("[add] ", ""));
});

it("takes what the editor saved, also when it fails", async ({ onTestFinished }) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("VISUAL", `sh -c 'echo more >> "$0"; exit 1'`);
  expect(await editText("plan")).toEqual({ edited: "plan\nmore\n", fault: expect.stringContaining("failed") });
});
