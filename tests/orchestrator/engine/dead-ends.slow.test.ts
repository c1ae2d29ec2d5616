import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { abandon } from "../../../api/abandon.ts";
import { currentSession } from "../../../api/reports.ts";
import { resume, solve } from "../../../api/sessions.ts";
import { SnapshotStore } from "../../../enforcer/snapshots/store.ts";
import { stateFolder } from "../../../enforcer/state-folder.ts";
import { lockWorkspace } from "../../../orchestrator/engine/workspace-lock.ts";
import { folder, git, PACKAGE_ROOT, readText, repository, writeFiles } from "../../support/folders.ts";
import { BRANCH, CASES, DIR, honestReply, STATEMENT, suite, TESTS } from "../../support/gaps.ts";
import { oneCycle, pair } from "../../support/pair.ts";
import { isAnyRunning } from "../../support/processes.ts";
import { addsSumTest, leaveWork, NODE, shop, taskPair } from "../modes/task/shop.ts";

/** A session that has stopped with one commit, and the second test written. */
async function stopped(root?: string) {
  const session = await pair(({ role, prompt }) => honestReply(role, prompt.match(/^\s*it\('/gm)?.length ?? 0), {
    root,
    ...oneCycle,
  });
  const options = await session.sessionOptions();
  expect((await solve(session.problemFile, options)).limit).toBe("cycles");
  return { ...session, options };
}

describe("abandon", () => {
  it("keeps a problem's commits, its uncommitted test and the user's notes, and makes room", async () => {
    const { root, options, problemFile } = await stopped();
    const commit = git(root, "rev-parse", "HEAD");
    writeFiles(root, { [`${DIR}/notes.md`]: "mine" });
    const { keptOn, point } = await abandon({ dir: root });

    expect([git(root, "rev-parse", keptOn), git(root, "branch", "--show-current")]).toEqual([commit, "main"]);
    expect([readdirSync(join(root, DIR)), currentSession(root).summary.abandoned]).toEqual([["notes.md"], true]);
    await expect(abandon({ dir: root })).rejects.toThrow("no unfinished session");
    expect(await solve(problemFile, options)).toMatchObject({ branch: BRANCH, cycles: { red: 1 } });
    writeFiles(root, { [TESTS]: "" });
    await (await SnapshotStore.open(root)).recover(point);
    expect(readText(root, TESTS)).toBe(suite(...CASES.slice(0, 2)));
  });

  it("takes only the pair's lines out of a task's repository", async () => {
    const root = shop(NODE, "node --test");
    leaveWork(root, NODE);
    const before = git(root, "status", "--short");
    await (await taskPair(root, { Driver: [addsSumTest(NODE)] })).build("total sums the prices");
    const { point } = await abandon({ dir: root });
    expect([git(root, "status", "--short"), git(root, "branch", "--show-current"), point]).toEqual([
      before,
      "main",
      expect.any(String),
    ]);
  });
});

it("notices a corrected problem, a deleted folder and a deleted branch, and starts afresh when the user agrees", async () => {
  const { root, options, problemFile, eventsOf } = await stopped();
  writeFileSync(
    problemFile,
    STATEMENT.replace("## Constraints", "Posts never touch.\n\n## Constraints").replace(
      "# Widest Gap\n",
      "# Widest Gap\n\nCorrected.\n",
    ),
  );
  await expect(solve(problemFile, options)).rejects.toThrow(/problem has changed.*tdd-pair abandon/);
  await resume(options);
  expect(eventsOf("notice").at(-1).text).toContain("file has changed");

  rmSync(join(root, DIR), { recursive: true });
  await expect(resume(options)).rejects.toThrow(`its folder ${DIR} was deleted`);
  git(root, "switch", "-qf", "main");
  git(root, "branch", "-D", BRANCH);
  await expect(resume(options)).rejects.toThrow(`its branch ${BRANCH} was deleted`);

  expect(await solve(problemFile, { ...options, confirm: async () => true })).toMatchObject({ cycles: { red: 1 } });
  expect(readText(root, `${DIR}/README.md`)).toContain("Corrected.");
});

it("resumes in a workspace that is renamed, to a name with #, %, [ and ?", async () => {
  const { root, options, counts } = await stopped();
  const renamed = join(folder(), "C# 100%41 [a]?");
  renameSync(root, renamed);
  await expect(resume({ dir: repository() })).rejects.toThrow("no unfinished session");
  const summary = await resume({ ...options, dir: renamed, settings: undefined });
  expect([summary.verified, counts.Verifier]).toEqual([true, 1]);
});

it("ends a hook that hangs, with all that it started, when the user stops the session", async () => {
  const root = repository();
  writeFileSync(join(root, ".git/hooks/pre-commit"), "#!/bin/sh\ntrap '' TERM; sleep 300.3", { mode: 0o755 });
  const session = await pair(undefined, { root, ...oneCycle });
  const stop = new AbortController();
  const solving = session.solve(stop.signal);
  await expect.poll(() => isAnyRunning("^sleep 300.3"), { timeout: 60_000 }).toBe(true);
  stop.abort();

  expect([(await solving).reason, isAnyRunning("^sleep 300.3")]).toEqual(["You interrupted the session.", false]);
  chmodSync(join(root, ".git/hooks/pre-commit"), 0o644);
  expect((await session.resume()).cycles.red).toBe(1);
});

describe("a process that holds a lock and a temporary folder", () => {
  it("keeps the lock while it is suspended, and leaves neither when it is killed", async () => {
    const root = folder();
    const script = `
      const { lockWorkspace } = await import("${PACKAGE_ROOT}/orchestrator/engine/workspace-lock.ts");
      const { makeScratch } = await import("${PACKAGE_ROOT}/enforcer/process/scratch.ts");
      await lockWorkspace(process.cwd(), "first");
      console.log(makeScratch());
      setInterval(() => {}, 1000);`;
    const child = execa(process.execPath, ["--input-type=module", "-e", script], { cwd: root, reject: false });
    onTestFinished(() => void child.kill("SIGKILL"));
    const scratch = String(await new Promise((resolve) => child.stdout.once("data", resolve))).trim();
    child.kill("SIGSTOP");
    utimesSync(join(stateFolder(root), "owner.json.lock"), 1, 1);
    await expect(lockWorkspace(root, "second")).rejects.toThrow('("first", process');
    expect(existsSync(scratch)).toBe(true);

    child.kill("SIGKILL");
    await child;
    await (await lockWorkspace(root, "second"))();
    await expect.poll(() => existsSync(scratch), { timeout: 10_000 }).toBe(false);
  });

  it("has ended if its id is another process's now", async () => {
    const root = folder();
    mkdirSync(stateFolder(root), { recursive: true });
    writeFiles(stateFolder(root), { "owner.json": JSON.stringify({ pid: process.pid, started: "1", title: "old" }) });
    await expect(lockWorkspace(root, "new").then((unlock) => unlock())).resolves.toBeUndefined();
  });
});

it("says plainly that the state folder cannot be written", async () => {
  vi.stubEnv("XDG_STATE_HOME", join(folder({ file: "" }), "file"));
  await expect((await pair()).solve()).rejects.toThrow(/cannot write to its state folder.*set XDG_STATE_HOME/);
});
