import { describe, expect, it } from "vitest";
import { nextFor } from "../../../../orchestrator/reports/progress/next.ts";
import { progressOf } from "../../../../orchestrator/reports/progress/progress.ts";
import { reviewOf } from "../../../../orchestrator/reports/progress/review.ts";
import { folder } from "../../../support/folders.ts";

const root = folder();
const track = [
  ["stack-1", "easy", "stack"],
  ["stack-2", "easy", "stack"],
  ["heap-1", "easy", "heap"],
  ["heap-2", "medium", "heap"],
  ["trie-1", "hard", "trie"],
].map(([slug, difficulty, pattern]) => ({ problem: { slug, title: slug, difficulty }, pattern }));

function unfinished(slug, change = {}) {
  const problem = track.find((each) => each.problem.slug === slug)?.problem ?? { slug, title: slug };
  return { problem, mode: "practice", root, finished: false, ...change };
}

function done(slug, { mode = "practice", place = root, ...change } = {}) {
  const patterns = [slug.split("-")[0]];
  const effort = { scores: {}, hintLevel: 0, failures: 0, verified: true, checkpoints: { passed: 0, failed: 0 } };
  const result = { at: "2020-01-01T00:00:00.000Z", slug, mode, patterns, ...effort, ...change };
  return unfinished(slug, { mode, root: place, finished: true, result });
}

function next(sittings, { day = "2020-01-01", resumesLearner = true, ...wishes } = {}) {
  const progress = progressOf({ sittings, skipped: [] }, new Date(day));
  return nextFor({ sittings, progress, track, root, resumesLearner }, wishes);
}

describe("next", () => {
  it("starts a newcomer on the first problem, in the mode that needs no model", () => {
    const { offer, choices } = next([]);
    expect(offer).toMatchObject({ status: "new", slug: "stack-1", command: "tdd-pair practice stack-1" });
    expect(choices.map(({ mode }) => mode)).toEqual(["practice", "coach"]);
  });

  it("goes through the track from easy to hard, varying the pattern, and then has nothing to offer", () => {
    const sittings = [];
    for (const _ of track) sittings.push(done(next(sittings).offer.slug));
    expect(sittings.map(({ problem }) => problem.slug)).toEqual(["stack-1", "heap-1", "stack-2", "heap-2", "trie-1"]);
    expect(next(sittings)).toEqual({
      offer: { status: "none", reason: expect.stringContaining("every") },
      choices: [],
    });
  });

  it("offers the weakest pattern, in one plain sentence", () => {
    expect(next([done("stack-1", { hintLevel: 2 })]).offer).toMatchObject({
      slug: "stack-2",
      reason: "It practises stack, the pattern that needs the most work.",
    });
  });

  it("says why it passes over the weakest pattern", () => {
    const sittings = [done("trie-1", { gaveUp: true, hintLevel: 3 }), done("stack-1", { hintLevel: 2 })];
    expect(next(sittings).offer).toMatchObject({
      slug: "stack-2",
      reason: expect.stringMatching(/weakest pattern, trie, has no new problem.*practises stack/),
    });
  });

  it("never goes up in difficulty after a poor result", () => {
    const poor = done("heap-1", { gaveUp: true });
    expect(next([poor]).offer).toMatchObject({ slug: "stack-1", reason: expect.stringContaining("pattern, heap,") });
    expect(next([poor, done("stack-1")]).offer.slug).toBe("stack-2");
    const easy = [done("stack-1"), done("stack-2")];
    expect(next([...easy, poor]).offer).toMatchObject({ status: "review", slug: "heap-1" });
    expect(next([...easy, poor, done("heap-1")]).offer).toMatchObject({ status: "new", slug: "heap-2" });
  });

  it("takes the lower scores as the weaker of two patterns, and one decent session as no weakness", () => {
    const scored = (slug, Coding, change = {}) => done(slug, { mode: "coach", scores: { Coding }, ...change });
    const weak = (...sittings) =>
      progressOf({ sittings, skipped: [] }, new Date()).weakPatterns.map(({ pattern }) => pattern);
    expect(weak(scored("stack-1", 2), scored("heap-1", 1))).toEqual(["heap", "stack"]);
    expect(weak(scored("stack-1", 3, { decision: "Lean Hire" }))).toEqual([]);
    expect(weak(scored("stack-1", 3, { decision: "Lean No Hire" }))).toEqual(["stack"]);
    expect(weak(scored("stack-1", 3), scored("stack-2", 3))).toEqual(["stack"]);
  });

  it("puts a due review before a new problem, in its own workspace and mode", () => {
    const place = folder();
    const { offer, assignment, choices } = next([done("heap-1", { mode: "coach", place })], { day: "2021-01-01" });
    expect(offer).toMatchObject({ status: "review", command: "tdd-pair review heap-1" });
    expect(assignment).toMatchObject({ dir: place, mode: "coach" });
    expect(choices[1].command).toBe("tdd-pair review heap-1 --mode practice");
  });

  it("moves a review here when its workspace is gone", () => {
    const { offer, assignment } = next([done("heap-1", { place: `${root}/gone` })], { day: "2021-01-01" });
    expect([offer.command, assignment.dir]).toEqual(['tdd-pair review heap-1 --dir "."', root]);
  });

  it("puts this workspace's paused session first, unless another mode is asked for", () => {
    const sittings = [done("heap-1"), unfinished("own", { mode: "coach" }), unfinished("far", { root: "/far" })];
    const day = "2021-01-01";
    expect(next(sittings, { day }).offer).toMatchObject({ status: "paused", slug: "own", command: "tdd-pair resume" });
    expect(next(sittings, { day, resumesLearner: false }).offer.command).toMatch(/^tdd-pair review own --mode coach/);
    expect(next(sittings, { day, mode: "practice" }).offer.status).toBe("review");
  });

  it("offers an abandoned problem again, and repeats the flags in its command", () => {
    const wishes = { mode: "coach", interview: true, dir: "my work" };
    const { choices } = next([unfinished("stack-1", { finished: true })], wishes);
    expect(choices).toEqual([{ mode: "coach", command: 'tdd-pair coach stack-1 --dir "my work" --interview' }]);
  });
});

describe("a review", () => {
  it("has the mode of the last session on its problem, unless one is named", () => {
    const sittings = [done("heap-1", { mode: "coach" }), done("heap-1"), done("trie-1", { mode: "coach" })];
    expect(reviewOf(sittings, " Heap-1", {}).mode).toBe("practice");
    expect(reviewOf(sittings, "heap-1", { mode: "coach" }).mode).toBe("coach");
  });
});
