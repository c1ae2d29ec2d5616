// Whole sessions in languages other than TypeScript, and several languages in one folder.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { abandon } from "../../../api/abandon.ts";
import { findNext, findReview, writeSessionReport } from "../../../api/reports.ts";
import { coach, fix, practice, resume, solve, solveMany } from "../../../api/sessions.ts";
import { parseProblem } from "../../../orchestrator/exercise/problem/parse.ts";
import { trackMaterial, trackProblems } from "../../../orchestrator/exercise/problem/track.ts";
import { cli } from "../../support/cli.ts";
import { coachReply, RIGHT } from "../../support/coach.ts";
import { folder, git, readText, repository, writeFiles } from "../../support/folders.ts";
import {
  BRANCH,
  CASES,
  CODE,
  DIR,
  ORACLE,
  oracle,
  POST_MORTEM,
  SOLUTION,
  STATEMENT,
  write,
} from "../../support/gaps.ts";
import { GAPS, replyIn } from "../../support/gaps-in.ts";
import { pair } from "../../support/pair.ts";

const PROBLEM = parseProblem(STATEMENT);
const PYTHON = GAPS.python;
const PYTHON_POST_MORTEM = `${DIR}/POST_MORTEM.python.md`;
const IN_TYPESCRIPT = {
  [`${DIR}/README.md`]: STATEMENT,
  [CODE]: SOLUTION,
  [ORACLE]: oracle(),
  [POST_MORTEM]: "# Mine\n",
};

/** An action is a line to type, or files to save. */
function learner(root: string, actions, asked: string[] = []) {
  return {
    async ask(prompt: string) {
      asked.push(prompt);
      for (let action = actions.shift(); action !== undefined; action = actions.shift()) {
        if (typeof action === "string") return action;
        writeFiles(root, action);
      }
      return undefined;
    },
  };
}

async function pairIn(language: string | undefined, options = {}, script = (move) => replyIn(move)) {
  const session = await pair(script, options);
  const given = async (more = {}) => ({ ...(await session.sessionOptions()), language, ...more });
  const said = () => session.events.flatMap((event) => ("text" in event ? event.text : [])).join("\n");
  return { ...session, given, said };
}

function expectUnchanged(root: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) expect(readText(root, path), path).toBe(text);
}

describe("solve", () => {
  // The first session on a machine builds its language's test framework.
  it.each(Object.keys(GAPS))("solves and verifies a problem in %s", { timeout: 900_000 }, async (language) => {
    const session = await pairIn(undefined, { settings: { language } });
    const summary = await solve(PROBLEM, await session.given());

    expect(summary, summary.reason).toMatchObject({ verified: true, branch: `${BRANCH}-${language}` });
    expect([session.faults(), summary.cycles]).toEqual([[], { red: 1, confirming: 3 }]);
    expect(session.read(`${DIR}/POST_MORTEM.${language}.md`)).toContain("tdd-pair depth: full");
    expect(session.read("README.md")).toContain("(verified, depth full)");
    expect(git(session.root, "status", "--porcelain")).toBe("");
    expect(session.prompts("Verifier").join()).not.toMatch(/class Solution|# The language/);
    expect(session.prompts("Driver")[0]).not.toMatch(/vitest|\bit\(|expect\(/i);
    expect(session.prompts("Reviewer")[0]).toContain("That file is TypeScript data");
  });

  it("adds a language beside a branch that is not merged, and both then merge", async () => {
    const session = await pairIn("PY");
    const { root } = session;
    await session.solve();
    git(root, "switch", "main");
    const summary = await solve(PROBLEM, await session.given());

    expect(summary, summary.reason).toMatchObject({ verified: true, dir: DIR });
    expect([session.counts.Verifier, existsSync(join(root, CODE))]).toEqual([1, false]);
    git(root, "merge", "--no-edit", BRANCH);
    expect(readdirSync(join(root, DIR)).filter((name) => /\.md$|oracle/.test(name))).toEqual([
      "POST_MORTEM.md",
      "POST_MORTEM.python.md",
      "README.md",
      "widest-gap.oracle.ts",
    ]);
    expect(session.read("README.md").match(/\(1 solved\)|7001-widest-gap/g)).toHaveLength(2);
    await expect(solve(PROBLEM, await session.given())).rejects.toThrow("is already in");
    await writeSessionReport(root, "widest-gap", join(root, "report.html"));
    expect(session.read("report.html")).toContain("test_widest_gap.py");
  });

  it("keeps another language's oracle when it writes a new one", async () => {
    const files = { ...IN_TYPESCRIPT, [ORACLE]: oracle("posts[i]") };
    const own = `${DIR}/widest-gap.python.oracle.ts`;
    const session = await pairIn("python", { root: repository(files) }, (move) =>
      move.role === "Verifier" ? { calls: [write(own, oracle())] } : replyIn(move),
    );
    expect(await solve(PROBLEM, await session.given())).toMatchObject({ verified: true });
    expectUnchanged(session.root, files);
    const checked = await cli(["check", `${DIR}/README.md`, PYTHON.code, "--json"], {
      cwd: session.root,
      env: process.env,
    });
    expect(checked.json).toMatchObject({ status: "right", verified: true });
  });

  it("refuses an unknown language and missing tools before anything is made", async () => {
    const cwd = folder({ "gap.md": STATEMENT });
    const run = (language: string, env = {}) =>
      cli(["practice", "gap.md", "--dir", "new", "--language", language], { cwd, env: { ...process.env, ...env } });
    const [unknown, missing] = await Promise.all([run("rust"), run("java", { PATH: folder(), JAVA_HOME: "" })]);

    expect([unknown.exitCode, missing.exitCode]).toEqual([2, 2]);
    expect(unknown.stderr).toMatch(/"rust" is not a language.*python/s);
    expect(missing.stderr.trim()).toMatch(/^.* was not found\. Install .*$/);
    expect(readdirSync(cwd)).toEqual(["gap.md"]);
  });
});

it("fixes the language that is named, and no other", async () => {
  const wrong = PYTHON.solution.replace("posts[1:]", "posts[1:2]");
  const suite = PYTHON.suite(CASES.slice(0, 3).map(PYTHON.test));
  const root = repository({ ...IN_TYPESCRIPT, [PYTHON.code]: wrong, [PYTHON.tests]: suite });
  const session = await pairIn("python", { root });
  const failing = { input: "[0, 1, 8]", expected: "7" };

  await expect(fix("widest-gap", failing, await session.given({ language: undefined }))).rejects.toThrow(
    /several languages.*--language python/s,
  );
  const summary = await fix("widest-gap", failing, await session.given());
  expect(summary, summary.reason).toMatchObject({ verified: true, branch: "fix/7001-widest-gap-python" });
  expect(session.read(PYTHON.tests)).toContain("test_answers_the_reported_input");
  expectUnchanged(root, IN_TYPESCRIPT);
  expect(git(root, "status", "--porcelain")).toBe("");
});

it("skips a batch's problem only in the language in which it is solved", async () => {
  const session = await pairIn("python", { root: repository(IN_TYPESCRIPT) });
  const batch = { cwd: session.root, jobs: 1, isShard: false, onOutcome() {}, onWait() {} };
  const run = async (language: string) =>
    (await solveMany([session.problemFile], await session.given({ language }), batch)).problems[0];

  expect(await run("typescript")).toMatchObject({ status: "solved", skipped: true });
  const solved = await run("python");
  expect([solved.status, solved.verified, solved.skipped], solved.reason).toEqual(["solved", true, undefined]);
  expect(await run("python")).toMatchObject({ skipped: true, depth: "full", cycles: { red: 1, confirming: 3 } });
  expect([session.counts.Verifier, existsSync(join(session.root, "support/python"))]).toEqual([undefined, true]);
  expectUnchanged(session.root, IN_TYPESCRIPT);
});

describe("a learner in Python", () => {
  it("practises beside another language, and keeps the language on resuming and in reviews", async () => {
    const root = repository(IN_TYPESCRIPT);
    const session = await pairIn("python3", { root });
    const start = async (actions, more = {}) =>
      practice(PROBLEM, await session.given({ learner: learner(root, actions), ...more }));

    await start(["quit"]);
    await abandon({ dir: root });
    expect([git(root, "branch", "--show-current"), git(root, "status", "--porcelain")]).toEqual(["main", ""]);
    expect(await start([{ [PYTHON.code]: "def widestGap(posts):\n    return 0\n" }, "run", "quit"])).toMatchObject({
      dir: DIR,
    });
    expect(session.said()).toContain("widest_gap.py no longer defines Solution, which the tests use. Keep that name.");
    await expect(start([], { language: "ts" })).rejects.toThrow("has an unfinished session in Python");
    await expect(resume(await session.given({ language: "java" }))).rejects.toThrow("cannot go on in Java");
    await expect(session.solve()).rejects.toThrow("has an unfinished practice session in Python");

    const actions = [{ [PYTHON.code]: PYTHON.solution }, "run Solution().widestGap((3, 9))", "continue"];
    expect(await start(actions, { language: undefined })).toMatchObject({ status: "solved", verified: true });
    expect(session.said()).toContain("widestGap([3,9]) gave 6");
    expect(session.said()).not.toContain("Math.max");
    expectUnchanged(root, IN_TYPESCRIPT);
    expect((await findReview("widest-gap", {})).assignment.language).toBe("python");
    expect((await findNext({ dir: root })).next.offer.command).toContain("--language python");
    expect(await start(["quit"])).toMatchObject({ dir: "reviews/7001-widest-gap/1", paused: true });
  });

  it("is told that the track's solution is in TypeScript, on giving up", async () => {
    const { problem } = trackProblems()[0];
    const session = await pairIn("python");
    const { dir } = await practice(problem, await session.given({ learner: learner(session.root, ["give up"]) }));

    const postMortem = session.read(`${dir}/POST_MORTEM.python.md`);
    expect(postMortem).toContain("The prepared solution is in TypeScript, and there is none in Python.");
    expect(postMortem).toContain(trackMaterial(problem).solution.trim());
  });

  it("gets direct help with indentation, which is no failed attempt and no hint", async () => {
    const root = repository(IN_TYPESCRIPT);
    const session = await pairIn("python", { root }, coachReply);
    const actions = [
      "def test_one_post(): assert Solution().widestGap([4]) == 0",
      RIGHT,
      { [PYTHON.code]: "class Solution:\n    def widestGap(self, posts):\n        if posts:\n        return 0\n" },
      "continue",
      "quit",
    ];
    await coach(PROBLEM, await session.given({ learner: learner(root, actions) }));

    expect(session.prompts("Coach").at(-1)).toContain("does not parse: IndentationError");
    expect([session.eventsOf("attempt"), session.eventsOf("hint")]).toEqual([[], []]);
    expect(session.said()).toMatch(/ERROR \(widest_gap.py:4\)\n {2}IndentationError: .* on line 3\n/);
  });

  it("is coached in Python's words", async () => {
    const root = repository(IN_TYPESCRIPT);
    const session = await pairIn("python", { root }, (move) =>
      move.role === "Driver" && move.prompt.includes("think it wrong")
        ? { calls: [write(PYTHON.tests, PYTHON.suite([PYTHON.test(CASES[0])])), ["handoff", { next: "continue" }]] }
        : coachReply(move),
    );
    const asked = [];
    const actions = [
      "[4] gives 0",
      RIGHT,
      "status",
      { [PYTHON.code]: PYTHON.solution },
      "continue",
      "def test_no_posts(): assert Solution().widestGap([]) == 0",
      "done",
      ...Array(4).fill(RIGHT),
    ];
    const summary = await coach(PROBLEM, await session.given({ learner: learner(root, actions, asked) }));

    expect(summary, `${session.said()}\n${asked.at(-1)}`).toMatchObject({ status: "solved", verified: true });
    expect(session.said()).toContain("\n  def test_one_post():\n      assert Solution().widestGap([4]) == 0\n");
    expect(session.eventsOf("test-owned")[1].contribution).toContain("authored");
    const everything = [session.said(), ...asked, ...session.prompts("Coach"), session.read(PYTHON_POST_MORTEM)].join(
      "\n",
    );
    expect(everything).not.toMatch(/\bit\(|expect\(|toEqual|Math\.max/);
    expectUnchanged(root, IN_TYPESCRIPT);
  });
});
