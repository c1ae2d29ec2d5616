import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CallGuard } from "../../../enforcer/phases/guard.ts";
import { Project } from "../../../enforcer/phases/project.ts";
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
