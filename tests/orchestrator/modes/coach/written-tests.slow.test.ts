import { expect, it } from "vitest";
import { coach, fix, solveMany } from "../../../../api/sessions.ts";
import { parseProblem } from "../../../../orchestrator/exercise/problem/parse.ts";
import { coached, coachReply, RIGHT } from "../../../support/coach.ts";
import { git } from "../../../support/folders.ts";
import {
  CASES,
  CODE,
  code,
  FIRST_200,
  FIRST_GAP,
  oracle,
  STATEMENT,
  suite,
  TESTS,
  writesOracle,
} from "../../../support/gaps.ts";

it("keeps the learner's comment and line endings when the Driver adds a test", async () => {
  const session = await coached(({ role, prompt }) => coachReply({ role, prompt: prompt.replaceAll("\r", "") }));
  const comment = (text) => text.replace(/\}\);\n$/, "  // idea: try negatives\n});\n").replaceAll("\n", "\r\n");
  await session.coach(
    "[4] gives 0",
    RIGHT,
    { [CODE]: code("return 0;"), [TESTS]: comment },
    "continue",
    "[1,6] gives 5",
  );
  expect(session.read(TESTS)).toMatch(/idea: try negatives[\s\S]*\[1, ?6\]/);
  expect(session.read(TESTS)).not.toMatch(/[^\r]\n/);
  expect(session.eventsOf("suite-agreed").at(-1).suite).toBe(session.read(TESTS));
});

it("writes no test that would hold the oracle's code, and says what is wrong", async () => {
  const source = `${oracle()}\nexport function accepts(args, output) { return output === fast(args[0]); }\n`;
  const session = await coached(({ role }) => (role === "Verifier" ? writesOracle(source) : undefined));
  const several = STATEMENT.replace(
    "there is no gap.",
    "there is no gap. If there are multiple answers, return any of them.",
  );
  await coach(parseProblem(several), { ...(await session.sessionOptions()), learner: { ask: async () => undefined } });
  const summary = await session.resume({ [TESTS]: suite(CASES[1]), [CODE]: FIRST_200 }, "continue", "continue", "done");
  expect(summary.paused).toBe(true);
  expect(session.eventsOf("case-dropped")).toHaveLength(1);
  expect(session.eventsOf("done-refused").at(-1).unmet.join()).toContain("widestGap(");
  expect(session.read(TESTS)).not.toMatch(/accepts|fast/);
});

it("leaves an attempt that was given up to `review`, although it passes the examples", async () => {
  const session = await coached();
  await session.coach({ [CODE]: FIRST_GAP }, "give up");
  const head = git(session.root, "rev-parse", "HEAD");
  const options = await session.sessionOptions();
  await expect(fix("widest-gap", { input: "[0,1,8,9]", expected: "7" }, options)).rejects.toThrow("tdd-pair review");
  const batch = await solveMany([session.problemFile], options, { jobs: 1, onOutcome() {}, onProgress() {} });
  expect(JSON.stringify(batch)).toContain("tdd-pair review widest-gap");
  expect(JSON.stringify(batch)).not.toContain('"status":"solved"');
  expect(git(session.root, "rev-parse", "HEAD")).toBe(head);
});
