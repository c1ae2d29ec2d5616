import {
  type AgentBeforeSettleEvent,
  type AgentToolResult,
  type BoundaryResult,
  type ContextEvent,
  type ExtensionAPI,
  type ExtensionContext,
  type InputEventResult,
  parseArgs,
  type SessionBoundaryDraft,
  type ToolCallEvent,
  type ToolCallEventResult,
  type ToolResultEvent,
  type ToolResultEventResult,
} from "@earendil-works/pi-coding-agent";
import { messageOf, type PrepareTool, UserError } from "../../../api/basics.ts";
import {
  approvalOf,
  approve,
  type Brief,
  checkMayPrepare,
  describeTodos,
  executing,
  fitToPhase,
  instructionsFor,
  type Plan,
  planTodo,
  propose,
  ReadOnlyGuard,
} from "../../../api/prepare.ts";
import { printIfUnseen, tell, toolResult } from "../output.ts";
import type { StartPair } from "../pair/command.ts";
import type { PrepareCommand } from "./index.ts";
import { PhaseKeeper } from "./phase.ts";
import { questionnaire } from "./questionnaire.ts";
import { recap } from "./recap.ts";
import { askReview, textsToReview } from "./review.ts";

const PLAN_KEPT = "The approved plan is kept.";
const START_AGAIN = "To start the pair on it again, type /prepare approve.";

/** Connects one pi session's commands, tools and events to prepare mode. */
export class PrepareSession {
  readonly mode: PhaseKeeper;
  readonly guard = new ReadOnlyGuard();
  private readonly pi: ExtensionAPI;
  private readonly startPair: StartPair;
  private flagTask: string | undefined;
  private toReview: Plan | undefined;
  private forPair: Plan | undefined;
  private settled = Promise.withResolvers<void>();

  constructor(pi: ExtensionAPI, startPair: StartPair) {
    this.pi = pi;
    this.startPair = startPair;
    this.mode = new PhaseKeeper(pi);
  }

  async runCommand(name: PrepareCommand, args: string, ctx: ExtensionContext): Promise<void> {
    const { state } = this.mode;
    try {
      if (name === "recap") await this.showRecap(args, ctx);
      else if (name === "todos") tell(ctx, describeTodos(state));
      else if (args === "approve") await this.approve(ctx);
      else if (args) await this.prepareFor(args, ctx);
      else this.toggle(ctx);
    } catch (error) {
      tell(ctx, messageOf(error), "error");
      if (!ctx.hasUI) process.exitCode = 2;
    }
  }

  async runTool(
    name: PrepareTool,
    args: unknown,
    signal: AbortSignal | undefined,
    ctx: ExtensionContext,
  ): Promise<AgentToolResult<unknown>> {
    if (name === "questionnaire") return questionnaire(args, signal, ctx);
    if (name === "plan_todo") {
      const { state, text, steps, ending } = planTodo(this.mode.state, args);
      if (state !== this.mode.state) this.mode.enter(state, ctx);
      if (ending) tell(ctx, ending);
      return toolResult(text, { steps });
    }
    const state = propose(this.mode.state, textsToReview(ctx.sessionManager.getBranch()));
    const { proposed } = state;
    this.mode.enter(state, ctx);
    this.toReview = proposed;
    return { ...toolResult("The plan is with the user for review.", { steps: proposed.steps }), terminate: true };
  }

  /** pi takes the word after a flag as its value, and gives a boolean flag only `true`. */
  async startFromFlag(ctx: ExtensionContext): Promise<void> {
    const { unknownFlags, messages, fileArgs } = parseArgs(process.argv.slice(2));
    const task = unknownFlags.get("prepare");
    if (this.mode.state.phase !== "preparing") this.mode.startPreparing(ctx);
    if (typeof task !== "string" || !task.trim()) return;
    if (messages.length > 0 || fileArgs.length > 0) this.flagTask = task;
    else await this.prepareFor(task, ctx).catch((error) => tell(ctx, messageOf(error), "error"));
  }

  /** The task joins the first message that pi itself sends from the command line. */
  withFlagTask(text: string): InputEventResult | undefined {
    const task = this.flagTask;
    this.flagTask = undefined;
    return task === undefined ? undefined : { action: "transform", text: `${task}\n\n${text}` };
  }

  brief(): { message: Brief } | undefined {
    const message = this.mode.briefed ? undefined : instructionsFor(this.mode.state);
    this.mode.briefed = true;
    return message && { message };
  }

  fitContext(messages: ContextEvent["messages"]): Pick<ContextEvent, "messages"> {
    return { messages: fitToPhase(messages, this.mode.state) };
  }

  async beforeCall(event: ToolCallEvent, ctx: ExtensionContext): Promise<ToolCallEventResult | undefined> {
    if (this.mode.state.phase !== "preparing") return undefined;
    const { toolName: tool, toolCallId: id, input } = event;
    const call = { id, tool, command: "command" in input ? String(input.command) : "", cwd: ctx.cwd };
    const reason = await this.guard.before(call, (text) => tell(ctx, text, "warning"));
    return reason ? { block: true, reason } : undefined;
  }

  async afterCall(event: ToolResultEvent, ctx: ExtensionContext): Promise<ToolResultEventResult | undefined> {
    const text = await this.guard.after(event.toolCallId);
    if (!text) return undefined;
    tell(ctx, text, "warning");
    return { content: [...event.content, { type: "text", text: `\n${text}` }] };
  }

  async beforeSettle(event: AgentBeforeSettleEvent, ctx: ExtensionContext): Promise<BoundaryResult | undefined> {
    const plan = this.toReview;
    if (!plan || event.continue || ctx.hasPendingMessages()) return undefined;
    this.toReview = undefined;
    const { state } = this.mode;
    if (state.phase !== "preparing") return undefined;
    if (!ctx.hasUI) {
      printIfUnseen(ctx, plan.rawText);
      tell(ctx, 'To carry out this plan: pi --continue --print "/prepare approve"');
      return undefined;
    }
    const choice = await askReview(ctx, plan);
    const compaction = choice === "clean" ? await this.cleanContext(ctx) : [];
    // The user may have ended prepare mode during those waits.
    if (this.mode.state !== state) return undefined;
    if (compaction && (choice === "clean" || choice === "implement")) {
      this.mode.enter(executing(plan), ctx);
      const briefs = [approvalOf(plan), this.brief()?.message].filter((brief) => brief !== undefined);
      const messages = briefs.map((brief) => ({ type: "custom_message" as const, ...brief }));
      return { entries: [...event.entries, ...compaction, ...messages], continue: true };
    }
    if (choice === "pair") this.forPair = plan;
    else if (choice === "cancel") this.toggle(ctx);
    else tell(ctx, "Still preparing. Say what to change, or type /prepare approve.");
    return undefined;
  }

  afterSettle(ctx: ExtensionContext): void {
    const plan = this.forPair;
    this.forPair = undefined;
    this.toReview = undefined;
    this.settled.resolve();
    // Not awaited: pi holds back every command until this event's handlers return.
    if (plan) void this.handToPair(plan, ctx);
  }

  /** The plan stays in pi's session until the pair has one of its own to resume. */
  private async handToPair(plan: Plan, ctx: ExtensionContext): Promise<void> {
    const waiting = { phase: "idle", forPair: plan } as const;
    this.mode.enter(waiting, ctx);
    let isStarted = false;
    await this.startPair(ctx, async (connection) => {
      isStarted = true;
      const { runPlan } = await import("../pair/run.ts");
      const isSolved = await runPlan(connection, plan).catch((error: unknown) => {
        throw new UserError(`${messageOf(error).trimEnd()}\n\n${PLAN_KEPT}`, START_AGAIN);
      });
      if (this.mode.state === waiting) this.mode.enter({ phase: "idle" }, ctx);
      return isSolved;
    });
    if (!isStarted) tell(ctx, `${PLAN_KEPT} ${START_AGAIN}`);
  }

  private toggle(ctx: ExtensionContext): void {
    if (this.mode.state.phase === "idle") this.mode.startPreparing(ctx);
    else this.mode.enter({ phase: "idle" }, ctx);
    const isOn = this.mode.state.phase === "preparing";
    tell(ctx, isOn ? "Prepare mode is on: read-only until you approve a plan." : "Prepare mode is off.");
  }

  private async prepareFor(task: string, ctx: ExtensionContext): Promise<void> {
    checkMayPrepare(this.mode.state);
    if (this.mode.state.phase === "idle") this.toggle(ctx);
    await this.send(task, ctx);
  }

  private async approve(ctx: ExtensionContext): Promise<void> {
    const { state: before } = this.mode;
    if (before.phase === "idle" && before.forPair) return this.handToPair(before.forPair, ctx);
    const state = approve(before);
    this.mode.enter(state, ctx);
    this.pi.sendMessage(approvalOf(state.plan));
    await this.send("Carry out the approved plan.", ctx);
  }

  private async send(text: string, ctx: ExtensionContext): Promise<void> {
    if (!ctx.model || !ctx.modelRegistry.hasConfiguredAuth(ctx.model)) {
      if (ctx.hasUI) ctx.ui.setEditorText(text);
      throw new UserError("pi has no model to send this to.", "Choose one with /login or /model, and send it again.");
    }
    this.settled = Promise.withResolvers();
    this.pi.sendUserMessage(text, { deliverAs: "followUp" });
    // Print mode ends when the handler returns.
    if (!ctx.hasUI) await this.settled.promise;
  }

  private async showRecap(focus: string, ctx: ExtensionContext): Promise<void> {
    const content = await recap(this.pi, ctx, focus);
    if (content === undefined) return;
    this.pi.sendMessage({ customType: "recap", content, display: true }, { triggerTurn: false });
    printIfUnseen(ctx, content);
  }

  /** Gives undefined if the user stops the recap. */
  private async cleanContext(ctx: ExtensionContext): Promise<SessionBoundaryDraft[] | undefined> {
    try {
      const summary = await recap(this.pi, ctx, "");
      return summary === undefined ? undefined : [{ type: "compaction", summary, firstKeptEntryId: null }];
    } catch (error) {
      tell(ctx, `There is no recap, so the whole conversation stays. ${messageOf(error)}`, "warning");
      return [];
    }
  }
}
