import { readFileSync, statSync } from "node:fs";
import { sep } from "node:path";
import pLimit from "p-limit";
import { unlessMissing } from "../disk.ts";
import { projectPaths } from "../locks/paths.ts";
import { isLockedBySpan } from "../locks/spans.ts";
import { type Reach, reachOfFile, reachOfInput } from "../reach/reach.ts";
import { isEnforcerPath, phaseLock } from "../rules/rules.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import type { Tree } from "../snapshots/tree.ts";
import { stateHome } from "../state-folder.ts";
import { CallWatch } from "../workspace/watch.ts";
import { paragraphs, refusalText, undoneText } from "./messages.ts";
import type { Enforced, Project } from "./project.ts";
import { brokenSpans, spanRefusal } from "./span-changes.ts";
import { isPrivate } from "./state.ts";
import { unnamedChanges } from "./unnamed.ts";

export interface AgentCall {
  id: string;
  tool: string;
  /** The absolute path of the one file that the call writes. Without it, the call can write anything. */
  path?: string;
  /** What that file would hold after the call, if that can be told. */
  textAfter?(): Promise<string | undefined>;
  /** For a shell. */
  command?: string;
  cwd?: string;
  /** For any other tool. */
  input?: unknown;
}

/** What became of a call's changes. Unless `failed`, the call has done nothing that is known to be wrong. */
export interface CallReport {
  text: string;
  failed: boolean;
}

/** The locks as they were when the watched calls began. */
interface Locks extends Enforced {
  isProtected(path: string): boolean;
  isGenerated(path: string): boolean;
}

/** Enforces the locks on the agent's tool calls. */
export class CallGuard {
  private readonly project: Project;
  /** The tool's name for each watched call, and the files as they were for each call that names its file. */
  private readonly watched = new Map<string, string>();
  private readonly writing = new Map<string, { paths: string[]; before: Tree }>();
  private readonly watch = new CallWatch();
  private locks: Locks | undefined;
  private readonly inTurn = pLimit(1);

  constructor(project: Project) {
    this.project = project;
  }

  /** Gives the reason if the call is refused. The caller must also refuse it when this throws. */
  async before(call: AgentCall, signal: AbortSignal | undefined): Promise<string | undefined> {
    if (!this.project.state.enabled) return undefined;
    const enforced = await this.inTurn(() => this.project.enforced());
    const refusal = call.path === undefined ? undefined : this.refusalOf(call.path, enforced);
    if (refusal) return refusal;
    await this.project.awaitOpeningRun(enforced, signal);
    // The user may have changed the phase during that wait, or be changing it now.
    if (!(await this.inTurn(async () => this.project.isCurrent(enforced)))) return this.before(call, signal);
    if (call.path !== undefined) {
      const { rules, visit } = enforced;
      const store = await this.project.store(rules);
      const paths = this.namesOf(call.path);
      const spanned = paths.find((path) => isLockedBySpan(rules, visit.phase, path));
      const after = spanned === undefined ? undefined : await call.textAfter?.();
      if (spanned !== undefined && after !== undefined) {
        const before = textOf(call.path);
        const reason = await spanRefusal(store, enforced, { path: spanned, before, after });
        if (reason) return reason;
      }
      // A text that is not known yet is judged afterwards, as a command's is.
      if (!isHardLinked(call.path) && (spanned === undefined || after !== undefined)) {
        this.writing.set(call.id, { paths, before: store.capture(paths) });
        return undefined;
      }
    }
    await this.inTurn(async () => {
      await this.watch.enter(call.id, this.reachOf(call), () => this.readLocks());
      this.watched.set(call.id, call.tool);
    });
    return undefined;
  }

  /** Undoes what the call changed in locked paths, and gives a report if there was any such change. */
  async after(id: string, failed: boolean): Promise<CallReport | undefined> {
    const written = this.writing.get(id);
    const tool = this.watched.get(id);
    try {
      if (written && !failed) {
        const { paths, before } = written;
        await this.project.noteEdit(before, (await this.project.store()).capture(paths), paths, true);
      }
      return tool === undefined ? undefined : await this.inTurn(() => this.undo(tool));
    } finally {
      this.forget(id);
    }
  }

  /** For a call that is over, or was never run. */
  forget(id: string): void {
    this.writing.delete(id);
    this.watched.delete(id);
    this.watch.leave(id);
  }

  /** Runs a command of the user's, so that a call in flight is not blamed for it and goes on under the new locks. */
  asUser<T>(command: () => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      if (!this.watch.isActive) return command();
      await this.undo("a running call");
      try {
        return await command();
      } finally {
        await this.watch.retake(() => this.readLocks());
      }
    });
  }

  private refusalOf(path: string, { rules, visit }: Enforced): string | undefined {
    if (path.startsWith(stateHome() + sep)) return refusalText(path, visit.phase, true);
    const names = this.namesOf(path);
    const isLocked = phaseLock(rules, visit.phase);
    const own = names.find(isEnforcerPath);
    const locked = own ?? names.find((name) => isLocked(name) && !isLockedBySpan(rules, visit.phase, name));
    return locked && refusalText(locked, visit.phase, own !== undefined);
  }

  private reachOf({ path, command, cwd, input }: AgentCall): Reach {
    const { project } = this;
    if (path !== undefined) return reachOfFile(project.root, path);
    return command === undefined ? reachOfInput(project.root, input) : project.reachOf(command, cwd);
  }

  private namesOf(path: string): string[] {
    return projectPaths(this.project.root, path).filter((name) => !name.startsWith("../"));
  }

  /** Notes the locks that hold now, and returns the store that sees what they lock. */
  private async readLocks(): Promise<SnapshotStore> {
    const { project } = this;
    const enforced = project.state.enabled ? await project.enforced() : undefined;
    this.locks = enforced && {
      ...enforced,
      isProtected: project.isProtected(enforced),
      isGenerated: project.isGenerated(enforced),
    };
    return project.store(enforced?.rules);
  }

  private async undo(tool: string): Promise<CallReport | undefined> {
    const { project, locks } = this;
    if (!locks) return undefined;
    const { visit, isGenerated } = locks;
    const { phase } = visit;
    const { reach } = this.watch;
    // Another session may have moved on, and written what its new phase permits.
    const now =
      project.state.enabled && !project.isCurrent(locks) ? project.isProtected(await project.enforced()) : undefined;
    let broken = new Map<string, string>();
    const isLocked = (path: string): boolean =>
      broken.has(path) || (locks.isProtected(path) && (now ? now(path) && !isPrivate(path) : true));
    const policy = { isLocked, reach, reason: `${tool} changed files locked in ${phase.toUpperCase()}` };
    const whole = await this.watch.undo(policy);
    if (!whole) return undefined;
    // Which locks by span are broken shows only in the text that the call has left.
    const current = project.state.stages.find(({ id }) => id === visit.id) ?? visit;
    if (!now) broken = await brokenSpans(project, { ...locks, visit: current }, whole.before, whole.after, whole.kept);
    const result = (broken.size > 0 && (await this.watch.undo(policy))) || whole;
    const { before, after } = result;
    const undone = [...new Set([...whole.undone, ...result.undone])];
    const own = result.kept.filter(
      ({ path }) => !isGenerated(path) && !isEnforcerPath(path) && reach.writes(path, before.files.has(path)),
    );
    await project.noteEdit(
      before,
      after,
      own.map(({ path }) => path),
    );
    const unnamed = unnamedChanges(await project.store(), result, {
      isLocked: (path) => isLocked(path) && !isPrivate(path),
      reach,
    });
    const reason = undone.map(({ path }) => broken.get(path)).find(Boolean);
    const text = paragraphs(undone.length > 0 && undoneText(phase, undone, own), reason, unnamed);
    return text ? { text, failed: undone.length > 0 } : undefined;
  }
}

function textOf(path: string): string {
  return unlessMissing(() => readFileSync(path, "utf8")) ?? "";
}

/** Such a file may have a locked name too, which only a look at the tree can show. */
function isHardLinked(path: string): boolean {
  const stats = unlessMissing(() => statSync(path));
  return stats?.isFile() === true && stats.nlink > 1;
}
