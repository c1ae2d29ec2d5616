import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { coached } from "../../support/coach.ts";
import { PACKAGE_ROOT, readText } from "../../support/folders.ts";
import { CODE, SOLUTION } from "../../support/gaps.ts";
import { pair } from "../../support/pair.ts";
import { PI, startPi } from "../../support/pi.ts";

describe("/tdd-pair", () => {
  it("runs on pi's model with a live panel, stops on request and resumes", async () => {
    const session = await pair(async ({ role, nth }) => {
      if (role !== "Navigator" || nth !== 1) return undefined;
      await pi.say("/tdd-pair stop");
    });
    const pi = startPi({ cwd: session.root, env: session.model.env });

    const first = JSON.stringify(await pi.say(`/tdd-pair "${session.problemFile}"`));
    expect(first).toContain("cycle 1 · GREEN · Navigator · 0 passed, 1 failed · 0 blocked · 220 tokens, $0.00");
    expect(first).toContain("You interrupted");

    expect(JSON.stringify(await pi.say("/tdd-pair resume"))).toContain("Solved, verified");
    expect(session.read(CODE)).toBe(SOLUTION);
    const { data } = await pi.request({ type: "get_commands" });
    expect(data.commands.map(({ name }) => name)).toContain("skill:tdd-pair-loop");
  });

  it("answers progress, report and help while a learner's session runs, and offers it again when paused", async () => {
    const { root, model, problemFile } = await coached();
    const dialogs = [];
    const pi = startPi({ cwd: root, env: model.env, answer: ({ options }) => void dialogs.push(options) });
    const shown = (words) => pi.until((event) => JSON.stringify(event).includes(words));
    const answer = async (text) => JSON.stringify(await pi.say(`/tdd-pair ${text}`));

    await pi.say(`/tdd-pair coach "${problemFile}"`);
    await shown("widest-gap.test.ts  the tests");
    expect(await answer("progress")).toMatch(/Running.*Widest Gap, in .*\/tdd-pair next/);
    expect(await answer("progress --html")).toContain("tdd-pair-progress.html");
    expect(await answer("report --out 'my page.html'")).toContain("Wrote the report of Widest Gap");
    expect(readText(root, "my page.html")).toContain("Widest Gap");
    expect(await answer("help")).toContain("/tdd-pair practice [problem]");
    expect(await answer("doctor")).toContain("Use tdd-pair doctor in a shell");
    await pi.say("/tdd-pair stop");

    expect(await answer("next")).toContain("To go on: /tdd-pair resume");
    expect(dialogs).toEqual([["Go on", "Not now"]]);
    expect(await answer("review")).toContain("No review is due");
    expect(await answer("review widest-gap")).not.toContain("Workspace");
    await shown("Resuming Widest Gap");
  });

  it("reports bad input in print mode with an exit code", async () => {
    const { root, model } = await pair();
    const options = { cwd: root, env: model.env, extendEnv: false, input: "", reject: false };
    const { exitCode, stderr } = await execa(
      process.execPath,
      [PI, "-e", PACKAGE_ROOT, "-p", "/tdd-pair missing.md"],
      options,
    );

    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("missing.md does not exist")]);
  });
});
