import {
  type AgentBeforeSettleEvent,
  type AgentToolResult,
  type BoundaryResult,
  type ExtensionAPI,
  type ExtensionContext,
  type InputEventResult,
  parseArgs,
  type SessionBoundaryDraft,
  type ToolCallEvent,
  type ToolCallEventResult,
} from "@earendil-works/pi-coding-agent";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { choosePlan } from "../../../orchestrator/modes/prepare/proposal.ts";
import { progressText } from "../../../orchestrator/modes/prepare/state.ts";
import type { ToolName } from "../../../orchestrator/modes/prepare/tools.ts";
import type { Plan } from "../../../roles/plan/plan.ts";
import type { StartPair } from "../pair/command.ts";
import { approvalOf, type Brief, fitToPhase, instructionsFor, type Messages } from "./briefs.ts";
import { ReadOnlyGuard } from "./guard.ts";
import type { CommandName } from "./index.ts";
import { Mode } from "./mode.ts";
import { printIfUnseen, tell, toolResult } from "./output.ts";
import { NO_PLAN, planTodo } from "./plan-todo.ts";
import { questionnaire } from "./questionnaire.ts";
import { recap } from "./recap.ts";
import { askReview, textsToReview } from "./review.ts";

/** Connects one pi session's commands, tools and events to prepare mode. */
export class PrepareSession {
  readonly mode: Mode;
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
    this.mode = new Mode(pi);
  }

  async runCommand(name: CommandName, args: string, ctx: ExtensionContext): Promise<void> {
    const { state } = this.mode;
    try {
      if (name === "recap") await this.showRecap(args, ctx);
      else if (name === "todos") tell(ctx, state.phase === "executing" ? progressText(state) : NO_PLAN.message);
      else if (args === "approve") await this.approve(ctx);
      else if (args) await this.prepareFor(args, ctx);
      else this.toggle(ctx);
    } catch (error) {
      tell(ctx, messageOf(error), "error");
      if (!ctx.hasUI) process.exitCode = 2;
    }
  }

  async runTool(
    name: ToolName,
    args: unknown,
    signal: AbortSignal | undefined,
    ctx: ExtensionContext,
  ): Promise<AgentToolResult<unknown>> {
    if (name === "questionnaire") return questionnaire(args, signal, ctx);
    if (name === "plan_todo") return planTodo(this.mode, args, ctx);
    const { state } = this.mode;
    if (state.phase !== "preparing") throw new UserError("Prepare mode is off.", "The user can type /prepare.");
    const proposed = choosePlan(textsToReview(ctx.sessionManager.getBranch()), state.proposed);
    this.mode.enter({ ...state, proposed }, ctx);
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

  fitContext(messages: Messages): { messages: Messages } {
    return { messages: fitToPhase(messages, this.mode.state) };
  }

  async beforeCall(event: ToolCallEvent, ctx: ExtensionContext): Promise<ToolCallEventResult | undefined> {
    const refusal = this.mode.state.phase === "preparing" ? await this.guard.before(event, ctx) : undefined;
    return refusal ? { block: true, reason: `Prepare mode is read-only. ${refusal}` } : undefined;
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
      this.mode.enter({ phase: "executing", plan, completed: [] }, ctx);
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
    if (!plan) return;
    this.mode.enter({ phase: "idle" }, ctx);
    // Not awaited: pi holds back every command until this event's handlers return.
    void this.startPair(ctx, async (connection) => (await import("../pair/task.ts")).runPlan(connection, plan));
  }

  private toggle(ctx: ExtensionContext): void {
    if (this.mode.state.phase === "idle") this.mode.startPreparing(ctx);
    else this.mode.enter({ phase: "idle" }, ctx);
    const isOn = this.mode.state.phase === "preparing";
    tell(ctx, isOn ? "Prepare mode is on: read-only until you approve a plan." : "Prepare mode is off.");
  }

  private async prepareFor(task: string, ctx: ExtensionContext): Promise<void> {
    const { phase } = this.mode.state;
    if (phase === "executing") throw new UserError("A plan is being carried out.", "/prepare alone cancels it.");
    if (phase === "idle") this.toggle(ctx);
    await this.send(task, ctx);
  }

  private async approve(ctx: ExtensionContext): Promise<void> {
    const { state } = this.mode;
    const plan = state.phase === "preparing" ? state.proposed : undefined;
    if (!plan) throw new UserError("No plan is waiting for approval.", "Ask for one in prepare mode.");
    this.mode.enter({ phase: "executing", plan, completed: [] }, ctx);
    this.pi.sendMessage(approvalOf(plan));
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
