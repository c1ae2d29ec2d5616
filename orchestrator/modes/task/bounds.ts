// What a task's commands may write, and what becomes of the changes that they cannot be blamed for.
import { join } from "node:path";
import { lockedPaths } from "../../../enforcer/confinement/locked-paths.ts";
import { type Confine, ProjectConfinement } from "../../../enforcer/confinement/project.ts";
import { isConfined } from "../../../enforcer/confinement/setting.ts";
import { statOf } from "../../../enforcer/disk.ts";
import { git } from "../../../enforcer/git/client.ts";
import { type Reach, reachOfCommand } from "../../../enforcer/reach/reach.ts";
import { RULES_FILE, TDD_FOLDER } from "../../../enforcer/rules/location.ts";
import { phaseLock, type Rules } from "../../../enforcer/rules/rules.ts";
import { type Change, differences, partOf, type Tree } from "../../../enforcer/snapshots/tree.ts";
import { listed } from "../../../enforcer/text.ts";
import type { SharedWorkspace } from "../../../enforcer/workspace/shared.ts";
import type { Session } from "../../engine/session.ts";
import { SETTINGS_FILE } from "../../engine/settings.ts";
import type { TaskEvent } from "./events.ts";
import { generatedIn } from "./project.ts";
import type { TaskState } from "./state.ts";

/** The checkpoint from before the command that is running. */
const RUNNING = "running";

export interface TaskSession extends Session<TaskState, TaskEvent> {
  workspace: SharedWorkspace;
}

export class Bounds {
  private readonly session: TaskSession;
  private readonly rules: Rules;
  private readonly confinement: ProjectConfinement | undefined;
  private readonly reported = new Set<string>();

  constructor(session: TaskSession, rules: Rules) {
    const { root, settings } = session;
    this.session = session;
    this.rules = rules;
    this.confinement = isConfined(settings.confinement)
      ? new ProjectConfinement(root, settings.confinement)
      : undefined;
  }

  reachOf(command: string): Reach {
    const { root, workspace } = this.session;
    return reachOfCommand(command, {
      root,
      cwd: root,
      gitOnlyReads: true,
      code: () => workspace.work().map(({ to }) => String(to?.content ?? "")),
    });
  }

  /** The user goes on working while tests and tools run, so only the cycle's own tests and the rules are put back. */
  lockedWhileRunning(): (path: string) => boolean {
    const isTest = phaseLock(this.rules, "green");
    const edited = new Set(this.session.workspace.work().map(({ path }) => path));
    return (path) => (edited.has(path) && isTest(path)) || path === RULES_FILE;
  }

  /** Files that are not in git, and that no role has written. */
  async usersDrafts(): Promise<Set<string>> {
    const { root, workspace } = this.session;
    const drafts = new Set((await git(root, ["ls-files", "-z", "--others", "--exclude-standard"])).split("\0"));
    for (const { path } of workspace.work()) drafts.delete(path);
    return drafts;
  }

  /** Undefined where nothing is confined. `readOnly` are the paths that then cannot change but by the user's hand. */
  async confine(
    tree: Tree,
    isLocked: (path: string) => boolean,
    asFolders = true,
  ): Promise<{ confine: Confine; readOnly: string[] } | undefined> {
    if (!this.confinement) return undefined;
    // A path that does not exist cannot be mounted, so a write there has to be undone.
    const own = [TDD_FOLDER, SETTINGS_FILE].filter((path) => statOf(join(this.session.root, path)));
    const readOnly = [...own, ...lockedPaths(tree, isLocked, asFolders)];
    return { confine: await this.confinement.confiner(tree, readOnly), readOnly };
  }

  /** Runs code that may write what it does not name. Such a change stays, and what it replaced becomes a recovery point. */
  async watching<Result>(run: () => Promise<Result>): Promise<Result> {
    const { workspace } = this.session;
    await workspace.check();
    await workspace.pin(RUNNING);
    try {
      return await run();
    } finally {
      await this.settle();
    }
  }

  /** Also for a command during which the session was killed. */
  async settle(): Promise<void> {
    const { root, workspace, journal } = this.session;
    const { store } = workspace;
    const id = await workspace.pinned(RUNNING);
    if (!id) return;
    const before = await store.load(id);
    const changes = differences(before, await store.look()).filter(({ kind }) => kind !== "added");
    const paths = await uncommittedIn(root, before, changes, workspace);
    const point = store.preserve(partOf(before, paths), "as it was before a model's command");
    const isGenerated = paths.length > 0 ? await generatedIn(root, before, this.rules) : undefined;
    const news = paths.filter((path) => !this.reported.has(path) && !isGenerated?.(path));
    if (point && news.length > 0) {
      const text = `${listed(news)} changed while the pair's command ran. If that was not you: tdd-pair recover ${point}`;
      journal.record({ type: "notice", text });
    }
    for (const path of paths) this.reported.add(path);
    await workspace.releaseCheckpoints(RUNNING);
  }

  close(): void {
    this.confinement?.close();
  }
}

/** The changed files whose earlier text neither git nor the roles' log holds. */
async function uncommittedIn(
  root: string,
  before: Tree,
  changes: Change[],
  workspace: SharedWorkspace,
): Promise<string[]> {
  if (changes.length === 0) return [];
  const rows = (await git(root, ["ls-tree", "-r", "-z", "HEAD"]).catch(() => "")).split("\0");
  const committed = new Set(rows.map((row) => row.split(/[ \t]/)[2]));
  const roles = new Set(workspace.work().map(({ path }) => path));
  return changes
    .map(({ path }) => path)
    .filter((path) => !roles.has(path) && !committed.has(before.files.get(path)?.id));
}
