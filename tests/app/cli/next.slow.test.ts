import { rmSync } from "node:fs";
import { beforeEach, describe, expect, it } from "vitest";
import { stateHome } from "../../../enforcer/state-folder.ts";
import { trackProblems } from "../../../orchestrator/exercise/problem/track.ts";
import { journalOf, practised } from "../../orchestrator/reports/progress/journals.ts";
import { cli } from "../../support/cli.ts";
import { folder } from "../../support/folders.ts";

beforeEach(() => rmSync(stateHome(), { recursive: true, force: true }));

describe("tdd-pair next, with no model and no terminal", () => {
  it("offers a track problem whose command starts it, and then the paused session", async () => {
    const run = (...args) => cli(args, { cwd, env: process.env });
    const cwd = folder();
    const { slug } = trackProblems()[0].problem;
    const first = await run("practice", "--json");
    expect([first.exitCode, first.json.command]).toEqual([0, `tdd-pair practice ${slug}`]);
    expect((await run("practice", slug, "--json")).json.paused).toBe(true);
    expect(await run("next")).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("To go on: tdd-pair resume"),
    });
    const given = await cli(["resume", "--json"], { cwd, env: process.env, input: "give up\n" });
    expect([given.json.closed, given.stderr]).toEqual([true, expect.stringMatching(/Worked solution\n[\s\S]*```ts/)]);
    const { pattern } = trackProblems()[0];
    expect((await run("progress", "--json")).json.results).toMatchObject([{ slug, gaveUp: true, patterns: [pattern] }]);
  });

  it("offers a due review, which runs in the mode of the last session", async () => {
    const root = folder();
    practised({ root });
    journalOf([], { slug: "paused-elsewhere" });
    const options = { cwd: folder(), env: process.env };
    const { json } = await cli(["next", "--json"], options);
    expect(json).toMatchObject({ status: "review", mode: "practice", command: "tdd-pair review widest-gap" });
    expect((await cli(["review", "--json"], options)).json).toMatchObject({ paused: true, requests: 0 });
  });

  it("names practice when the Coach has no model", async () => {
    const env = { PATH: process.env.PATH, HOME: folder(), XDG_STATE_HOME: process.env.XDG_STATE_HOME };
    const { exitCode, stderr } = await cli(["coach", trackProblems()[0].problem.slug], { cwd: folder(), env });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/No model.*needs no model: tdd-pair practice/s)]);
  });

  it("refuses an interview without the Coach", async () => {
    const { exitCode, stderr } = await cli(["next", "--mode", "practice", "--interview"], {
      cwd: folder(),
      env: process.env,
    });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("An interview needs the Coach")]);
  });
});
