import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { truncateToWidth } from "@earendil-works/pi-tui";
import {
  currentStep,
  type Executing,
  fromSaved,
  type PrepareState,
  toSaved,
} from "../../../orchestrator/modes/prepare/state.ts";
import { PREPARING_TOOLS, STATE_ENTRY, TOOLS } from "../../../orchestrator/modes/prepare/tools.ts";
import { tell } from "./output.ts";

function savedIn(entries: SessionEntry[]): (PrepareState | undefined)[] {
  return entries.flatMap((entry) =>
    entry.type === "custom" && entry.customType === STATE_ENTRY ? [fromSaved(entry.data)] : [],
  );
}

/** The phase, and what follows from it: the session entry, the active tools and the display. */
export class Mode {
  state: PrepareState = { phase: "idle" };
  /** Whether the model has had this phase's instructions. */
  briefed = false;
  private readonly pi: ExtensionAPI;

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
  }

  startPreparing(ctx: ExtensionContext): void {
    this.enter({ phase: "preparing", toolsBefore: this.usualTools(ctx) }, ctx);
  }

  enter(state: PrepareState, ctx: ExtensionContext): void {
    this.pi.appendEntry(STATE_ENTRY, toSaved(state));
    this.apply(state, ctx);
  }

  restore(ctx: ExtensionContext): void {
    const saved = savedIn(ctx.sessionManager.getBranch());
    const last = saved.length > 0 ? saved.at(-1) : { phase: "idle" as const };
    this.briefed = false;
    if (last) {
      this.apply(last, ctx);
      return;
    }
    // The lost phase may have been the read-only one.
    this.startPreparing(ctx);
    tell(ctx, "This version cannot read the saved prepare state, so pi is read-only. /prepare ends that.", "warning");
  }

  private apply(state: PrepareState, ctx: ExtensionContext): void {
    const usual = this.usualTools(ctx);
    const added = state.phase === "executing" ? ["plan_todo", "questionnaire"] : [];
    this.pi.setActiveTools(state.phase === "preparing" ? PREPARING_TOOLS : [...usual, ...added]);
    if (state.phase !== this.state.phase) this.briefed = false;
    this.state = state;
    ctx.ui.setStatus("prepare", state.phase === "executing" ? statusOf(state) : STATUS[state.phase]);
    ctx.ui.setWidget("prepare-todos", state.phase === "executing" ? widgetOf(state) : undefined);
  }

  /** pi restores the tools of a branch's last request, which may be those of preparing though that phase is over. */
  private usualTools(ctx: ExtensionContext): string[] {
    const active = this.pi.getActiveTools();
    const narrowed = this.state.phase === "preparing" || active.includes("propose_completed_plan");
    const states = savedIn([...ctx.sessionManager.getEntries(), ...ctx.sessionManager.getBranch()]);
    const before = narrowed ? states.findLast((state) => state?.phase === "preparing")?.toolsBefore : undefined;
    const tools = before ? [...before, ...active.filter((name) => !PREPARING_TOOLS.includes(name))] : active;
    return [...new Set(tools)].filter((name) => !(name in TOOLS));
  }
}

const STATUS = { idle: undefined, preparing: "prepare" };
const WIDEST_TITLE = 100;

function statusOf({ completed, plan }: Executing): string {
  return `prepare ${completed.length}/${plan.steps.length}`;
}

function widgetOf(state: Executing): string[] | undefined {
  const step = currentStep(state);
  return step && [`Step ${step.number}: ${truncateToWidth(step.title, WIDEST_TITLE)}`];
}
