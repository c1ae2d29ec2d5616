import { statSync } from "node:fs";
import { sep } from "node:path";
import pLimit from "p-limit";
import { unlessMissing } from "../disk.ts";
import { projectPaths } from "../locks/paths.ts";
import { isEnforcerPath, type Phase, phaseLock } from "../rules/rules.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import { stateHome } from "../state-folder.ts";
import { CallWatch } from "../workspace/watch.ts";
import { refusalText, undoneText } from "./messages.ts";
import type { Enforced, Project } from "./project.ts";

export interface AgentCall {
  id: string;
  tool: string;
  /** The absolute path of the one file that the call writes. Without it, the call can write anything. */
  path?: string;
}

/** The locks as they were when the watched calls began. */
interface Locks {
  phase: Phase;
  isProtected(path: string): boolean;
  isGenerated(path: string): boolean;
}

/** Enforces the locks on the agent's tool calls. */
export class CallGuard {
  private readonly project: Project;
  /** The tool's name for each watched call, and the paths for each call that names its file. */
  private readonly watched = new Map<string, string>();
  private readonly writing = new Map<string, string[]>();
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
    if (call.path !== undefined && !isHardLinked(call.path)) {
      this.writing.set(call.id, this.namesOf(call.path));
      return undefined;
    }
    await this.inTurn(async () => {
      await this.watch.enter(call.id, () => this.readLocks());
      this.watched.set(call.id, call.tool);
    });
    return undefined;
  }

  /** Undoes what the call changed in locked paths, and gives a report if there was any such change. */
  async after(id: string, failed: boolean): Promise<string | undefined> {
    const written = this.writing.get(id);
    if (written && !failed) this.project.noteTouched(written);
    const tool = this.watched.get(id);
    try {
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
    const own = names.find(isEnforcerPath);
    const locked = own ?? names.find(phaseLock(rules, visit.phase));
    return locked && refusalText(locked, visit.phase, own !== undefined);
  }

  private namesOf(path: string): string[] {
    return projectPaths(this.project.root, path).filter((name) => !name.startsWith("../"));
  }

  /** Notes the locks that hold now, and returns the store that sees what they lock. */
  private async readLocks(): Promise<SnapshotStore> {
    const { project } = this;
    const enforced = project.state.enabled ? await project.enforced() : undefined;
    this.locks = enforced && {
      phase: enforced.visit.phase,
      isProtected: project.isProtected(enforced),
      isGenerated: project.isGenerated(enforced),
    };
    return project.store(enforced?.rules);
  }

  private async undo(tool: string): Promise<string | undefined> {
    if (!this.locks) return undefined;
    const { phase, isProtected, isGenerated } = this.locks;
    const reason = `${tool} changed files locked in ${phase.toUpperCase()}`;
    const changes = await this.watch.undo({ isLocked: isProtected, reason });
    const kept = changes.kept.filter(({ path }) => !isGenerated(path));
    this.project.noteTouched(kept.map(({ path }) => path));
    return changes.undone.length > 0 ? undoneText(phase, changes.undone, kept) : undefined;
  }
}

/** Such a file may have a locked name too, which only a look at the tree can show. */
function isHardLinked(path: string): boolean {
  const stats = unlessMissing(() => statSync(path));
  return stats?.isFile() === true && stats.nlink > 1;
}
