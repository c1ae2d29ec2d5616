import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chaptersOf } from "../../../../orchestrator/reports/page/chapters.ts";
import { renderReport } from "../../../../orchestrator/reports/page/page.ts";
import { findSession, writeReport } from "../../../../orchestrator/reports/page/report.ts";
import { cli } from "../../../support/cli.ts";
import { coached, RIGHT } from "../../../support/coach.ts";
import { folder, git, readText } from "../../../support/folders.ts";
import { CODE, SOLUTION } from "../../../support/gaps.ts";
import { finished, journalOf, red } from "../progress/journals.ts";
import { practiceSession, sixSessions } from "./sessions.ts";

const BACKSTAGE = [
  { type: "turn-ended", role: "coach", text: "SECRET-reply", versions: [], drafts: { a: "SECRET-draft" } },
  {
    type: "rejected",
    role: "coach",
    fault: "SECRET-fault",
    cause: "SECRET-cause",
    findings: [{ code: "x", data: { evidence: "SECRET-finding" } }],
  },
  { type: "researched", question: "SECRET-question", findings: "SECRET-findings" },
  { type: "blocked", role: "coach", path: "SECRET-path" },
  { type: "oracle", source: "SECRET-oracle" },
  { type: "no-oracle", reason: "SECRET-gap" },
  { type: "coach-handoff", handoff: "SECRET-handoff" },
  { type: "turn-ended", role: "verifier", text: "SECRET-turn", versions: [], drafts: {} },
  { type: "edit-undone", role: "coach", patch: "SECRET-edit" },
  { type: "needs-user", role: "coach", reason: "SECRET-need" },
  red("one gap"),
  { type: "committed", commit: "abc1234", subject: "learn: cycle 1" },
  { type: "done" },
  { type: "wrap-up-started", files: { "leetcode/easy/7001-widest-gap/widest-gap.oracle.ts": "SECRET-file" } },
  { type: "solved" },
];

describe("the report", () => {
  it("plays a real coach session back, with its diff, whatever git's settings are", async () => {
    const session = await coached();
    git(session.root, "init", "-q");
    git(session.root, "config", "diff.noprefix", "true");
    git(session.root, "config", "color.ui", "always");
    await session.coach("[1,6] gives 5", RIGHT, "continue", { [CODE]: SOLUTION }, "continue", "quit");
    const [first, second] = await chaptersOf(findSession(session.root));
    expect([first.kind, second.kind]).toEqual(["red-green", "open"]);
    expect(first.tags.map(({ name }) => name)).toEqual([
      "red-green",
      "ownership L1",
      "checkpoint passed",
      "hint level 1",
    ]);
    const labelsOf = (text) =>
      first.moments.filter((moment) => (moment.text ?? moment.html)?.includes(text)).map(({ label }) => label);
    expect(labelsOf(RIGHT)).toEqual(["Checkpoint: right"]);
    expect(labelsOf("Which posts are neighbours?")).toEqual(["Level 1 hint, TODO 2"]);
    const { listings } = first.moments.at(-1);
    expect(listings.map(({ name }) => name)).toEqual(["widest-gap.ts", "widest-gap.test.ts"]);
    expect(listings[0].lines.map(({ text }) => `${text}\n`).join("")).toBe(SOLUTION);
  });

  it("cuts a huge diff off, and still shows a learner's whole file", async () => {
    const session = await coached();
    await session.coach("[1,6] gives 5", RIGHT, { [CODE]: SOLUTION + "// a note\n".repeat(5000) }, "continue", "quit");
    const journal = findSession(session.root);
    expect(journal.entries.find(({ type }) => type === "committed").patch.length).toBeLessThan(41_000);
    expect((await renderReport(journal)).match(/a note/g)).toHaveLength(5000);
    const commit = journal.entries.find(({ type }) => type === "committed");
    expect(await renderReport(journalOf([red("one gap"), commit], { kind: "solve" }))).toContain("The rest is cut off");
  });

  it("shows a learner nothing that was withheld, and shows the pair's rejections", async () => {
    expect(await renderReport(journalOf(BACKSTAGE))).not.toContain("SECRET");
    const unverified = practiceSession(...BACKSTAGE.filter(({ type }) => /oracle|solved/.test(type)));
    expect(await renderReport(unverified)).not.toContain("SECRET");
    const pair = await renderReport(journalOf(BACKSTAGE, { kind: "solve" }));
    for (const text of ["SECRET-fault", "SECRET-path", "SECRET-findings"]) expect(pair).toContain(text);
  });

  it("finds a session by any of its problem's names", async () => {
    const root = folder();
    const { path } = finished({ root });
    const latest = finished({ root, day: "2020-02-02", slug: "other", title: "Other", number: 1 });
    const names = ["WIDEST gap", "widest-gap", "7001", "notes/widest-gap.md", "leetcode/easy/7001-widest-gap/"];
    for (const name of [...names, "https://leetcode.com/problems/widest-gap/description/"]) {
      expect(findSession(root, name).path, name).toBe(path);
    }
    expect(findSession(root).path).toBe(latest.path);
    expect(() => findSession(root, "gap")).toThrow(/Name one of: "Other", "Widest Gap"/);
    expect(() => findSession(folder())).toThrow(/has no session/);
  });

  it("overwrites only an earlier report, unless forced", async () => {
    const root = folder({ "mine.html": "mine" });
    const journal = finished({ root });
    const run = (...args) => cli(["report", ...args], { cwd: root, env: process.env });
    expect(await run("--out", "mine.html")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--force") });
    expect(readText(root, "mine.html")).toBe("mine");
    expect((await run("--out", "mine.html", "--force", "--json")).json.path).toBe(join(root, "mine.html"));
    await writeReport(finished({ title: "Newer" }), join(root, "mine.html"));
    expect(readText(root, "mine.html")).toContain("<h1>Newer</h1>");
    await expect(writeReport(journal, root)).rejects.toThrow(/Name a file with --out/);
  });
});

describe("progress --html", () => {
  function setUp() {
    const root = folder({ "mine.html": "mine" });
    vi.stubEnv("XDG_STATE_HOME", folder());
    onTestFinished(() => void vi.unstubAllEnvs());
    return { root, run: (...args) => cli(["progress", "--html", ...args], { cwd: root, env: process.env }) };
  }

  it("says how to start, and later replaces that page with the charts", async () => {
    const { root, run } = setUp();
    expect((await run()).stdout).toContain(join(root, "tdd-pair-progress.html"));
    expect(readText(root, "tdd-pair-progress.html")).toMatch(/No finished session yet.*tdd-pair next/s);
    sixSessions();
    practiceSession({ type: "gave-up" });
    expect((await run("--json")).json).toMatchObject({ sessions: 7, path: join(root, "tdd-pair-progress.html") });
    const page = readText(root, "tdd-pair-progress.html");
    for (const text of [
      "7 reviews due",
      "<b>two pointers</b>",
      "↑ rising",
      ">Gave up<",
      "tdd-pair review widest-gap-0",
    ])
      expect(page).toContain(text);
  });

  it("overwrites no other file, unless forced", async () => {
    const { root, run } = setUp();
    const refusal = expect.stringContaining("Name another with --html, or add --force.");
    expect(await run("mine.html")).toMatchObject({ exitCode: 2, stderr: refusal });
    expect(readText(root, "mine.html")).toBe("mine");
    await run("mine.html", "--force");
    expect(readText(root, "mine.html")).toContain("<h1>Your progress</h1>");
  });
});
