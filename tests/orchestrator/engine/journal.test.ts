import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { resume } from "../../../api/sessions.ts";
import { Journal } from "../../../orchestrator/engine/journal.ts";
import { nextStep } from "../../../orchestrator/engine/loop.ts";
import { fold } from "../../../orchestrator/engine/mode.ts";
import { rejection, unusable } from "../../../orchestrator/engine/rejection.ts";
import { findUnfinished } from "../../../orchestrator/engine/stored-sessions.ts";
import { summarize } from "../../../orchestrator/engine/summary.ts";
import { parseProblem } from "../../../orchestrator/exercise/problem/parse.ts";
import { wantedExercise } from "../../../orchestrator/exercise/session/start.ts";
import { coachMode } from "../../../orchestrator/modes/coach/mode.ts";
import { solveMode } from "../../../orchestrator/modes/solve/mode.ts";
import { taskMode } from "../../../orchestrator/modes/task/mode.ts";
import { planFromRequest } from "../../../orchestrator/modes/task/request.ts";
import { currentSession } from "../../../orchestrator/reports/status.ts";
import { folder } from "../../support/folders.ts";
import { BRANCH, DIR, STATEMENT, TESTS } from "../../support/gaps.ts";
import { readJournal } from "../../support/journals.ts";

const problem = parseProblem(STATEMENT);
const plan = planFromRequest("total sums the prices");
const PLACE = { title: "Work", dir: DIR, branch: BRANCH };
const test = { file: TESTS, name: "one" };
const red = (more = {}) => ({
  type: "red",
  confirming: false,
  test,
  required: [],
  evidence: "",
  handoff: "",
  next: "red",
  ...more,
});
const green = (next) => ({ type: "green", snapshot: "g", handoff: "", approach: "", next });
const committed = { type: "committed", commit: "c", subject: "s" };
const started = { type: "turn-started", role: "driver", model: "m", snapshot: "b" };
const ended = (more = {}) => ({ type: "turn-ended", role: "driver", text: "", versions: [], drafts: {}, ...more });
const rejected = rejection("driver", [unusable("No.")]);

describe.each([
  [solveMode, { problem }],
  [coachMode, { problem }],
  [taskMode, { plan }],
])("the mode $name", (mode, subject) => {
  const after = (...events) =>
    fold(
      mode,
      { type: "started", format: 2, at: new Date(0).toISOString(), subject: { kind: mode.name, ...subject }, ...PLACE },
      events.map((event, second) => ({ ...event, at: new Date(second * 1000).toISOString() })),
    );

  it.each([
    ["red", []],
    ["abandon", [started]],
    ["green", [red()]],
    ["research", [started, ended({ question: "How?" }), red()]],
    ["red", [started, ended({ question: "How?" })]],
    ["commit", [red({ confirming: true })]],
    ["refactor", [red(), green("refactor")]],
    // Only the Driver ends a task's criterion.
    [mode === taskMode ? "red" : "done", [red(), green("done"), committed]],
    ["dispute", [red(), { type: "disputed", reason: "" }]],
    ["red", [red(), { type: "disputed", reason: "" }, { type: "ruled", withdrawn: true, by: "driver", reason: "" }]],
    ["refactor", [{ type: "done-refused", findings: [], unmet: [], owner: "navigator" }]],
    ["wrap-up", [{ type: "done" }]],
  ])("goes on to %s", (step, events) => {
    expect(nextStep(after(...events), true)).toBe(step);
  });

  it("forgets rejections after a stop, and not after a crash", () => {
    expect(after(rejected, { type: "resumed" }).rejections.driver).toHaveLength(1);
    expect(after(rejected, { type: "stopped", reason: "" }, { type: "resumed" }).rejections).toEqual({});
  });

  it("reads back from its journal the state that it had, and claims nothing before the end", () => {
    const journal = Journal.create(folder(), mode, { subject, ...PLACE });
    journal.record({ type: "prepared" }, started, ended(), rejected, red(), green("red"), committed);
    expect(readJournal(journal.path).state).toEqual(journal.state);
    expect(summarize(mode, journal.state)).toMatchObject({ status: "stopped", verified: false, cycles: { red: 1 } });
  });

  it("refuses another mode's subject", () => {
    const { path } = Journal.create(folder(), mode, { subject: { problem, plan }, ...PLACE });
    writeFileSync(path, readFileSync(path, "utf8").replace(/"(problem|plan)":/g, '"other":'));
    expect(() => readJournal(path)).toThrow("Line 1 of the journal");
  });
});

describe("a journal that cannot be read whole", () => {
  const UNKNOWN = '{"type":"from-the-future","at":"2020-01-01T00:00:00.000Z"}\n';
  function stored(change: (text: string) => string, finished: boolean) {
    const root = folder();
    const journal = Journal.create(root, solveMode, { subject: { problem }, ...PLACE });
    journal.record(red(), green("red"), committed, ...(finished ? [{ type: "solved" }] : []));
    writeFileSync(journal.path, change(readFileSync(journal.path, "utf8")));
    return root;
  }
  const other = (root) => wantedExercise(root, "solve", { ...problem, slug: "other" }).find();

  it.each([UNKNOWN, "{ torn\n", '{"type":"red","at":"2020-01-01T00:00:00.000Z"}\n'])(
    "is still shown when finished, with the line %j",
    (line) => {
      const root = stored((text) => text.replace("\n", `\n${line}`) + line, true);
      expect(findUnfinished(root)).toBeUndefined();
      expect(currentSession(root).summary).toMatchObject({ status: "solved", cycles: { red: 1 } });
    },
  );

  it.each([
    [(text) => text + UNKNOWN, /Line 5 of the journal .* is damaged, or from a newer/],
    [(text) => text.replace(/"format":\d+/, '"format":99'), /has format 99.*Upgrade/],
    [(text) => text.replace('"kind":"solve"', '"kind":"future"'), /Line 1 of the journal/],
    [(text) => `garbage${text}`, /Line 1 of the journal/],
  ])("is refused with its cause when unfinished, and blocks no other problem", async (change, message) => {
    const root = stored(change, false);
    expect(other(root)).toBeUndefined();
    await expect(resume({ dir: root })).rejects.toThrow(message);
  });
});
