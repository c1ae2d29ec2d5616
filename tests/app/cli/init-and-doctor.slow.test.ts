import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { RULES_FILE } from "../../../enforcer/rules/location.ts";
import { cli } from "../../support/cli.ts";
import { folder, git, readText, repository, writeFiles } from "../../support/folders.ts";
import { bareEnvironment, scriptedModel } from "../../support/scripted-model.ts";

const SLOW = { timeout: 120_000 };
const FILES = {
  "package.json": '{"scripts":{"test":"node --test"}}',
  "src/a.js": "",
  "test.js": 'require("node:test")("works", () => {});',
};
const linesOf = ({ checks }) => checks.map(({ status, name, text }) => `${status} ${name} ${text}`).join("\n");

it("init saves the rules, and replaces the user's only when told to, keeping them", SLOW, async () => {
  const cwd = repository(FILES);
  const init = (...flags) => cli(["init", "--json", ...flags], { cwd, env: bareEnvironment() });
  const { json } = await init();
  expect(json).toMatchObject({ status: "written", rules: JSON.parse(readText(cwd, RULES_FILE) ?? "") });
  expect((await init()).json.status).toBe("unchanged");

  writeFiles(cwd, { [RULES_FILE]: "mine" });
  expect(await init()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--force") });
  expect(readText(cwd, RULES_FILE)).toBe("mine");
  expect(readFileSync((await init("--force")).json.backup, "utf8")).toBe("mine");
});

it("doctor asks the model once and runs the tests, also where there is no project", SLOW, async () => {
  const model = await scriptedModel(() => ({ text: "ready" }));
  const [project, nothing] = [repository(FILES), folder()];
  const inProject = await cli(["doctor", "--json"], { cwd: project, env: model.env });
  expect(linesOf(inProject.json)).toMatch(
    /ok rules Detected.*ok model test\/scripted.*ok runner `npm test`.*1 passed/s,
  );
  expect([inProject.exitCode, model.requests.length, git(project, "status", "-s")]).toEqual([0, 1, ""]);

  const elsewhere = await cli(["doctor", "--json"], { cwd: nothing, env: model.env });
  expect(linesOf(elsewhere.json)).toMatch(/warning rules No test runner.*ok runner A sample problem/s);
  expect([elsewhere.exitCode, readdirSync(nothing)]).toEqual([0, []]);
});

it("doctor names each fault with its fix, and fails", SLOW, async () => {
  const model = await scriptedModel(() => ({ status: 401 }));
  const rules = { blockedInRed: ["src"], blockedInGreen: ["test.js"], testCommands: "sleep 60", timeoutSeconds: 0.2 };
  const cwd = repository({ ...FILES, [RULES_FILE]: JSON.stringify(rules) });
  const slow = await cli(["doctor", "--json"], { cwd, env: model.env });
  expect(linesOf(slow.json)).toMatch(/"src\/\*\*".*fault model .*\/login.*fault runner .*timed out.*timeoutSeconds/s);
  expect([slow.exitCode, slow.json.status]).toEqual([1, "fault"]);

  writeFiles(cwd, { [RULES_FILE]: JSON.stringify({ ...rules, testCommands: "no-such-tool test" }) });
  const bare = await cli(["doctor", "--json"], { cwd, env: bareEnvironment() });
  expect(linesOf(bare.json)).toMatch(/fault toolchains no-such-tool was not found.*fault model No model.*not run/s);
});
