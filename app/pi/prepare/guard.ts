import type {
  ExtensionContext,
  ToolCallEvent,
  ToolResultEvent,
  ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import { messageOf } from "../../../enforcer/errors.ts";
import { listOf } from "../../../enforcer/phases/messages.ts";
import { findGoverningRoot } from "../../../enforcer/phases/state.ts";
import { isEnforcerPath } from "../../../enforcer/rules/rules.ts";
import { whyNotReadOnly } from "../../../enforcer/shell/read-only.ts";
import { SnapshotStore } from "../../../enforcer/snapshots/store.ts";
import { type TreeWatch, watchTree } from "../../../enforcer/workspace/watch.ts";
import { PREPARING_TOOLS } from "../../../orchestrator/modes/prepare/tools.ts";
import { tell } from "./output.ts";

/** Refuses calls that could write, and undoes what an allowed command changes all the same. */
export class ReadOnlyGuard {
  private store: Promise<SnapshotStore> | undefined;
  /** Commands that overlap share the picture taken before the first, since a later one could hold their changes. */
  private watch: Promise<TreeWatch | undefined> | undefined;
  private readonly running = new Set<string>();
  private warned = false;

  /** Gives the reason if the call is refused. */
  async before(event: ToolCallEvent, ctx: ExtensionContext): Promise<string | undefined> {
    const { toolName, toolCallId, input } = event;
    if (!PREPARING_TOOLS.includes(toolName)) return `${toolName} is not known to only read.`;
    if (toolName !== "bash") return undefined;
    const command = "command" in input ? String(input.command) : "";
    const refusal = await whyNotReadOnly(command, ctx.cwd);
    if (refusal) return refusal;
    this.running.add(toolCallId);
    this.watch ??= this.beginWatch(ctx);
    return (await this.watch) ? undefined : whyNotReadOnly(command);
  }

  async after(event: ToolResultEvent, ctx: ExtensionContext): Promise<ToolResultEventResult | undefined> {
    if (!this.running.has(event.toolCallId)) return undefined;
    // pi swallows what this hook throws.
    const text = await this.undo().catch((error) => `Prepare mode could not undo this command. ${messageOf(error)}`);
    this.forget(event.toolCallId);
    if (!text) return undefined;
    tell(ctx, text, "warning");
    return { content: [...event.content, { type: "text", text: `\n${text}` }] };
  }

  /** For a call that is over, or was never run. */
  forget(id: string): void {
    if (this.running.delete(id) && this.running.size === 0) this.watch = undefined;
  }

  private async beginWatch(ctx: ExtensionContext): Promise<TreeWatch | undefined> {
    try {
      // The enforcer's folder, so that /tdd:recover finds what is undone here.
      this.store ??= SnapshotStore.open(findGoverningRoot(ctx.cwd) ?? ctx.cwd);
      return await watchTree(await this.store);
    } catch (error) {
      const text = `Prepare mode has no snapshot here, so commands may read but not run tests. ${messageOf(error)}`;
      if (!this.warned) tell(ctx, text, "warning");
      this.warned = true;
      this.store = undefined;
      return undefined;
    }
  }

  private async undo(): Promise<string | undefined> {
    // The user's /tdd commands write the enforcer's files at any time, and the enforcer guards those itself.
    const changes = await (await this.watch)?.undo(
      (path) => !isEnforcerPath(path),
      "bash changed files while preparing",
    );
    if (!changes?.undone.length) return undefined;
    return `Prepare mode undid changes made during this command: ${listOf(changes.undone)}. /tdd:recover brings them back.`;
  }
}
