import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, PACKAGE_ROOT, readText, repository, writeFiles } from "../../../support/folders.ts";
import { PI } from "../../../support/pi.ts";
import { PLAN, PROPOSAL, RECAP, scene } from "./support.ts";

const READ_ONLY = ["bash", "find", "grep", "ls", "propose_completed_plan", "questionnaire", "read"];
const SPOILING_TEST = `const fs = require("node:fs"); fs.writeFileSync("a.txt", "spoilt"); fs.writeFileSync("new.txt", "x");`;

test("preparing refuses writes, and undoes recoverably what a test run changes", async () => {
  const { cwd, start } = await scene(repository({ "a.txt": "old", "a.test.cjs": SPOILING_TEST }));
  const pi = start();
  await pi.say("/prepare");
  expect(await pi.tools()).toEqual(READ_ONLY);
  expect((await pi.call("write", { path: "a.txt", content: "x" })).isError).toBe(true);
  expect((await pi.call("bash", { command: "sed -i s/o/x/ a.txt" })).text).toContain("read-only. sed: -i");
  writeFiles(cwd, { "a.txt": "the user's" });
  const run = await pi.call("bash", { command: "node --test" });
  expect(run.text).toMatch(/pass 1[\s\S]*undid .*a\.txt, new\.txt/);
  expect([readText(cwd, "a.txt"), readText(cwd, "new.txt")]).toEqual(["the user's", undefined]);
  await pi.say("/tdd:recover");
  await pi.say(`/tdd:recover ${pi.notice().split("\n")[1].split(" ")[0]}`);
  expect(readText(cwd, "a.txt")).toBe("spoilt");
});

test("without a snapshot commands still read, and a tool that another extension turns on is blocked", async () => {
  const { cwd, model, start } = await scene();
  model.env.HOME = cwd;
  const other = folder({
    "other.ts": `export default (pi) => {
      pi.registerTool({ name: "deploy", label: "d", description: "d", parameters: { type: "object" }, execute: async () => ({ content: [] }) });
      pi.on("before_agent_start", () => pi.setActiveTools([...pi.getActiveTools(), "deploy"]));
    }`,
  });
  const pi = start(["--no-session", "-e", join(other, "other.ts"), "--prepare"]);
  expect((await pi.call("bash", { command: "sort a.txt" })).text).toContain("a\nb");
  expect(pi.notice()).toContain("no snapshot here");
  expect((await pi.call("bash", { command: "npm test" })).text).toContain("no snapshot");
  expect((await pi.call("deploy")).text).toContain("deploy is not known to only read");
});

test("the questionnaire works through dialogs", async () => {
  const { answers, start } = await scene();
  const pi = start(["--no-session", "--prepare"]);
  const options = [
    { value: "pg", label: "Postgres" },
    { value: "lite", label: "SQLite", description: "One file" },
  ];
  const questions = [
    { id: "db", prompt: "Which?", options, allowOther: false },
    { id: "name", prompt: "Name?", options },
  ];
  answers.push("2. SQLite — One file", "Type my own answer", " users ");
  const { text, details } = await pi.call("questionnaire", { questions });
  expect(text).toContain("value: lite");
  expect(details).toMatchObject({ cancelled: false, questions: [{ label: "Q1" }, { label: "Q2" }] });
  expect(details.answers).toEqual([
    { id: "db", value: "lite", label: "SQLite", wasCustom: false, index: 2 },
    { id: "name", value: "users", label: "users", wasCustom: true },
  ]);
  answers.push("never offered");
  expect((await pi.call("questionnaire", { questions })).details.cancelled).toBe(true);
});

test("refining, dismissing, cancelling and implementing", async () => {
  const { cwd, answers, context, start } = await scene();
  const pi = start();
  const usual = await pi.tools();
  expect(usual).toContain("next_tdd_phase");
  await pi.say("/prepare");
  expect((await pi.call("propose_completed_plan")).text).toContain("No plan was written");
  answers.push("Keep Refining");
  await pi.play(PROPOSAL);
  await pi.play(PROPOSAL);
  expect([pi.status(), await pi.tools()]).toEqual(["prepare", READ_ONLY]);
  expect(context().match(/Prepare mode is on/g)).toHaveLength(1);
  answers.push("Cancel");
  await pi.play(PROPOSAL);
  expect([pi.status(), await pi.tools()]).toEqual([undefined, usual]);

  await pi.say("/prepare");
  answers.push("Implement");
  await pi.play({ text: PLAN, calls: [["ls", {}]] }, { ...PROPOSAL, text: "That is all." });
  expect(pi.status()).toBe("prepare 0/2");
  expect(context()).toContain(`The user approved this plan.\n\n${PLAN}`);
  expect(context()).not.toContain("Prepare mode is on");
  expect(await pi.tools()).toEqual([...usual, "plan_todo", "questionnaire"].toSorted());
  await pi.call("bash", { command: "echo x > made.txt" });
  expect(readText(cwd, "made.txt")).toBe("x\n");
  const complete = (stepId) => pi.call("plan_todo", { action: "complete", stepId });
  expect(await complete("step-2")).toMatchObject({ isError: true, text: expect.stringContaining("depends on step-1") });
  expect((await complete("step-9")).isError).toBe(true);
  expect((await complete("step-1")).details.steps).toMatchObject([{ completed: true }, { completed: false }]);
  expect(pi.events.findLast(({ widgetKey }) => widgetKey === "prepare-todos").widgetLines).toEqual([
    "Step 2: Reject empty names",
  ]);
  await complete("step-2");
  expect([pi.status(), await pi.tools()]).toEqual([undefined, usual]);
});

test("a clean workspace holds the recap and the whole plan; a failed recap loses nothing", async () => {
  const { answers, replies, context, lastRequest, start } = await scene();
  const pi = start(["--no-session", "--prepare"]);
  await pi.say("/recap");
  expect(pi.notice()).toContain("nothing to recap");
  await pi.play({ text: "An early musing", calls: [["read", { path: "a.txt" }]] });
  replies.push({ text: "## The system\nOnly one section." }, { text: RECAP });
  const shown = (await pi.say("/recap the parser")).find(({ message }) => message?.customType === "recap");
  expect(lastRequest().prompt).toMatch(/An early musing[\s\S]*the parser[\s\S]*lacked these sections: "The problem"/);
  expect(shown.message.content).toBe(`${RECAP}\n\nFiles read:\n- a.txt`);

  answers.push("Clean Workspace & Implement");
  await pi.play(PROPOSAL, { status: 401 });
  expect(pi.notice()).toContain("whole conversation stays");
  expect(context()).toContain("An early musing");
  await pi.call("plan_todo", { action: "cancel" });
  expect(pi.status()).toBeUndefined();

  await pi.say("/prepare");
  answers.push("Clean Workspace & Implement");
  await pi.play(PROPOSAL, { text: RECAP });
  for (const kept of [RECAP, PLAN, "- a.txt"]) expect(context()).toContain(kept);
  expect(context()).not.toContain("An early musing");
  expect(lastRequest().tools).toContain("write");
});

test("the pair choice leaves prepare mode and starts the pair", async () => {
  const { answers, start } = await scene();
  const pi = start(["--no-session", "--prepare"]);
  answers.push("Implement as a TDD pair");
  await pi.play(PROPOSAL);
  expect(pi.status()).toBeUndefined();
  // This project has no tests, which only the pair can have noticed.
  await pi.until((event) => event.type === "entry_appended" && /rules\.json|test runner/.test(JSON.stringify(event)));
});

test("each phase survives a restart, and a fork has the phase of its own branch", async () => {
  const { answers, context, start } = await scene();
  const session = ["--session", join(folder(), "session.jsonl")];
  let pi = start(session);
  const restart = async () => {
    await pi.stop();
    pi = start(session);
    return pi.tools();
  };
  const usual = await pi.tools();
  await pi.say("/prepare");
  await pi.play();
  expect(await restart()).toEqual(READ_ONLY);
  await pi.say("/prepare");
  expect(await restart()).toEqual(usual);

  await pi.say("/prepare");
  answers.push("Implement");
  await pi.say("the task");
  await pi.play(PROPOSAL, { calls: [["plan_todo", { action: "complete", stepId: "step-1" }]] });
  expect(await restart()).toEqual([...usual, "plan_todo", "questionnaire"].toSorted());
  expect(pi.status()).toBe("prepare 1/2");
  expect(context()).toContain("[x] 1. Trim names");
  await pi.say("/todos");
  expect(pi.notice()).toContain("[ ] 2. Reject empty names\n    Dependencies: step-1");

  const { messages } = (await pi.request({ type: "get_fork_messages" })).data;
  await pi.request({ type: "fork", entryId: messages.find(({ text }) => text === "the task").entryId });
  expect([await pi.tools(), pi.status()]).toEqual([READ_ONLY, "prepare"]);
});

test('pi --prepare "task" keeps the task, and print mode can approve the plan', async () => {
  const { cwd, model, replies, context, lastRequest } = await scene();
  const print = (...args) =>
    execa(process.execPath, [PI, "-e", PACKAGE_ROOT, "--print", ...args], {
      cwd,
      env: model.env,
      extendEnv: false,
      stdin: "ignore",
    });
  replies.push(PROPOSAL);
  expect((await print("--prepare", "check the names")).stdout).toBe(PLAN);
  expect(context()).toContain("check the names");
  expect(lastRequest().tools.toSorted()).toEqual(READ_ONLY);
  replies.push({ calls: [["write", { path: "made.txt", content: "x" }]] });
  await print("--continue", "/prepare approve");
  expect(readText(cwd, "made.txt")).toBe("x");
  await print("--prepare", "sort this file", "@a.txt");
  expect(context()).toMatch(/sort this file[\s\S]*b\na/);
});
