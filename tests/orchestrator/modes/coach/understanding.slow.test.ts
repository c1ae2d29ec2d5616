import { describe, expect, it, vi } from "vitest";
import { Judge } from "../../../../orchestrator/exercise/judge/judge.ts";
import { cli } from "../../../support/cli.ts";
import { coached, RIGHT } from "../../../support/coach.ts";
import { git, writeFiles } from "../../../support/folders.ts";
import { CODE, code, DIR, FIRST_GAP, SOLUTION, write } from "../../../support/gaps.ts";

const POST_MORTEM = `${DIR}/POST_MORTEM.md`;
const EXPLANATION = "O(n) time and O(1) space: widest is the largest gap seen.";

describe("a line that is no command", () => {
  it("is never graded when it is a question, even if the Coach adds a verdict", async () => {
    const session = await coached();
    const summary = await session.coach(
      ...[{ [CODE]: SOLUTION }, "continue", "¿Qué es un invariante?", RIGHT],
      ...["What does space complexity mean?", "And time?", "Is it memory?", EXPLANATION],
    );

    expect(summary).toMatchObject({ status: "solved", verified: true });
    expect([...session.eventsOf("checkpoint"), ...session.eventsOf("explained")].map(({ verdict }) => verdict)).toEqual(
      ["right", "right"],
    );
    expect(session.said().match(/how much memory/g)).toHaveLength(4);
    expect(session.eventsOf("verification")).toHaveLength(2);
    const debrief = session.read(POST_MORTEM);
    expect(debrief).toContain("- **Hiring decision**: Hire");
    expect(debrief).toMatch(/Closing answer \(right\)\*\*: O\\?\(n.*\n- \*\*Measured growth\*\*: (?!not measured)/);
    expect(debrief).toContain("the learner gave none.");
  });

  it("counts neither way when the Coach does not say what it was", async () => {
    const session = await coached(({ role, prompt }) =>
      role === "Coach" && prompt.includes("any language:\nhm")
        ? { text: "No.\n\n## HANDOFF\n- **Verdict**: wrong" }
        : undefined,
    );
    await session.coach("[4] gives 0", "hm");
    expect(session.eventsOf("checkpoint").map(({ verdict }) => verdict)).toEqual(["unjudged"]);
  });

  it("gets a level 1 hint first when the learner does not know, and never holds them at a checkpoint", async () => {
    const session = await coached();
    await session.coach("[4] gives 0", "idk", "no sé", "idk");
    expect(session.eventsOf("hint").map(({ level }) => level)).toEqual([1, 2]);
    expect(session.asked.at(-1)).toContain("Write your code in widest-gap.ts");
    expect(session.eventsOf("checkpoint").map(({ verdict }) => verdict)).toEqual(["unjudged"]);
  });

  it("runs the code when it asks for that, with prints, and the roles see what came before", async () => {
    const prompts: Record<string, string> = {};
    const session = await coached(({ role, prompt }) => void Object.assign(prompts, { [role]: prompt }));
    await session.coach(
      ...["[1,6] gives 6", "sorry, [1,6] gives 5", RIGHT],
      ...[
        { [CODE]: code('console.log("saw", posts.length);\n  return 77;') },
        "try it on 3 and 9",
        "run my code",
        "why?",
      ],
    );
    expect(session.said()).toMatch(/saw 2[\s\S]*77[\s\S]*1 failed[\s\S]*saw 2/);
    expect(session.said()).not.toContain(DIR);
    expect([session.eventsOf("attempt"), session.eventsOf("hint")]).toEqual([[], []]);
    expect(prompts.Driver).toMatch(/Learner: \[1,6\] gives 6\nOrchestrator: Your expected value differs/);
    expect(prompts.Coach).toMatch(/Learner: run my code\nOrchestrator: .*1 failed/);
  });
});

describe("checkpoints that end right", () => {
  it("have passed, and are no trigger, whatever came before", async () => {
    const session = await coached();
    await session.coach(
      ...["[4] gives 0", "a guess", RIGHT, { [CODE]: code("return 0;") }, "continue"],
      ...[
        "[1,6] gives 5",
        "a guess",
        RIGHT,
        { [CODE]: SOLUTION },
        "continue",
        "done",
        "expect(widestGap([2,4])).toBe(2)",
        EXPLANATION,
      ],
    );
    expect(session.eventsOf("done-refused").map(({ findings }) => findings[0].code)).toEqual(["own-test-needed"]);
    expect(session.read(POST_MORTEM)).toMatch(/2 of 2 ended right[\s\S]*PASS at try 2[\s\S]*Triggers\*\*: None/);
  });
});

describe("a learner who comes back", () => {
  it("sees the failing test and the TODOs", async () => {
    const session = await coached();
    await session.coach("[1,6] gives 5", RIGHT, { [CODE]: code("return 1;") }, "quit");
    const before = session.said().length;
    await session.resume();
    expect(session.said().slice(before)).toMatch(/widestGap\(\[1, ?6\]\)[\s\S]*1 failed[\s\S]*TODO 1: .*\n.*TODO 2: /);
  });
});

describe("a learner who gives up", () => {
  it("is asked first, keeps their file, and sees only a solution that the judge has passed", async () => {
    const mine = code("return 1;");
    const session = await coached(({ role, nth }) =>
      role === "Navigator"
        ? {
            calls: [
              write(CODE, nth === 1 ? FIRST_GAP : SOLUTION),
              ["handoff", { next: "done", approach: "Compare neighbours." }],
            ],
          }
        : undefined,
    );
    const summary = await session.coach(
      "[1,6] gives 5",
      RIGHT,
      { [CODE]: mine },
      "me rindo",
      "hint",
      "me rindo",
      "me rindo",
    );

    expect(summary).toMatchObject({ status: "stopped", closed: true, verified: false });
    expect(session.eventsOf("hint")).toHaveLength(1);
    expect(session.eventsOf("worked-solution")).toEqual([
      expect.objectContaining({
        text: expect.stringMatching(/^Compare neighbours.[\s\S]*Math\.max[\s\S]*It is verified/),
      }),
    ]);
    expect([session.read(CODE), git(session.root, "status", "--porcelain")]).toEqual([mine, ""]);
    const debrief = session.read(POST_MORTEM);
    expect(debrief).toMatch(
      /gave up, so the problem is not solved[\s\S]*decision\*\*: No Hire[\s\S]*## Worked Solution/,
    );
    await expect(session.resume()).rejects.toThrow("no unfinished session");
    const checked = await cli(["check", "--all", "--json"], { cwd: session.root });
    expect(checked.stdout).toContain("given up");
    expect(await session.coach("quit")).toMatchObject({ dir: "reviews/7001-widest-gap/1" });
  });

  it("keeps a verified solution when it is only the closing question that they give up", async () => {
    const session = await coached();
    const summary = await session.coach({ [CODE]: SOLUTION }, "done", RIGHT, "hint", "hint", "hint", "me rindo");
    expect([summary.paused, session.eventsOf("explained")]).toEqual([true, []]);
    expect(await session.resume("give up")).toMatchObject({ status: "solved", verified: true });
    expect(session.eventsOf("gave-up")).toEqual([]);
    expect(session.read(POST_MORTEM)).toMatch(/Closing answer \(left unanswered\)[\s\S]*closing answers: unanswered/);
  });

  it("can do so when the requests have run out", async () => {
    const session = await coached(undefined, { settings: { limits: { requests: 1 } } });
    expect(await session.coach("[4] gives 0")).toMatchObject({ limit: "requests" });
    expect(await session.resume("give up")).toMatchObject({ closed: true });
    expect(session.read(POST_MORTEM)).toMatch(/decision\*\*: No Hire[\s\S]*no worked solution/);
  });
});

describe("the end of a session", () => {
  it("asks the checkpoint again after a miss, so that the learner can make up for it", async () => {
    const session = await coached();
    await session.coach(
      ...["[4] gives 0", RIGHT, { [CODE]: code("return 0;") }, "continue"],
      ...[
        "expect(widestGap([1,6])).toBe(5)",
        "a guess",
        "a guess",
        "a guess",
        { [CODE]: SOLUTION },
        "continue",
        "done",
        RIGHT,
        EXPLANATION,
      ],
    );
    expect(session.read(POST_MORTEM)).toMatch(/2 of 3 ended right[\s\S]*decision\*\*: Hire/);
    expect(session.eventsOf("closing").map(({ question }) => question)).toEqual(["checkpoint", "explanation"]);
  });

  it("does not take code that was saved during verification for verified", async () => {
    const session = await coached();
    const verify = Judge.prototype.verify;
    const spy = vi.spyOn(Judge.prototype, "verify").mockImplementation(function (...args) {
      if (spy.mock.calls.length === 2) writeFiles(session.root, { [CODE]: FIRST_GAP });
      return verify.apply(this, args);
    });
    const summary = await session
      .coach({ [CODE]: SOLUTION }, "done", RIGHT, EXPLANATION)
      .finally(() => spy.mockRestore());
    expect(summary).toMatchObject({ paused: true, verified: false });
    expect(session.eventsOf("done")).toEqual([]);
  });
});
