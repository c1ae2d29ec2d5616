import { statSync } from "node:fs";
import { sep } from "node:path";
import { unlessMissing } from "../disk.ts";
import { projectPaths } from "../locks/paths.ts";
import { isEnforcerPath, type Phase, phaseLock } from "../rules/rules.ts";
import { stateHome } from "../state-folder.ts";
import { type TreeWatch, watchTree } from "../workspace/watch.ts";
import { refusalText, undoneText } from "./messages.ts";
import type { Enforced, Project } from "./project.ts";

export interface Call {
  id: string;
  tool: string;
  /** The absolute path of the one file that the call writes. Without it, the call can write anything. */
  path?: string;
}

interface Window {
  watch: TreeWatch;
  phase: Phase;
  isProtected(path: string): boolean;
  isGenerated(path: string): boolean;
}

/**
 * Holds the locks around the agent's calls. Calls that overlap share one picture of the tree, taken before the first:
 * a picture taken later could hold a sibling's violation, and would bring it back.
 */
export class CallGuard {
  private readonly project: Project;
  /** The tool's name for each watched call, and the paths for each call that names its file. */
  private readonly watched = new Map<string, string>();
  private readonly writing = new Map<string, string[]>();
  private window: Window | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(project: Project) {
    this.project = project;
  }

  /** Gives the reason if the call is refused. The caller must also refuse it when this throws. */
  async before(call: Call, signal: AbortSignal | undefined): Promise<string | undefined> {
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
      this.window ??= await this.openWindow();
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
    if (this.watched.delete(id) && this.watched.size === 0) this.window = undefined;
  }

  /** Runs a command of the user's, so that a call in flight is not blamed for it and goes on under the new locks. */
  asUser<T>(command: () => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      if (this.watched.size === 0) return command();
      await this.undo("a running call");
      try {
        return await command();
      } finally {
        const window = await this.openWindow();
        this.window = this.watched.size > 0 ? window : undefined;
      }
    });
  }

  private refusalOf(path: string, { rules, stage }: Enforced): string | undefined {
    if (path.startsWith(stateHome() + sep)) return refusalText(path, stage.phase, true);
    const names = this.namesOf(path);
    const own = names.find(isEnforcerPath);
    const locked = own ?? names.find(phaseLock(rules, stage.phase));
    return locked && refusalText(locked, stage.phase, own !== undefined);
  }

  private namesOf(path: string): string[] {
    return projectPaths(this.project.root, path).filter((name) => !name.startsWith("../"));
  }

  private async openWindow(): Promise<Window | undefined> {
    if (!this.project.state.enabled) return undefined;
    const enforced = await this.project.enforced();
    return {
      watch: await watchTree(await this.project.store(enforced.rules)),
      phase: enforced.stage.phase,
      isProtected: this.project.isProtected(enforced),
      isGenerated: this.project.isGenerated(enforced),
    };
  }

  private async undo(tool: string): Promise<string | undefined> {
    if (!this.window) return undefined;
    const { watch, phase, isProtected, isGenerated } = this.window;
    const changes = await watch.undo(isProtected, `${tool} changed files locked in ${phase.toUpperCase()}`);
    const kept = changes.kept.filter(({ path }) => !isGenerated(path));
    this.project.noteTouched(kept.map(({ path }) => path));
    return changes.undone.length > 0 ? undoneText(phase, changes.undone, kept) : undefined;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}

/** Such a file may have a locked name too, which only a look at the tree can show. */
function isHardLinked(path: string): boolean {
  const stats = unlessMissing(() => statSync(path));
  return stats?.isFile() === true && stats.nlink > 1;
}
