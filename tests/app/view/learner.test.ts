import { describe, expect, it, onTestFinished, vi } from "vitest";
import { typeset } from "../../../app/cli/typeset.ts";
import { describeEvent } from "../../../app/view/events.ts";
import { LiveStatus } from "../../../app/view/live-status.ts";
import { describeStatus, describeSummary, statusLine } from "../../../app/view/status.ts";
import { summarize } from "../../../orchestrator/engine/summary.ts";
import { journalOf, practised, red } from "../../orchestrator/reports/progress/journals.ts";

const PIPE = process.stdout.isTTY ? Object.create(process.stdout, { isTTY: { value: false } }) : process.stdout;
const textOf = (lines) => lines.map(({ text }) => text).join("\n");

function shown(event, stream = PIPE) {
  return typeset(describeEvent(event, journalOf([]).state), stream);
}
const coachSays = (text, stream) => shown({ type: "said", by: "coach", text }, stream);

describe("Markdown on the command line", () => {
  it("drops the marks of emphasis, and keeps code and formulas", () => {
    const formulas = "a * b * c, n*m*k, 2**n + 2**m, x_y_z, __proto__, Array<number> and `a*b`";
    expect(coachSays(`**Why** ${formulas}?`)).toBe(`Coach: Why ${formulas}?`);
    const code = "```ts\nif (a) {\n  return a*b * c; // **x**\n}\n```";
    expect(coachSays(code)).toBe(`Coach:\n\n${code}`);
    expect(shown({ type: "worked-solution", text: code })).toBe(`Worked solution\n\n${code}`);
  });

  it("wraps a list to the terminal's width", () => {
    vi.stubEnv("NO_COLOR", "1");
    const narrow = Object.create(process.stdout, {
      isTTY: { value: true },
      columns: { value: 16 },
      getColorDepth: { value: () => 1 },
    });
    expect(coachSays("1. one two three four five", narrow)).toBe("Coach:\n\n1. one two three\n   four five");
  });

  it("lets no text steer the terminal or hide a link's address", () => {
    const text = coachSays("\x1b[2Ja \x07&#27;[2J [here](http://localhost/x)");
    expect(text).toBe("Coach: a &#27;[2J here (http://localhost/x)");
  });

  it("wraps plain lines between words at their indentation, but not in a pipe", () => {
    const narrow = Object.create(process.stdout, { isTTY: { value: true }, columns: { value: 12 } });
    const said = { type: "said", by: "orchestrator", text: "one two three\n\n  four five six" };
    expect(shown(said, narrow)).toBe("one two\nthree\n\n  four five\n  six");
    expect(shown(said)).toBe(said.text);
  });

  it("leaves a program's prints as they are", () => {
    expect(shown({ type: "said", by: "orchestrator", text: "# **1**" })).toBe("# **1**");
  });
});

describe("a learner's view", () => {
  it.each(["coach", "practice"])("names the folder and its files on resuming in %s mode", (kind) => {
    expect(describeEvent({ type: "resumed" }, journalOf([], { kind }).state).text).toMatch(
      /7001-widest-gap in your editor:\n {2}README.md .*\n {2}widest-gap.ts .*\n {2}widest-gap.test.ts /,
    );
  });

  it("hides what passes between the roles", () => {
    const event = { type: "rejected", role: "coach", cause: "It gave away: use a stack" };
    expect(describeEvent(event, journalOf([]).state)).toBeUndefined();
  });

  it("says when the Coach is thinking", () => {
    const { state } = journalOf([{ type: "turn-started", role: "coach", model: "scripted" }]);
    expect(statusLine(state, true)).toBe("The Coach is thinking… · Coaching · cycle 1");
  });

  it.each([
    [{ prepared: false }, "Preparing the problem…"],
    [{}, "Checking your work…"],
    [{ stage: "done" }, "Checking your solution…"],
    [{ stage: "wrap-up" }, "Wrapping up…"],
    [{ stage: "wrap-up", running: { role: "coach" } }, "The Coach is writing your debrief…"],
    [{ gaveUp: "2020", running: { role: "navigator" } }, "Preparing the worked solution…"],
    [{ running: { role: "driver" } }, "The Driver is writing the test…"],
    [{ running: { role: "driver" }, handedIn: ["a"] }, "The Driver is reading your tests…"],
  ])("says what the learner waits for at %o", (change, text) => {
    expect(statusLine({ ...journalOf([]).state, ...change }, true, true).split(" · ")[0]).toBe(text);
  });

  it("shows the counts while it asks, and its work from the answer on", async () => {
    const texts = [];
    const status = new LiveStatus((text) => texts.push(text));
    status.update(journalOf([{ type: "tests", passed: 4, failed: 0, skipped: 0 }]).state);
    expect(await status.following({ ask: async () => "done" }).ask("", AbortSignal.any([]))).toBe("done");
    const busy = "Checking your work… · Coaching · cycle 1";
    expect(texts).toEqual([busy, "Coaching · cycle 1 · 4 passed, 0 failed", busy]);
  });

  it.each(["checkpoint", "explained", "followed-up"])("words the verdict of %s", (type) => {
    expect(["right", "partly", "wrong", "unjudged"].map((verdict) => shown({ type, verdict }))).toEqual([
      "Right.",
      "Partly right.",
      "Not right.",
      "That counts neither way.",
    ]);
    expect(shown({ type, verdict: "wrong", passed: true })).toBe("That question stays unanswered.");
  });

  it("explains RED and GREEN at the first failing test only", () => {
    const later = journalOf([red("one"), { type: "committed", commit: "abc1234", subject: "learn" }]);
    expect(shown(red("one"))).toContain("RED means");
    expect(describeEvent(red("two"), later.state).text).not.toContain("RED means");
  });

  it("says in plain words that a problem is solved", () => {
    const { mode, state } = practised();
    const summary = { ...summarize(mode, state), depth: "full" };
    for (const lines of [describeSummary(summary, "", true), describeStatus({ state, summary, running: false }, "")])
      expect(textOf(lines)).toMatch(/Solved and verified\. The answers matched a separate solution's/);
  });

  it("runs the clock in practice and in an interview, until it is stopped", () => {
    const [practice, coach] = [journalOf([], { kind: "practice" }).state, journalOf([]).state];
    vi.useFakeTimers({ now: new Date(practice.lastAt) });
    onTestFinished(() => vi.useRealTimers());
    const texts = [];
    const status = new LiveStatus((text) => texts.push(text));
    void status.following({ ask: () => new Promise(() => {}) }).ask("", AbortSignal.any([]));
    status.update({ ...practice, activeMs: 59_000 });
    vi.advanceTimersByTime(1000);
    status.update({ ...coach, interview: true });
    status.stop();
    vi.advanceTimersByTime(5000);
    expect(texts).toEqual(["Practice 0:59", "Practice 1:00", "Interview 0:01 · cycle 1"]);
  });

  it("offers a review and no resume after giving up, and counts no requests in practice", () => {
    const { mode, state } = practised({ gaveUp: true });
    const summary = summarize(mode, state);
    expect(textOf(describeSummary(summary, "tdd-pair resume", true))).toBe("You gave up.");
    const status = textOf(describeStatus({ state, summary, running: false }, "/tdd-pair resume", "/"));
    expect(status).toContain("To try again: /tdd-pair review widest-gap");
    expect(status).not.toMatch(/resume|Stopped/);
  });
});
