import type {
  AgentToolResult,
  BeforeAgentStartEventResult,
  ExtensionContext,
  ToolCallEvent,
  ToolCallEventResult,
  ToolResultEvent,
  ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import { messageOf, resolveToolPath, UserError } from "../../../api/basics.ts";
import {
  advance,
  CallGuard,
  findGoverningRoot,
  guidanceText,
  isOn,
  jumpTo,
  loadRules,
  Project,
  RULES_FILE,
  reset,
  rollBack,
  statusOf,
  turnOff,
  turnOn,
} from "../../../api/enforcer.ts";
import { tell } from "../output.ts";
import { chooseRecovery, offerRules } from "./dialogs.ts";
import type { CommandName, EnforcerTool } from "./index.ts";
import { textAfter } from "./preview.ts";

interface Enforcer {
  project: Project;
  guard: CallGuard;
}

const NO_RULES = new UserError(
  `The TDD enforcer is off: there is no ${RULES_FILE} in this folder or above it.`,
  "The user can type /tdd:init to create it, then /tdd:on.",
);

/** Connects one pi session to the enforcer of the project that it works in. */
export class EnforcerSession {
  private current: Enforcer | undefined;
  private briefing: string | undefined;

  async runCommand(name: CommandName, args: string, ctx: ExtensionContext): Promise<void> {
    try {
      tell(ctx, await this.perform(name, args, ctx), "info");
    } catch (error) {
      tell(ctx, messageOf(error), "error");
      if (!ctx.hasUI) process.exitCode = 2;
    }
    this.showPhase(ctx);
  }

  async runTool(
    name: EnforcerTool,
    { refactor }: { refactor?: boolean },
    signal: AbortSignal | undefined,
    ctx: ExtensionContext,
  ): Promise<AgentToolResult<unknown>> {
    const project = this.find(ctx)?.project;
    if (name === "tdd_status") {
      const { text, details } = project ? statusOf(project) : { text: NO_RULES.message, details: { enabled: false } };
      return { content: [{ type: "text", text }], details };
    }
    if (!project) throw NO_RULES;
    const warn = (text: string): void => tell(ctx, text, "warning");
    const ask = (title: string, message: string): Promise<boolean> => ctx.ui.confirm(title, message, { signal });
    const options = { refactor, confirm: ctx.hasUI ? ask : undefined };
    const text = name === "next_tdd_phase" ? await advance(project, signal, warn, options) : await rollBack(project);
    this.showPhase(ctx);
    return { content: [{ type: "text", text }], details: { phase: project.state.phase } };
  }

  async beforeCall(event: ToolCallEvent, ctx: ExtensionContext): Promise<ToolCallEventResult | undefined> {
    const { toolCallId: id, toolName: tool, input } = event;
    try {
      const raw = (tool === "write" || tool === "edit") && "path" in input ? input.path : undefined;
      const path = typeof raw === "string" ? resolveToolPath(ctx.cwd, raw) : undefined;
      const command = tool === "bash" && "command" in input ? String(input.command) : undefined;
      const call = { id, tool, path, command, input, cwd: ctx.cwd, textAfter: () => textAfter(event, ctx.cwd) };
      const reason = await this.find(ctx)?.guard.before(call, ctx.signal);
      return reason ? { block: true, reason } : undefined;
    } catch (error) {
      const reason = `The TDD enforcer cannot check this call, so it is blocked. ${messageOf(error)}`;
      return { block: true, reason: error instanceof UserError ? reason : `${reason} The user can type /tdd:off.` };
    }
  }

  async afterCall(event: ToolResultEvent, ctx: ExtensionContext): Promise<ToolResultEventResult | undefined> {
    // pi swallows what this hook throws, and shows the model a success.
    const report = await this.current?.guard.after(event.toolCallId, event.isError).catch((error: unknown) => {
      const failure = `The TDD enforcer could not check this call, so locked files may be changed. ${messageOf(error)}`;
      tell(ctx, failure, "error");
      return { text: `${failure} Stop and tell the user.`, failed: true };
    });
    if (!report) return undefined;
    if (!report.failed) tell(ctx, report.text, "warning");
    const content = [...event.content, { type: "text" as const, text: `\n${report.text}` }];
    return { content, isError: event.isError || report.failed };
  }

  forgetCall(id: string): void {
    this.current?.guard.forget(id);
  }

  /** Tells the agent of a change that the user made. A message, unlike a system prompt, keeps the prompt cache. */
  briefAgent(ctx: ExtensionContext): BeforeAgentStartEventResult | undefined {
    this.showPhase(ctx);
    const content = this.guidance(ctx) ?? (this.briefing && "The TDD enforcer is off, and nothing is locked.");
    if (!content || content === this.briefing) return undefined;
    this.briefing = content;
    return { message: { customType: "tdd-enforcer", content, display: false } };
  }

  forgetBriefing(): void {
    this.briefing = undefined;
  }

  showPhase(ctx: ExtensionContext): void {
    try {
      const state = this.find(ctx)?.project.state;
      ctx.ui.setStatus("tdd", state?.enabled ? `TDD: ${state.phase.toUpperCase()}` : undefined);
    } catch {
      ctx.ui.setStatus("tdd", "TDD: blocked, see /tdd:status");
    }
  }

  async close(): Promise<void> {
    await this.current?.project.runs.cancel();
  }

  private guidance(ctx: ExtensionContext): string | undefined {
    try {
      const project = this.find(ctx)?.project;
      return project?.state.enabled ? guidanceText(project.state.phase, loadRules(project.root)) : undefined;
    } catch (error) {
      return `The TDD enforcer blocks all changes. ${messageOf(error)}`;
    }
  }

  private async perform(name: CommandName, args: string, ctx: ExtensionContext): Promise<string> {
    const enforcer = this.find(ctx);
    if (name === "init") return offerRules(ctx, enforcer?.guard);
    if (!enforcer && (name === "status" || name === "off")) return NO_RULES.message;
    if (!enforcer && name === "recover") {
      // Prepare mode undoes changes in folders that have no rules.
      const project = new Project(ctx.cwd);
      return chooseRecovery(ctx, await project.store(), new CallGuard(project), args);
    }
    if (!enforcer) throw NO_RULES;
    const { project, guard } = enforcer;
    if (name === "status") return statusOf(project).text;
    if (name === "recover") return chooseRecovery(ctx, await project.store(), guard, args);
    if (name === "on") return guard.asUser(() => turnOn(project));
    if (name === "off") return guard.asUser(() => turnOff(project));
    if (name === "reset") return guard.asUser(() => reset(project));
    return guard.asUser(() => jumpTo(project, name));
  }

  /** A project that is on stays the session's project, whatever rules appear nearer to its folder. */
  private find(ctx: ExtensionContext): Enforcer | undefined {
    if (this.current && isOn(this.current.project.root)) return this.current;
    const root = findGoverningRoot(ctx.cwd);
    if (root !== this.current?.project.root) {
      const project = root === undefined ? undefined : new Project(root);
      this.current = project && { project, guard: new CallGuard(project) };
    }
    return this.current;
  }
}
