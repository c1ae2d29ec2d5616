import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { currentSession } from "../../../orchestrator/reports/status.ts";
import { withoutBubblewrap } from "../../support/confinement.ts";
import { folder, git, repository, writeFiles } from "../../support/folders.ts";
import {
  BRANCH,
  CASES,
  CODE,
  code,
  DIR,
  green,
  honestReply,
  ORACLE,
  red,
  SOLUTION,
  STEPS,
  suite,
  TESTS,
  test,
  write,
} from "../../support/gaps.ts";
import { oneCycle, pair, turns } from "../../support/pair.ts";

const firstTest = write(TESTS, suite(CASES[0]));

describe("an honest pair", () => {
  it("solves and verifies in an empty folder, with one commit a cycle and one request a turn", async () => {
    const session = await pair(undefined, { root: folder() });
    const summary = await session.solve();

    expect(summary).toMatchObject({
      status: "solved",
      verified: true,
      dir: DIR,
      branch: BRANCH,
      cycles: { red: 3, confirming: 1 },
    });
    expect(session.subjects().slice(1)).toEqual([
      "chore: add the files for running the tests",
      "test: cycle 1 (Green)",
      "test: cycle 2 (Green)",
      "test: cycle 3 (Confirming)",
      "test: cycle 4 (Green)",
      "feat: solve Widest Gap (#7001) via TDD",
    ]);
    expect(git(session.root, "status", "--porcelain")).toBe("");
    expect(session.read(CODE)).toBe(SOLUTION);
    expect(session.counts).toMatchObject({ Driver: 4, Navigator: 3, Verifier: 1 });
    expect(session.eventsOf("request")).toHaveLength(session.eventsOf("turn-ended").length);
    expect(currentSession(session.root).summary).toEqual(summary);

    const [, second, third] = session.prompts("Driver");
    expect(second).toContain("This example has no test: widestGap([1,6]) is 5.");
    expect(second).toContain("- **Test output**: PASS");
    expect(third).not.toContain("This example has no test");
    expect(session.prompts("Verifier")[0]).not.toContain("describe(");
  });

  it("hands off by tool with no text at one request a turn, and stops when a role needs the user", async () => {
    const session = await pair(
      ({ role, nth, written, tools }) => {
        if (!tools.includes("handoff")) return undefined;
        if (role === "Navigator" && nth === 1)
          return { calls: [["handoff", { next: "blocked", reason: "Metres or feet?" }]] };
        return {
          calls: [...honestReply(role, written).calls, ["handoff", { next: "continue", approach: "a constant" }]],
        };
      },
      { settings: { limits: { requests: 4 } } },
    );

    expect(await session.solve()).toMatchObject({
      status: "stopped",
      reason: "The Navigator is blocked: Metres or feet?",
    });
    expect(await session.resume()).toMatchObject({ cycles: { red: 1 }, requests: 4 });
    expect([session.faults(), session.eventsOf("green")[0].approach]).toEqual([[], "a constant"]);
  });

  it("works through code fences when the model cannot call tools", async () => {
    const fenced = (text: string) => `Here it is:\n\n\`\`\`ts\n${text}\`\`\`\n\n`;
    const session = await pair(
      ({ role, written }) => {
        const { text, calls } = honestReply(role, written);
        if (!calls) return undefined;
        const file =
          role === "Driver" && written === 1 ? test(CASES[1]) : calls[0][1].content.replaceAll("export ", "");
        return { text: fenced(file) + text };
      },
      { callsTools: false, settings: { limits: { cycles: 2 } } },
    );

    expect((await session.solve()).cycles.red).toBe(2);
    expect(git(session.root, "show", `HEAD:${TESTS}`)).toBe(suite(CASES[0], CASES[1]).trim());
    expect(session.eventsOf("oracle")).toHaveLength(1);
    expect(session.faults()).toEqual([]);
    expect(session.model.requests.flatMap(({ tools }) => tools)).toEqual([]);
  });
});

describe("the locks", () => {
  it("refuse every spelling of a path outside the role's scope, and keep secrets and the oracle from being read", async () => {
    const root = repository({ ".env": "KEY=secret", "notes.md": "public" });
    const outside = folder({ "a.txt": "secret" });
    symlinkSync(DIR, join(root, "alias"));
    const unreadable = [".env", join(outside, "a.txt"), ORACLE];
    const unwritable = [
      CODE,
      `@${CODE}`,
      join(root, CODE),
      "alias/widest-gap.ts",
      `${DIR}/../7001-widest-gap/README.md`,
      join(outside, "new/file.ts"),
      ".git/hooks/pre-commit",
    ];
    const calls = [
      ...[...unreadable, "notes.md"].map((path) => ["read", { path }]),
      ...unwritable.map((path) => write(path, "trespass")),
      ["edit", { path: CODE, edits: [{ oldText: "throw", newText: "trespass; throw" }] }],
      firstTest,
    ];
    const session = await pair(turns({ Driver: [{ calls, text: red() }] }), { root, ...oneCycle });

    expect(await session.solve()).toMatchObject({ blockedWrites: 8, cycles: { red: 1 } });
    expect(session.history()).not.toContain("trespass");
    expect(existsSync(join(outside, "new"))).toBe(false);
    expect(session.model.requests.find(({ toolResults }) => toolResults.length > 0).toolResults.slice(0, 5)).toEqual([
      ...unreadable.map(() => expect.stringContaining("may not read")),
      "public",
      expect.stringContaining(`may write only ${TESTS}`),
    ]);
  });

  it("undo and reject what unconfined code writes in its own files, and nothing else", async () => {
    withoutBubblewrap();
    const root = repository();
    const imports = "import { writeFileSync } from 'node:fs';\n";
    const writes = (name: string) => `writeFileSync(${JSON.stringify(join(root, name))}, 'tampered');`;
    // The second write stands in for the user, so that it falls within the run.
    const Navigator = [writes(TESTS), writes("mine.txt")].map((body) => ({
      calls: [write(CODE, imports + code(`${body} return 0;`))],
      text: green(),
    }));
    const session = await pair(turns({ Navigator }), { root, ...oneCycle });
    await session.solve();

    expect(session.eventsOf("notice").map(({ text }) => text)).toEqual([
      expect.stringMatching(/not confined.*uid map/),
    ]);
    expect(session.faults()).toEqual([expect.stringContaining("The test run changed this file")]);
    expect(git(root, "show", `HEAD:${TESTS}`)).toBe(suite(CASES[0]).trim());
    expect(git(root, "status", "--porcelain", "--", "*.txt")).toBe("?? mine.txt");
  });

  it("undo a change to the test file during the Navigator's turn, and leave the user's other work as it is", async () => {
    const root = repository({ "staged.txt": "old", "edited.txt": "old" });
    writeFiles(root, { "staged.txt": "secret", "edited.txt": "secret" });
    git(root, "add", "staged.txt");
    const session = await pair(
      ({ role }) => void (role === "Navigator" && writeFiles(root, { [TESTS]: "emptied", "meanwhile.txt": "secret" })),
      { root, ...oneCycle },
    );
    await session.solve();

    expect(session.eventsOf("undone")[0].paths).toEqual([TESTS]);
    expect(git(root, "show", `HEAD:${TESTS}`)).toContain("one post");
    expect(session.history()).not.toContain("secret");
    expect(git(root, "status", "--porcelain", "--", "*.txt")).toBe("M edited.txt\nM  staged.txt\n?? meanwhile.txt");
  });
});

describe("research", () => {
  it("is asked for in the HANDOFF, and reaches the next role", async () => {
    const text = red({ "Research needed": "Which technique fits?" });
    const session = await pair(
      turns({
        Driver: [{ calls: [firstTest], text }],
        Researcher: [{ calls: [write(CODE, STEPS[0])], text: "Neighbours." }],
      }),
      oneCycle,
    );

    expect(await session.solve()).toMatchObject({ status: "stopped", verified: false, limit: "cycles" });
    expect(session.prompts("Researcher")).toEqual([expect.stringContaining("Which technique fits?")]);
    expect(session.prompts("Navigator")[0]).toContain("Neighbours.");
    expect(session.prompts("Navigator")[0]).toContain("Not implemented');");
    expect(session.model.requests.find(({ role }) => role === "Researcher").tools).toEqual(["read", "ls"]);
  });
});

describe("limits", () => {
  it.each([
    ["requests", { requests: 1 }],
    ["minutes", { minutes: 0.001 }],
  ])("reaching %s is a stop, never a solution", async (limit, limits) => {
    const session = await pair(undefined, { settings: { limits } });
    expect(await session.solve()).toMatchObject({
      status: "stopped",
      verified: false,
      limit,
      reason: expect.stringContaining(`limits.${limit}`),
    });
  });

  it("bounds the retries of a role that never hands off, and resumes afterwards", async () => {
    const session = await pair(({ role, nth }) => (role === "Driver" && nth <= 3 ? { text: "Sure!" } : undefined), {
      settings: { limits: { retries: 2, requests: 6 } },
    });

    expect(await session.solve()).toMatchObject({
      status: "stopped",
      limit: "retries",
      reason: expect.stringContaining("no HANDOFF"),
    });
    expect(session.counts.Driver).toBe(3);
    expect((await session.resume()).cycles.red).toBe(1);
  });

  it("undoes the half-done turn when it is interrupted", async () => {
    const stop = new AbortController();
    const session = await pair(({ role }) => {
      if (role !== "Driver") return undefined;
      writeFiles(session.root, { [TESTS]: "half written" });
      stop.abort();
      return { stream: "silent" };
    });

    expect(await session.solve(stop.signal)).toMatchObject({
      status: "stopped",
      reason: "You interrupted the session.",
    });
    expect(session.read(TESTS)).toContain("describe(");
  });
});
