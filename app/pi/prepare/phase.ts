import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { truncateToWidth } from "@earendil-works/pi-tui";
import { STATE_ENTRY } from "../../../api/basics.ts";
import {
  currentStep,
  type Executing,
  fromSaved,
  type PrepareState,
  toolsIn,
  toSaved,
  usualTools,
} from "../../../api/prepare.ts";
import { tell } from "../output.ts";

function savedIn(entries: SessionEntry[]): (PrepareState | undefined)[] {
  return entries.flatMap((entry) =>
    entry.type === "custom" && entry.customType === STATE_ENTRY ? [fromSaved(entry.data)] : [],
  );
}

/** Keeps pi in step with the phase: its session entry, active tools and display. */
export class PhaseKeeper {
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
    this.pi.setActiveTools(toolsIn(state, this.usualTools(ctx)));
    if (state.phase !== this.state.phase) this.briefed = false;
    this.state = state;
    ctx.ui.setStatus("prepare", state.phase === "executing" ? statusOf(state) : STATUS[state.phase]);
    ctx.ui.setWidget("prepare-todos", state.phase === "executing" ? widgetOf(state) : undefined);
  }

  private usualTools({ sessionManager }: ExtensionContext): string[] {
    const saved = savedIn([...sessionManager.getEntries(), ...sessionManager.getBranch()]);
    return usualTools(this.state, this.pi.getActiveTools(), saved);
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
