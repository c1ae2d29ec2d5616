import { join } from "node:path";
import { messageOf } from "../../../enforcer/errors.ts";
import { listOf, paragraphs } from "../../../enforcer/phases/messages.ts";
import { findGoverningRoot } from "../../../enforcer/phases/state.ts";
import { unnamedChanges } from "../../../enforcer/phases/unnamed.ts";
import { reachOfCommand } from "../../../enforcer/reach/reach.ts";
import { textAt } from "../../../enforcer/reach/reading.ts";
import { isEnforcerPath } from "../../../enforcer/rules/rules.ts";
import { whyNotReadOnly } from "../../../enforcer/shell/read-only.ts";
import { SnapshotStore } from "../../../enforcer/snapshots/store.ts";
import { CallWatch } from "../../../enforcer/workspace/watch.ts";
import { PREPARING_TOOLS } from "./tools.ts";

const TEST_CODE = /(test|spec).*\.([cm]?[jt]sx?|py|go|rs)$/i;
const MOST_TESTS_READ = 2000;

export interface ToolCall {
  id: string;
  tool: string;
  /** For `bash`. */
  command: string;
  cwd: string;
}

/** Refuses calls that could write, and undoes what an allowed command changes all the same. */
export class ReadOnlyGuard {
  private store: Promise<SnapshotStore> | undefined;
  private readonly watch = new CallWatch();
  private warned = false;

  /** Gives the reason if the call is refused. `warn` reaches the user. */
  async before(call: ToolCall, warn: (text: string) => void): Promise<string | undefined> {
    const refusal = await this.refusalOf(call, warn);
    return refusal && `Prepare mode is read-only. ${refusal}`;
  }

  /** Gives a report if the call changed anything. Never throws, since pi would swallow the error. */
  async after(id: string): Promise<string | undefined> {
    if (!this.watch.has(id)) return undefined;
    // The user's /tdd commands write the enforcer's files at any time, and the enforcer guards those itself.
    const locks = { isLocked: (path: string) => !isEnforcerPath(path), reach: this.watch.reach };
    try {
      const result = await this.watch.undo({ ...locks, reason: "bash changed files while preparing" });
      if (!result || !this.store) return undefined;
      const { undone } = result;
      const report = paragraphs(
        undone.length > 0 &&
          `Prepare mode undid this command's changes: ${listOf(undone)}. /tdd:recover brings them back.`,
        unnamedChanges(await this.store, result, locks),
      );
      return report || undefined;
    } catch (error) {
      return `Prepare mode could not undo this command. ${messageOf(error)}`;
    } finally {
      this.forget(id);
    }
  }

  /** For a call that is over, or was never run. */
  forget(id: string): void {
    this.watch.leave(id);
  }

  private async refusalOf(
    { id, tool, command, cwd }: ToolCall,
    warn: (text: string) => void,
  ): Promise<string | undefined> {
    if (!PREPARING_TOOLS.includes(tool)) return `${tool} is not known to only read.`;
    if (tool !== "bash") return undefined;
    const refusal = await whyNotReadOnly(command, cwd);
    if (refusal) return refusal;
    try {
      const store = await this.openStore(cwd);
      const { root } = store;
      const tests = [...(await store.look()).files.keys()]
        .filter((path) => TEST_CODE.test(path))
        .slice(0, MOST_TESTS_READ);
      const code = (): string[] => tests.flatMap((path) => textAt(join(root, path)) ?? []);
      await this.watch.enter(id, reachOfCommand(command, { root, cwd, code }), async () => store);
      return undefined;
    } catch (error) {
      if (!this.warned)
        warn(`Prepare mode has no snapshot here, so commands may read but not run tests. ${messageOf(error)}`);
      this.warned = true;
      this.store = undefined;
      return whyNotReadOnly(command);
    }
  }

  /** In the enforcer's folder, so that /tdd:recover finds what is undone here. */
  private async openStore(cwd: string): Promise<SnapshotStore> {
    this.store ??= SnapshotStore.open(findGoverningRoot(cwd) ?? cwd);
    return this.store;
  }
}
