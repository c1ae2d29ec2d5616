import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadProblem } from "../../orchestrator/exercise/problem/load.ts";
import { parseProblem } from "../../orchestrator/exercise/problem/parse.ts";
import { readmeOf } from "../../orchestrator/exercise/problem/readme.ts";
import { trackProblems } from "../../orchestrator/exercise/problem/track.ts";
import { doubtOracle, mayDoubt } from "../../orchestrator/exercise/session/oracle.ts";
import { wantedExercise } from "../../orchestrator/exercise/session/start.ts";
import { folder, git, PACKAGE_ROOT, repository, writeFiles } from "../support/folders.ts";
import { BRANCH, DIR, ORACLE, STATEMENT } from "../support/gaps.ts";

const SLUG = "surface-snow";
const shipped = (path) => readFileSync(join(PACKAGE_ROOT, path), "utf8");
const load = (source, cwd = folder()) => loadProblem(source, { cwd });
const materialOf = async (mode, problem, root = folder()) =>
  (await wantedExercise({ root }, mode, problem).start()).subject.material;

describe("the track", () => {
  const track = trackProblems();

  it("has 24 problems in at least 12 patterns", () => {
    expect(new Set(track.map(({ problem }) => problem.number)).size).toBe(24);
    expect(track).toHaveLength(24);
    expect(new Set(track.map(({ pattern }) => pattern)).size).toBeGreaterThanOrEqual(12);
  });

  it("goes from easy to hard", () => {
    expect(track.map(({ problem }) => problem.difficulty).join(" ")).toMatch(/^(easy )+(medium )+(hard ?)+$/);
  });

  it("is packaged, and listed in the docs", () => {
    expect(JSON.parse(shipped("package.json")).files).toContain("track");
    for (const { problem } of track) expect(shipped("docs/track.md")).toContain(`\`${problem.slug}\``);
  });
});

describe("loading", () => {
  it("finds a problem by its slug or number, also beside a folder of that name", async () => {
    expect(await load(SLUG)).toMatchObject({ slug: SLUG, number: 9309 });
    expect(await load("9309")).toMatchObject({ slug: SLUG });
    expect(await load(SLUG, folder({ [`${SLUG}/notes.txt`]: "" }))).toMatchObject({ number: 9309 });
  });

  it("prefers a file", async () => {
    expect(await load(SLUG, folder({ [SLUG]: STATEMENT }))).toMatchObject({ slug: "widest-gap" });
  });
});

describe("a session's material", () => {
  const oracle = shipped(`track/${SLUG}/oracle.ts`);

  it.each([
    ["coach", SLUG],
    ["practice", join(PACKAGE_ROOT, "track", SLUG, "problem.md")],
  ])("is all of it in %s mode, also in a review of a journal's problem", async (mode, source) => {
    const problem = await load(source);
    const material = await materialOf(mode, problem);
    expect(material).toEqual({
      oracle,
      solution: shipped(`track/${SLUG}/solution.ts`),
      hints: [expect.stringMatching(/^Which .*\?$/), expect.stringContaining("stack"), expect.stringMatching(/^```/)],
    });
    expect(await materialOf(mode, { ...JSON.parse(JSON.stringify(problem)), review: 1 })).toEqual(material);
  });

  it("is the oracle alone in an auto-solve", async () => {
    expect(await materialOf("solve", await load(SLUG))).toEqual({ oracle });
  });

  it("is nothing for another problem with the same slug", async () => {
    const other = parseProblem(shipped(`track/${SLUG}/problem.md`).replace("starts bare", "starts white"));
    expect(await materialOf("coach", other)).toBeUndefined();
  });
});

describe("a review's oracle", () => {
  const problem = parseProblem(STATEMENT);
  const oracleFor = async (root, review, given = problem) =>
    (await materialOf("coach", { ...given, review }, root))?.oracle;

  function commitAttempt(root, branch, dir, oracle) {
    git(root, "switch", "-qc", branch, "main");
    writeFiles(root, { [`${dir}/README.md`]: readmeOf(problem), [`${dir}/widest-gap.oracle.ts`]: oracle });
    git(root, "add", "-A");
    git(root, "commit", "-qm", "attempt");
  }

  it("is the latest that was committed, whichever branch is checked out", async () => {
    const root = repository();
    commitAttempt(root, BRANCH, DIR, "first\n");
    writeFiles(root, { [ORACLE]: "not committed\n" });
    expect(await oracleFor(root, 1)).toBe("first\n");
    git(root, "switch", "-qf", "main");
    expect(await oracleFor(root, 1)).toBe("first\n");
    commitAttempt(root, "review/7001-widest-gap-1", "reviews/7001-widest-gap/1", "second\n");
    expect(await oracleFor(root, 3)).toBe("second\n");
  });

  it("is found under another number, once its branch is gone", async () => {
    const root = repository();
    commitAttempt(root, "mine", "leetcode/hard/0042-widest-gap", "first\n");
    expect(await oracleFor(root, 1)).toBe("first\n");
  });

  it("is missing after the statement has changed, and without a repository", async () => {
    const root = repository();
    commitAttempt(root, BRANCH, DIR, "first\n");
    expect(await oracleFor(root, 1, parseProblem(STATEMENT.replace("250", "500")))).toBeUndefined();
    expect(await oracleFor(folder(), 1)).toBeUndefined();
  });
});

describe("a doubt", () => {
  const claim = { args: [[4]], answer: 0 };
  function exercise(material, doubts) {
    const state = { material, oracle: { source: "given", depth: "full", doubts } };
    return {
      state,
      problem: parseProblem(STATEMENT),
      session: { journal: { state }, settings: { limits: { disputes: 2 } } },
    };
  }

  it.each([
    [[], "oracle-doubted"],
    [[{ claim }], "no-oracle"],
  ])("leaves the track's oracle in place, and not a review's (%#)", (doubts, otherwise) => {
    const ofTrack = exercise({ oracle: "given", solution: "reference" }, doubts);
    expect(mayDoubt(ofTrack, claim)).toBe(false);
    expect(doubtOracle(ofTrack, claim)).toEqual({ type: "oracle", source: "given", depth: "full" });
    expect(doubtOracle(exercise({ oracle: "given" }, doubts), claim).type).toBe(otherwise);
  });
});
