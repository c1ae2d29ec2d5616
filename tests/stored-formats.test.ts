// What released versions stored. The fixtures stand for users' files, so they are never edited.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Project } from "../enforcer/phases/project.ts";
import { rollBack } from "../enforcer/phases/roll-back.ts";
import { SnapshotStore } from "../enforcer/snapshots/store.ts";
import { stateFolder } from "../enforcer/state-folder.ts";
import { migrate } from "../orchestrator/engine/migrate.ts";
import { notedRoot } from "../orchestrator/engine/moved-state.ts";
import { loadSettings } from "../orchestrator/engine/settings.ts";
import { summarize } from "../orchestrator/engine/summary.ts";
import { renderReport } from "../orchestrator/reports/page/page.ts";
import { folder, PACKAGE_ROOT, readText } from "./support/folders.ts";
import { readJournal } from "./support/journals.ts";

const FIXTURES = join(PACKAGE_ROOT, "tests/fixtures");
const TOOLS = { eslint: "linter", prettier: "formatter" };

it.each([
  [
    "format-1/solve.jsonl",
    { status: "solved", verified: true, depth: "small", cycles: { red: 3, confirming: 1 }, blockedWrites: 1 },
  ],
  ["format-1/coach.jsonl", { status: "solved", verified: true, cycles: { red: 2, confirming: 3 } }],
  ["format-1/task.jsonl", { status: "stopped", branch: "tdd/task-total-sums-the-prices" }],
  ["format-2/solve.jsonl", { status: "solved", verified: true, cycles: { red: 3, confirming: 1 } }],
  ["format-2/full-depth.jsonl", { status: "solved", verified: true, depth: "full", cycles: { red: 1 } }],
  ["format-2/test-list.jsonl", { status: "solved", verified: true, cycles: { red: 3, confirming: 1 }, requests: 8 }],
  ["format-2/coach.jsonl", { status: "stopped", paused: true, cycles: { red: 2, confirming: 0 } }],
  ["format-2/practice.jsonl", { status: "solved", verified: true, depth: "full", requests: 0 }],
  ["format-2/interview.jsonl", { status: "solved", verified: true }],
  ["format-2/given-up.jsonl", { status: "stopped", closed: true, verified: false }],
  ["format-2/task.jsonl", { status: "solved", cycles: { red: 1, confirming: 0 } }],
  [
    "format-2/task-kinds.jsonl",
    { status: "solved", cycles: { red: 2, other: 1 }, changedTests: ["tests/cart.test.js > counts"] },
  ],
  ["format-2/abandoned.jsonl", { status: "stopped", abandoned: true }],
])("opens the journal %s whole", async (name, summary) => {
  const journal = readJournal(join(FIXTURES, "journals", name));
  const lines = readText(FIXTURES, `journals/${name}`)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  expect(journal.entries).toMatchObject(
    lines.map((line) => (line.by in TOOLS ? { ...line, by: TOOLS[line.by] } : line)),
  );
  expect(summarize(journal.mode, journal.state)).toMatchObject(summary);
  expect(await renderReport(journal)).toContain(journal.state.start.title);
});

it("gives format 1's rejections their cause, and a questioned value its finding", () => {
  const claim = { args: [[2, 5]], answer: 4 };
  expect(migrate({ type: "rejected", role: "driver", fault: "In question.\nMore.", questioned: claim })).toMatchObject({
    cause: "In question.",
    findings: [{ code: "value-questioned", data: { claim } }],
  });
  const current = { type: "rejected", role: "driver", fault: "a\nb", cause: "c", findings: [] };
  expect(migrate(current)).toEqual(current);
});

it("opens format 1's snapshots, enforcer state, test runs, rules and settings", async () => {
  const root = folder({ ".pi/tdd/rules.json": readText(FIXTURES, "state/rules-1.json"), "src/a.txt": "first\n" });
  mkdirSync(stateFolder(root), { recursive: true });
  execFileSync("tar", ["xzmf", join(FIXTURES, "state/format-1.tar.gz")], { cwd: stateFolder(root) });

  const store = await SnapshotStore.open(root);
  expect(await store.read(await store.kept("kept"), "src/a.txt")).toBe("first\n");
  await store.recover((await store.recoveryPoints())[0].id);
  expect(readText(root, "src/a.txt")).toBe("undone\n");

  const project = new Project(root);
  const { visit, rules } = await project.enforced();
  expect([visit.phase, rules.red.globs, rules.timeoutSeconds]).toEqual(["green", ["src/**"], 30]);
  expect(project.runs.read(visit.id)).toMatchObject({ outcome: "completed", commands: [{ exitCode: 1 }] });
  expect(loadSettings(root, join(FIXTURES, "state/settings-1.yaml"))).toMatchObject({
    model: "maker/large",
    roles: { driver: { tools: ["read", "write"] } },
    limits: { cycles: 12, costUsd: 0.5 },
  });
});

it("opens an enforcer state with the agent's edits, and a noted root", async () => {
  const root = folder({
    ".pi/tdd/rules.json": readText(FIXTURES, "state/rules-1.json"),
    "src/a.txt": "agent\n2\n3\nmine\n",
  });
  mkdirSync(stateFolder(root), { recursive: true });
  execFileSync("tar", ["xzmf", join(FIXTURES, "state/format-1-edits.tar.gz")], { cwd: stateFolder(root) });
  await rollBack(new Project(root));
  expect([readText(root, "src/a.txt"), notedRoot(stateFolder(root))]).toEqual(["1\n2\n3\nmine\n", "/shop"]);
});
