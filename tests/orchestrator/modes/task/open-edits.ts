// A task's workspace with no model: the test writes as a role would.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { loadRules } from "../../../../enforcer/rules/rules.ts";
import { SharedWorkspace } from "../../../../enforcer/workspace/shared.ts";
import { workspaceOptions } from "../../../../orchestrator/engine/session.ts";
import { loadSettings } from "../../../../orchestrator/engine/settings.ts";
import { Bounds } from "../../../../orchestrator/modes/task/bounds.ts";
import { Conventions } from "../../../../orchestrator/modes/task/conventions.ts";
import { journalEditLog } from "../../../../orchestrator/modes/task/edit-log.ts";
import { applyToTask } from "../../../../orchestrator/modes/task/state.ts";
import { folder, PACKAGE_ROOT, readText, repository } from "../../../support/folders.ts";

export const rulesWith = (more = {}) => ({
  ".pi/tdd/rules.json": JSON.stringify({
    blockedInRed: "src/**",
    blockedInGreen: "tests/**",
    testCommands: "true",
    ...more,
  }),
});

/** A surveyed repository, with our own packages as its node_modules. */
export async function openEdits(files: Record<string, string>, modules = join(PACKAGE_ROOT, "node_modules")) {
  const root = repository({ ".gitignore": "node_modules\ntarget\n", ...rulesWith(), ...files });
  symlinkSync(modules, join(root, "node_modules"));
  const notices: string[] = [];
  const journal = {
    path: join(folder(), "task.jsonl"),
    state: { start: { branch: "main" }, prepared: true, edits: [], criteria: [], lastCommit: undefined },
    record(event) {
      if (event.type === "notice") notices.push(event.text);
      Object.assign(journal.state, applyToTask(journal.state, event));
    },
  };
  const run = { root, journal, settings: loadSettings(root), signal: new AbortController().signal };
  const workspace = new SharedWorkspace(await workspaceOptions(run, { alwaysInclude: [] }), journalEditLog(journal));
  const session = { ...run, workspace };
  const bounds = new Bounds(session, loadRules(root));
  onTestFinished(() => bounds.close());
  const resume = () => new Conventions(session, loadRules(root), bounds);
  const conventions = resume();
  await conventions.survey();
  return {
    ...{ root, conventions, notices, resume },
    read: (path: string) => readText(root, path),
    async write(texts: Record<string, string>) {
      for (const [path, text] of Object.entries(texts)) await workspace.write(path, text);
    },
    async commit() {
      journal.state.lastCommit = await workspace.commit("a cycle");
      journal.state.edits = [];
    },
  };
}
