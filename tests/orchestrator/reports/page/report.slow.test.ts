import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { chaptersOf } from "../../../../orchestrator/reports/page/chapters.ts";
import { renderReport } from "../../../../orchestrator/reports/page/page.ts";
import { findSession, writeReport } from "../../../../orchestrator/reports/page/report.ts";
import { need } from "../../../enforcer/runners/project/toolchains.ts";
import { cli } from "../../../support/cli.ts";
import { coached, RIGHT } from "../../../support/coach.ts";
import { folder, git, readText } from "../../../support/folders.ts";
import { CODE, SOLUTION, TESTS } from "../../../support/gaps.ts";
import { finished, journalOf, red, scoresOf } from "../progress/journals.ts";

const HOSTILE = `</pre></script><img src=x onerror="window.ran=1"><script>window.ran=1</script>" {{title}} &amp; ${"w".repeat(200)}`;
const BACKSTAGE = [
  { type: "turn-ended", role: "coach", text: "SECRET-reply", versions: [], drafts: { a: "SECRET-draft" } },
  {
    type: "rejected",
    role: "coach",
    fault: "SECRET-fault",
    findings: [{ code: "x", data: { evidence: "SECRET-finding" } }],
  },
  { type: "researched", question: "SECRET-question", findings: "SECRET-findings" },
  { type: "blocked", role: "coach", path: "SECRET-path" },
  { type: "oracle", source: "SECRET-oracle" },
  { type: "no-oracle", reason: "SECRET-gap" },
  { type: "coach-handoff", handoff: "SECRET-handoff" },
  red("one gap"),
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
    expect(first.tags).toEqual(["red-green", "ownership L1", "checkpoint passed", "hint level 1"]);
    const labelsOf = (text) => first.moments.filter((moment) => moment.text?.includes(text)).map(({ label }) => label);
    expect(labelsOf(RIGHT)).toEqual(["Checkpoint: right"]);
    expect(labelsOf("Which posts are neighbours?")).toEqual(["Level 1 hint, TODO 2"]);
    const { files } = first.moments.at(-1);
    expect(files.map(({ path }) => path)).toEqual([TESTS, CODE]);
    expect(files[1].lines.map(({ text }) => `${text}\n`).join("")).toBe(SOLUTION);
  });

  it("cuts a huge diff off, and says so", async () => {
    const session = await coached();
    await session.coach("[1,6] gives 5", RIGHT, { [CODE]: SOLUTION + "// a note\n".repeat(5000) }, "continue", "quit");
    const journal = findSession(session.root);
    expect(journal.entries.find(({ type }) => type === "committed").patch.length).toBeLessThan(41_000);
    expect(await renderReport(journal)).toContain("The rest is cut off");
  });

  it("shows a learner nothing that was withheld, and shows the pair's rejections", async () => {
    expect(await renderReport(journalOf(BACKSTAGE))).not.toContain("SECRET");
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

  it("works in Chromium on a phone, with and without script, and hostile text stays text", async (context) => {
    need(context, "chromium --version");
    const path = join(folder(), "report.html");
    const events = [
      { type: "heard", text: HOSTILE },
      { type: "handled" },
      red(HOSTILE),
      { type: "hint", level: 2, cause: "stuck", todo: 1, text: HOSTILE },
      { type: "attempt", code: HOSTILE, passed: false },
      { type: "feedback", code: "", scores: scoresOf(2) },
      { type: "committed", commit: "abc1234", subject: "s", patch: `diff --git a/a b/a\n@@ -0,0 +1 @@\n+${HOSTILE}` },
      red("no gap", true),
      { type: "committed", commit: "def5678", subject: "s" },
      { type: "debrief", scores: scoresOf(4), decision: "Hire" },
    ];
    await writeReport(journalOf(events, { title: HOSTILE }), path);
    const browser = await chromium.launch({
      executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
    const [requests, faults] = [[], []];
    page.on("request", (request) => requests.push(request.url()));
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    const url = pathToFileURL(path).href;
    await page.goto(url);
    async function expectOnly(id) {
      await page.locator(id).waitFor();
      expect(await page.locator("section:visible").count()).toBe(1);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(360);
    }
    await expectOnly("#overview");
    const widthOf = async (bar) => (await page.locator(bar).first().boundingBox()).width;
    expect((await widthOf(".bar.latest")) / (await widthOf(".bar"))).toBeCloseTo(2);
    await page.keyboard.press("ArrowRight");
    await expectOnly("#cycle-1");
    for (const place of ["h1", ".learner .text", ".warning .text", "pre", ".added"]) {
      expect(await page.locator(place).textContent(), place).toBe(HOSTILE);
    }
    await page.getByRole("button", { name: "Next" }).click();
    await expectOnly("#cycle-2");
    expect(await page.getByRole("button", { name: "Next" }).isDisabled()).toBe(true);
    await page.getByRole("button", { name: "Previous" }).click();
    await expectOnly("#cycle-1");

    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);
    expect(await page.evaluate("[window.ran, document.images.length]")).toEqual([undefined, 0]);
    expect({ requests, faults }).toEqual({ requests: [url], faults: [] });

    const plain = await browser.newPage({ javaScriptEnabled: false });
    await plain.goto(url);
    expect(await plain.locator("section:visible").count()).toBe(3);
    expect(await plain.locator("button:visible").count()).toBe(0);
  });
});
