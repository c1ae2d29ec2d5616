import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CallGuard } from "../../../enforcer/phases/guard.ts";
import { Project } from "../../../enforcer/phases/project.ts";
import { rollBack } from "../../../enforcer/phases/roll-back.ts";
import { writeState } from "../../../enforcer/phases/state.ts";
import { jumpTo } from "../../../enforcer/phases/switches.ts";
import { folder, readText, writeFiles } from "../../support/folders.ts";

async function inRed(testCommands, files = {}) {
  const rules = JSON.stringify({ blockedInRed: "src/**", blockedInGreen: "test/**", testCommands });
  const root = folder({ ".pi/tdd/rules.json": rules, "src/a": "1", ...files });
  const project = new Project(root);
  onTestFinished(() => project.runs.cancel());
  await jumpTo(project, "red");
  return { root, project, guard: new CallGuard(project) };
}

test("a nested call that starts after a sibling's violation does not bring it back", async () => {
  const { root, guard } = await inRed("true");
  await guard.before({ id: "1", tool: "bash", command: "echo 2 > src/a" }, undefined);
  writeFiles(root, { "src/a": "2" });
  await guard.before({ id: "2", tool: "bash" }, undefined);
  expect((await guard.after("1", false))?.text).toContain("src/a");
  expect(await guard.after("2", false)).toBeUndefined();
  expect(readText(root, "src/a")).toBe("1");
});

test("a call that never ran does not make the user's next edit the agent's", async () => {
  const { root, guard } = await inRed("true");
  await guard.before({ id: "1", tool: "bash" }, undefined);
  guard.forget("1");
  writeFiles(root, { "src/a": "mine" });
  await guard.before({ id: "2", tool: "bash" }, undefined);
  await guard.after("2", false);
  expect(readText(root, "src/a")).toBe("mine");
});

test("a write that waits for the opening run meets the phase that the user chose meanwhile", async () => {
  const { root, project, guard } = await inRed("until [ -e go ]; do sleep 0.05; done");
  const write = guard.before({ id: "1", tool: "write", path: join(root, "test/a") }, undefined);
  await guard.asUser(() => jumpTo(project, "green"));
  writeFiles(root, { go: "" });
  expect(await write).toContain("locked in GREEN");
});

async function inGreen(files) {
  const opened = await inRed("true", files);
  await jumpTo(opened.project, "green");
  let count = 0;
  async function call(details, act) {
    const id = String(++count);
    await opened.guard.before({ id, tool: "a tool", ...details }, undefined);
    writeFiles(opened.root, act);
    return opened.guard.after(id, false);
  }
  return { ...opened, call };
}

test("a rollback takes out the agent's lines, and none that the user saved, also during a call", async () => {
  const lines = (first, last) => `${first}\n2\n3\n4\n${last}\n`;
  const { root, project, call } = await inGreen({ "src/both": lines(1, 5), "src/clash": "1\n" });
  await call({ path: join(root, "src/both") }, { "src/both": lines("agent", 5) });
  await call(
    { command: "echo > src/a; echo > src/clash; sleep 1" },
    { "src/a": "agent", "src/clash": "agent\n", "src/mine": "mine", "src/both": lines("agent", "mine") },
  );
  writeFiles(root, { "src/clash": "mine\n" });

  expect(await rollBack(project)).toMatch(
    /changes to: src\/a, src\/both\..*same lines: src\/clash\..*kept: src\/both, src\/mine/s,
  );
  expect(["a", "both", "clash", "mine"].map((name) => readText(root, `src/${name}`))).toEqual([
    "1",
    lines(1, "mine"),
    "mine\n",
    "mine",
  ]);
});

test("a locked file that changes during a command which does not name it stays, with the old text recoverable", async () => {
  const { root, project, call } = await inGreen({ "test/a": "old" });
  expect(await call({ command: "sleep 1" }, { "test/a": "mine" })).toBeUndefined();
  const report = await call({ command: "make generate" }, { "test/a": "whose?" });
  expect([report.failed, readText(root, "test/a")]).toEqual([false, "whose?"]);

  await (await project.store()).recover(/recover (\w+)/.exec(report.text)[1]);
  expect(readText(root, "test/a")).toBe("mine");
});

test("a call does not undo what another session's newer phase permits", async () => {
  const { root, guard } = await inRed("true");
  await guard.before({ id: "1", tool: "bash", command: "git stash list | xargs touch; sleep 9" }, undefined);
  const other = new Project(root);
  await jumpTo(other, "green");
  await other.runs.settled(undefined);
  writeFiles(root, { "src/a": "the other session's" });
  await guard.after("1", false);
  expect([readText(root, "src/a"), JSON.parse(readText(root, ".pi/tdd/state.json")).current]).toEqual([
    "the other session's",
    "green",
  ]);
});

test("a rollback is refused while another session that wrote in the phase is open", async () => {
  const { root, project, call } = await inGreen({});
  await call({ path: join(root, "src/a") }, { "src/a": "2" });
  const { state } = project;
  state.stages.at(-1).edits[0].by = { pid: process.ppid };
  writeState(root, state);
  await expect(rollBack(project)).rejects.toThrow(`Another pi session (process ${process.ppid})`);
  expect(readText(root, "src/a")).toBe("2");
});

test("a phase that version 1 began, which has only the names of the agent's files, is rolled back", async () => {
  const { root, project } = await inGreen({});
  writeFiles(root, { "src/a": "2", "src/new": "2", "src/mine": "2" });
  const { state } = project;
  state.stages.at(-1).touched = ["src/a", "src/new"];
  writeState(root, state);
  await rollBack(project);
  expect(["a", "new", "mine"].map((name) => readText(root, `src/${name}`))).toEqual(["1", undefined, "2"]);
});
