import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { stateHome } from "../../../../enforcer/state-folder.ts";
import { lockWorkspace } from "../../../../orchestrator/engine/workspace-lock.ts";
import { readHistory } from "../../../../orchestrator/reports/progress/history.ts";
import { progressOf } from "../../../../orchestrator/reports/progress/progress.ts";
import { dueDate, ratingOf } from "../../../../orchestrator/reports/progress/schedule.ts";
import { cli } from "../../../support/cli.ts";
import { coached } from "../../../support/coach.ts";
import { folder, readText, writeFiles } from "../../../support/folders.ts";
import { CODE, SOLUTION } from "../../../support/gaps.ts";
import { finished, GIVING_UP, journalOf, practised, red, scoresOf } from "./journals.ts";

const on = async (day) => progressOf(await readHistory(), new Date(day));
const run = (...args) => cli(args, { cwd: folder(), env: process.env });

beforeEach(() => rmSync(stateHome(), { recursive: true, force: true }));

describe("progress", () => {
  it("follows scores across workspaces, and joins a pattern's names", async () => {
    finished({ day: "2020-01-03", slug: "b", score: 3, hint: 2, pattern: "A hash map of counts" });
    finished({ day: "2020-01-01", slug: "a", score: 2, verdict: "wrong", pattern: "Dictionary" });
    finished({ day: "2020-01-05", slug: "c", score: 5, pattern: "BFS", root: join(folder({ ".dot/x": "" }), ".dot") });
    const { sessions, categories, weakPatterns } = await on("2020-01-06");
    expect(sessions).toBe(3);
    expect(categories[0]).toEqual({ category: "Problem Solving", scores: [2, 3, 5], recent: 3.3 });
    const reasons = ["mean score: 2.5", "sessions with level 2 or 3 hints: 1 of 2", "failed checkpoints: 1 of 2"];
    expect(weakPatterns).toEqual([{ pattern: "hash table", problems: ["a", "b"], reasons }]);
  });

  it("claims a trend only from four scores, and says so", async () => {
    for (const [index, score] of [2, 3, 5].entries()) finished({ score, day: `2020-01-0${index + 1}` });
    expect((await run("progress")).stdout).toContain("A trend needs at least 4 scored sessions.");
    finished({ score: 5, day: "2020-01-04" });
    expect((await on("2020-02-01")).categories[0].trend).toBe("up");
  });

  it("counts and schedules practice, with the problem's topics as its pattern", async () => {
    practised({ failures: 3, topics: ["Array", "Two Pointers"] });
    expect(await on("2020-02-01")).toMatchObject({
      sessions: 1,
      results: [{ mode: "practice", gaveUp: false, verified: false, failures: 3, scores: {} }],
      weakPatterns: [{ pattern: "two pointers", reasons: ["sessions with 3 or more failed attempts: 1 of 1"] }],
      due: [{ slug: "widest-gap", mode: "practice", rating: "Hard" }],
    });
  });

  it.each([
    [{}, "Easy"],
    [{ verified: false }, "Good"],
    [{ failures: 2 }, "Good"],
    [{ hintLevel: 1 }, "Good"],
    [{ failures: 3 }, "Hard"],
    [{ hintLevel: 2 }, "Hard"],
    [{ hintLevel: 3 }, "Again"],
    [{ gaveUp: true }, "Again"],
  ])("rates practice with %o as %s", (change, rating) => {
    expect(ratingOf({ mode: "practice", verified: true, failures: 0, hintLevel: 0, ...change })).toBe(rating);
  });

  it.each(["coach", "practice"])("brings a problem back a day after giving up in %s mode", async (kind) => {
    for (const day of ["2019-01-01", "2019-02-01", "2019-06-01"]) finished({ score: 5, day });
    journalOf(GIVING_UP, { kind, day: "2020-01-01" });
    const { due, paused, results } = await on("2020-01-02");
    expect(due).toMatchObject([{ due: "2020-01-02T00:00:00.000Z", rating: "Again" }]);
    expect([paused, results.at(-1).gaveUp]).toEqual([[], true]);
  });

  it("tells a running session from a paused one, and offers resume only where it would go on with it", async () => {
    const root = folder();
    journalOf([], { root, slug: "older", title: "Older" });
    journalOf([], { root, slug: "newer", title: "Newer", day: "2020-01-02" });
    expect((await run("progress")).stdout).toContain(
      `Paused\n  Older\n    tdd-pair review older\n  Newer, in ${root}\n    There: tdd-pair resume`,
    );
    const release = await lockWorkspace(root, "Newer");
    const { stdout } = await run("progress").finally(release);
    expect(stdout).toContain(`Running\n  Newer, in ${root}\n\nPaused\n  Older\n`);
  });

  it("counts interviews, and the later reviews that it leaves out", async () => {
    for (const slug of ["a", "b", "c", "d"]) finished({ slug, day: "2999-01-01", interview: slug === "a" });
    const { stdout } = await run("progress");
    expect(stdout).toContain("3 coach sessions and 1 interview");
    expect(stdout).toMatch(/(Later: .*\s+){3}and 1 more/);
  });

  it("lets a weakness be outgrown", async () => {
    finished({ score: 1, hint: 3 });
    expect((await on("2020-02-01")).weakPatterns).toMatchObject([{ pattern: "linear scan" }]);
    for (const day of ["2020-01-02", "2020-01-03", "2020-01-04"]) finished({ day });
    expect((await on("2020-02-01")).weakPatterns).toEqual([]);
  });

  it("brings a hard problem back first, and puts it off after a good review", async () => {
    finished({ slug: "easy", score: 5 });
    finished({ slug: "hard", hint: 3 });
    const before = await on("2020-01-03");
    expect(before.due).toMatchObject([{ slug: "hard", rating: "Again", command: "tdd-pair review hard" }]);
    expect(before.upcoming).toMatchObject([{ slug: "easy", rating: "Easy" }]);
    finished({ slug: "hard", review: 1, day: "2020-01-03" });
    expect((await on("2020-01-04")).due).toEqual([]);
  });

  it("never puts a review off for more help or lower scores", async () => {
    const step = fc.record({ score: fc.integer({ min: 2, max: 5 }), hintLevel: fc.integer({ min: 0, max: 2 }) });
    const due = (steps) =>
      dueDate(
        steps.map(({ score, hintLevel }, index) => ({
          at: new Date(Date.UTC(2020, 0, 1 + 4 * index)).toISOString(),
          scores: scoresOf(score),
          hintLevel,
          checkpoints: { passed: 1, failed: 0 },
        })),
      ).getTime();
    const property = fc.property(fc.array(step, { maxLength: 4 }), step, (earlier, last) => {
      expect(due([...earlier, { ...last, score: last.score - 1 }])).toBeLessThanOrEqual(due([...earlier, last]));
      expect(due([...earlier, { ...last, hintLevel: last.hintLevel + 1 }])).toBeLessThanOrEqual(
        due([...earlier, last]),
      );
    });
    await fc.assert(property, { seed: 1 });
  });

  it("reports a damaged coach journal, and reads no further than the first line of others", async () => {
    appendFileSync(finished().path, '{"type":"from-a-later-version"}\n');
    const damaged = journalOf([red("open")], { slug: "damaged" }).path;
    const headless = finished({ slug: "headless" }).path;
    appendFileSync(damaged, "not json\n");
    writeFileSync(headless, "not json\n");
    appendFileSync(journalOf([], { kind: "solve" }).path, "not json\n");
    appendFileSync(journalOf([red("open")], { slug: "torn", title: "Torn" }).path, '{"type":"hea');
    const { exitCode, stdout } = await run("progress");
    expect(exitCode).toBe(0);
    expect(stdout.match(/Skipped/g)).toHaveLength(2);
    expect(stdout).toContain(damaged);
    expect(stdout).toContain(headless);
    expect(stdout).toMatch(/Reviews due\n {2}Widest Gap, due .*2020\n {4}tdd-pair review widest-gap\n/);
    expect(stdout).toMatch(/Paused\n {2}Torn, in .*\n {4}There: tdd-pair resume/);
  });
});

describe("tdd-pair review", () => {
  it("starts the most overdue problem from its journal, in its workspace, and keeps the old solution", async () => {
    const { root, model } = await coached();
    writeFiles(root, { [CODE]: SOLUTION });
    finished({ root });
    finished({ slug: "later", day: "2020-06-01" });
    const env = { ...model.env, XDG_STATE_HOME: process.env.XDG_STATE_HOME };
    const { exitCode, json } = await cli(["review", "--json"], { cwd: folder(), env });
    expect({ exitCode, dir: json.dir }).toEqual({ exitCode: 1, dir: "reviews/7001-widest-gap/1" });
    expect(readText(root, `${json.dir}/widest-gap.ts`)).toMatch(/function widestGap/);
    expect(readText(root, `${json.dir}/widest-gap.ts`)).not.toBe(SOLUTION);
    expect(readText(root, CODE)).toBe(SOLUTION);
  });

  it("says what to do when nothing is due, the slug is unknown, or the workspace is gone", async () => {
    expect(await run("review")).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("No review is due") });
    const root = folder();
    finished({ root });
    rmSync(root, { recursive: true });
    expect((await run("progress", "--json")).json.due[0].command).toBe("tdd-pair review widest-gap --dir .");
    expect(await run("review", "gap")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("widest-gap") });
    expect(await run("review")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--dir") });
  });
});
