import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { SnapshotStore } from "../../../enforcer/snapshots/store.ts";
import { OwnedWorkspace } from "../../../enforcer/workspace/owned.ts";
import { SharedWorkspace } from "../../../enforcer/workspace/shared.ts";
import { Journal } from "../../../orchestrator/engine/journal.ts";
import { journalEditLog } from "../../../orchestrator/modes/task/edit-log.ts";
import { taskMode } from "../../../orchestrator/modes/task/mode.ts";
import { planFromRequest } from "../../../orchestrator/modes/task/request.ts";
import { folder, git, readText, repository, writeFiles } from "../../support/folders.ts";

const isText = (path) => path.endsWith(".txt");

/** A task keeps its log in its journal. */
function shared(options) {
  const start = { subject: { plan: planFromRequest("a task") }, title: "a task", dir: ".", branch: "main" };
  return new SharedWorkspace(options, journalEditLog(Journal.create(options.store.root, taskMode, start)));
}

describe.each([
  [
    "an owned workspace",
    (options) =>
      new OwnedWorkspace(options, {
        paths: ["a.txt", "sub/new.txt"],
        areRoles: true,
        lastCommit: () => git(options.store.root, "rev-parse", "main"),
      }),
  ],
  ["a shared workspace", shared],
])("%s", (_name, make) => {
  async function open() {
    const root = repository({ "a.txt": "old\n", "staged.md": "old\n" });
    const undone = [];
    const store = await SnapshotStore.open(root);
    const workspace = make({
      store,
      branch: "main",
      name: "test",
      signal: new AbortController().signal,
      hasBegun: () => true,
      onLeft() {},
      onUndone: (paths) => undone.push(...paths),
      onNotice() {},
    });
    return { root, workspace, undone, start: await workspace.checkpoint("base") };
  }

  it("rolls back a role's writes, recoverably", async () => {
    const { root, workspace, undone, start } = await open();
    await workspace.write("a.txt", "new\n");
    await workspace.write("sub/new.txt", "new\n");
    await workspace.rollBack(start, isText, "a test");

    expect([undone, git(root, "status", "--short")]).toEqual([["a.txt", "sub/new.txt"], ""]);
    await workspace.store.recover((await workspace.store.recoveryPoints())[0].id);
    expect(readText(root, "a.txt")).toBe("new\n");
  });

  it("undoes an action's changes to locked paths alone, even when it throws", async () => {
    const { root, workspace, undone } = await open();
    async function action() {
      writeFiles(root, { "a.txt": "tampered", "free.md": "kept" });
      throw new Error("failed");
    }
    await expect(workspace.guarded({ isLocked: isText, reason: "locked" }, action)).rejects.toThrow("failed");
    expect([undone, git(root, "status", "--short")]).toEqual([["a.txt"], "?? free.md"]);
  });

  it("commits the roles' work once, and leaves what the user has staged", async () => {
    const { root, workspace } = await open();
    writeFiles(root, { "staged.md": "mine\n" });
    git(root, "add", "staged.md");
    await workspace.write("a.txt", "new\n");
    await workspace.write("sub/new.txt", "new\n");
    const commit = await workspace.commit("work");

    expect(await workspace.commit("again")).toBe(commit);
    expect(git(root, "show", "--name-only", "--format=%s")).toBe("work\n\na.txt\nsub/new.txt");
    expect(git(root, "status", "--short")).toBe("M  staged.md");
  });

  it("writes again the roles' work that the user's stash has taken, and leaves the stash", async () => {
    const { root, workspace } = await open();
    await workspace.write("a.txt", "new\n");
    await workspace.write("sub/new.txt", "new\n");
    writeFiles(root, { "staged.md": "mine\n" });
    git(root, "stash", "-u");

    expect([await workspace.check(), await workspace.check()]).toEqual([false, true]);
    expect(git(root, "status", "--short")).toBe("M a.txt\n?? sub/");
    expect(git(root, "show", "stash:staged.md")).toBe("mine");
  });

  it("keeps a version that the user has staged of a file that it commits", async () => {
    const { root, workspace } = await open();
    const id = git(root, "hash-object", "-w", join(folder({ mine: "mine\n" }), "mine"));
    git(root, "update-index", "--cacheinfo", `100644,${id},a.txt`);
    await workspace.write("a.txt", "new\n");
    await workspace.commit("work");
    expect([git(root, "show", "HEAD:a.txt"), git(root, "show", ":a.txt")]).toEqual(["new", "mine"]);
  });

  it.each([
    ["commits", "echo mine > staged.md; git commit -qnm mine staged.md", "main", "work\nmine\nstart"],
    ["switches", "git switch -qc other", "other", "start"],
  ])("loses nothing when the user %s while a commit's hook runs", async (_what, command, branch, log) => {
    const { root, workspace } = await open();
    const hook = `#!/bin/sh\nrm "$0"; unset GIT_INDEX_FILE; ${command}\n`;
    writeFileSync(join(root, ".git/hooks/pre-commit"), hook, { mode: 0o755 });
    await workspace.write("a.txt", "new\n");
    const outcome = await workspace.commit("work").catch(String);

    expect(outcome).toMatch(branch === "main" ? /^[0-9a-f]{40}$/ : /has left the branch/);
    expect([git(root, "log", "--format=%s", branch), readText(root, "a.txt")]).toEqual([log, "new\n"]);
    expect(git(root, "diff", "HEAD", "--", "staged.md")).toBe("");
  });

  it("does not commit on another branch, or conclude the user's merge", async () => {
    const { root, workspace } = await open();
    await workspace.write("a.txt", "new\n");
    git(root, "switch", "-c", "other");
    git(root, "commit", "--allow-empty", "-m", "other");
    await expect(workspace.commit("work")).rejects.toThrow("has left the branch main");
    git(root, "switch", "main");
    git(root, "merge", "--no-ff", "--no-commit", "other");
    await expect(workspace.commit("work")).rejects.toThrow("A merge is under way");
  });
});
