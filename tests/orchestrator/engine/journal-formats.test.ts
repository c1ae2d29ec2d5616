// Journals that scripted sessions left. They stand for what users have stored, so they are never edited.
import { join } from "node:path";
import { expect, it } from "vitest";
import { Journal } from "../../../orchestrator/engine/journal.ts";
import { summarize } from "../../../orchestrator/engine/summary.ts";
import { renderReport } from "../../../orchestrator/reports/page/page.ts";
import { PACKAGE_ROOT, readText } from "../../support/folders.ts";

it.each([
  ["format-1/solve.jsonl", { status: "solved", verified: true, cycles: { red: 3, confirming: 1 }, blockedWrites: 1 }],
  ["format-1/coach.jsonl", { status: "solved", verified: true, cycles: { red: 2, confirming: 3 } }],
  ["format-1/task.jsonl", { status: "stopped", branch: "tdd/task-total-sums-the-prices" }],
])("opens %s whole", (name, summary) => {
  const path = join("tests/fixtures/journals", name);
  const journal = Journal.read(join(PACKAGE_ROOT, path));

  expect(journal.entries).toMatchObject(
    readText(PACKAGE_ROOT, path)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
  expect(summarize(journal.state)).toMatchObject(summary);
  expect(renderReport(journal)).toContain(journal.state.start.title);
});
