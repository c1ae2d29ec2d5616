// The real loop is cut off just before and just after each write to the journal, and started again from the disk.
// Real kills, which cost seconds each, are in faults.slow.test.ts and the batch's test.
import { describe, expect, it, vi } from "vitest";
import { coached, RIGHT } from "../../support/coach.ts";
import { git } from "../../support/folders.ts";
import { CASES, CODE, code, DIR, green, red, SOLUTION, suite, TESTS, write } from "../../support/gaps.ts";
import { pair } from "../../support/pair.ts";
import { addsSumTest, driver, leaveWork, NODE, navigator, shop, sums, taskPair } from "../modes/task/shop.ts";

const crashes = vi.hoisted(() => new Set<string>());

vi.mock("../../../orchestrator/engine/loop.ts", async (importOriginal) => {
  const { runLoop } = await importOriginal();
  const { Journal } = await import("../../../orchestrator/engine/journal.ts");
  const { readStored } = await import("../../../orchestrator/engine/stored-sessions.ts");
  // Other events can happen again after a crash, so only these mark a new place to crash at.
  const PROGRESS =
    /^(turn-ended|oracle|prepared|rejected|researched|red|green|committed|heard|understood|handled|fix-\w+|written-up)$/;
  return {
    async runLoop(session, task) {
      const { journal } = session;
      const record = journal.record.bind(journal);
      let dead = false;
      journal.record = (...events) => {
        const place = `${journal.entries.filter(({ type }) => PROGRESS.test(type)).length} ${events[0].type} ${"snapshot" in events[0] && events[0].snapshot !== undefined}`;
        const once = (side) => {
          if (!dead && crashes.has(`${side} ${place}`)) return;
          if (!dead) crashes.add(`${side} ${place}`);
          dead = true;
          throw new Error("crash");
        };
        // A line that was typed and never recorded is lost, and a learner would simply type it again.
        if (dead || events[0].type !== "heard") once("before");
        record(...events);
        once("after");
      };
      for (;;) {
        try {
          return await runLoop(session, task);
        } catch (error) {
          if (!dead) {
            journal.record = record;
            throw error;
          }
          dead = false;
          Object.assign(journal, { state: Journal.open(readStored(journal.path), journal.mode).state });
          if (journal.state.status !== "solved") record({ type: "resumed" });
        }
      }
    },
  };
});

describe("a crash at every journal boundary", { timeout: 900_000 }, () => {
  it("leaves auto-solve with the same files and commits, and repeats no finished turn", async () => {
    crashes.clear();
    const session = await pair(({ role, written, prompt }) => {
      if (written > 1 || prompt.includes("31337")) return undefined;
      if (role === "Navigator") return { calls: [write(CODE, code("return 31337;"))], text: green() };
      return role === "Driver" && written === 0
        ? {
            calls: [write(TESTS, suite(CASES[0], ["again", [4], 0], CASES[1], CASES[2]))],
            text: red({ "Research needed": "How?" }),
          }
        : undefined;
    });
    const summary = await session.solve();

    expect(crashes.size).toBeGreaterThan(80);
    expect(summary).toMatchObject({ status: "solved", verified: true, cycles: { red: 3, confirming: 1 } });
    expect(session.subjects()).toHaveLength(6);
    expect([session.read(CODE), session.read(TESTS), git(session.root, "status", "--porcelain")]).toEqual([
      SOLUTION,
      suite(...CASES),
      "",
    ]);
    const finished = session.eventsOf("turn-ended").map(({ role }) => role[0]);
    expect(finished.join("")).toBe("vdrnnndnr");
  });

  it("leaves a coach session with the learner's code, and repeats no finished turn", async () => {
    crashes.clear();
    const session = await coached();
    const lines = [
      "[1,6] gives 5",
      "[] gives 0",
      "expect(widestGap([0,1,8,9])).toBe(7)",
      "done",
      "O(n), as widest covers all.",
    ];
    const summary = await session.coach("[4] gives 0", RIGHT, "continue", { [CODE]: SOLUTION }, "continue", ...lines);

    expect(crashes.size).toBeGreaterThan(80);
    expect(summary).toMatchObject({ status: "solved", cycles: { red: 1, confirming: 3 } });
    expect(session.subjects()).toHaveLength(6);
    expect([session.read(CODE), git(session.root, "status", "--porcelain")]).toEqual([SOLUTION, ""]);
    expect(session.read(TESTS).match(/^ {2}it\(/gm)).toHaveLength(4);
    expect(session.read(`${DIR}/POST_MORTEM.md`)).toContain("decision**: Hire");
    const finished = session.eventsOf("turn-ended").map(({ role }) => role[0]);
    expect(finished.join("")).toBe("vcdcccccdcdcdccc");
  });

  it("leaves a task with one commit and the user's own work, and repeats no finished turn", async () => {
    crashes.clear();
    const root = shop(NODE, "node --test");
    leaveWork(root, NODE);
    const always = (reply) => Array(50).fill(reply);
    const session = await taskPair(root, {
      Driver: always(driver("sums", addsSumTest(NODE).calls, "DONE")),
      Navigator: always(navigator([sums(NODE)])),
    });
    const summary = await session.build("total sums the prices");

    expect(crashes.size).toBeGreaterThan(20);
    expect([summary.status, summary.reason]).toEqual(["solved", undefined]);
    expect(session.subjects()).toHaveLength(2);
    expect(session.history()).toContain("prices.reduce");
    expect(session.history()).not.toContain("MINE");
    expect(git(root, "status", "--short")).toBe(`M  README.md\n M ${NODE.paths.cart}\n?? notes.txt`);
    expect(session.eventsOf("turn-ended").map(({ role }) => role)).toEqual(["driver", "navigator", "reviewer"]);
  });
});
