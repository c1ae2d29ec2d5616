import { join } from "node:path";
import { expect, it } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { passesHiddenTests } from "../../../orchestrator/batch/evaluate/hidden-tests.ts";
import { problemOf, readTasks } from "../../../orchestrator/batch/evaluate/tasks.ts";
import { cli } from "../../support/cli.ts";
import { folder } from "../../support/folders.ts";
import { FIRST_GAP, honestReply, SOLUTION } from "../../support/gaps.ts";
import { scriptedModel } from "../../support/scripted-model.ts";

const task = {
  task_id: "own/1",
  entry_point: "widestGap",
  description:
    "The widest gap between rising posts.\n>>> widestGap([4])\n0\nwidestGap((1, 6)) == 5\nwidestGap(posts) is never negative.",
  prompt: "/** The widest gap. */\nconst widestGap = function (posts: Array<number>) : number {\n",
  test: "import * as assert from 'assert'\nlet hidden: number = widestGap([0, 1, 31337]);\nassert.deepEqual(hidden, 31336);",
};

it("compares a direct request with the pair, and hides the tests from both", async () => {
  const model = await scriptedModel(({ role, prompt }) => {
    if (!role) return { text: `\`\`\`ts\n${FIRST_GAP}\`\`\`` };
    const reply = JSON.stringify(honestReply(role, prompt.match(/^\s*it\('/gm)?.length ?? 0));
    const { slug } = problemOf(task);
    return JSON.parse(reply.replaceAll("7001-", "0000-").replaceAll("widest-gap", slug));
  });
  const cwd = folder({ "tasks.jsonl": `\uFEFF${JSON.stringify(task)}\r\n` });
  const { exitCode, json } = await cli(["evaluate", "tasks.jsonl", "--dir", cwd, "--json"], { cwd, env: model.env });

  expect(exitCode).toBe(0);
  expect(json).toMatchObject({
    tasks: 1,
    direct: { passes: 0, tokens: 110 },
    pair: { passes: 1, solved: 1, solvedWrongly: 0 },
  });
  expect(JSON.stringify(model.requests)).not.toContain("31337");
});

it("takes examples from the description only, and names a bad line", () => {
  expect(problemOf(task).examples).toEqual([
    { args: [[4]], expected: 0 },
    { args: [[1, 6]], expected: 5 },
  ]);
  expect(() => readTasks(join(folder({ "t.jsonl": `${JSON.stringify(task)}\n{}` }), "t.jsonl"))).toThrow(
    "line 2: task_id is missing",
  );
});

it("does not let an early exit pass the hidden tests", async () => {
  const options = { timeoutMs: 60_000, signal: new AbortController().signal };
  const seal = { setting: DEFAULT_CONFINEMENT };
  expect(await passesHiddenTests(task, SOLUTION, seal, options)).toBe(true);
  expect(await passesHiddenTests(task, `${SOLUTION}process.exit(0);`, seal, options)).toBe(false);
});
