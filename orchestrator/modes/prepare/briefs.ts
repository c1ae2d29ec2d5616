import { type PrepareState, progressText } from "../../../orchestrator/modes/prepare/state.ts";
import type { Plan } from "../../../roles/plan/plan.ts";
import { render } from "../../../templates/render.ts";

interface Message {
  role: string;
  customType?: string;
  content?: unknown;
}

export interface Brief {
  customType: string;
  content: string;
  display: boolean;
}

const PLANNING = "pi-prepare-planning-context";
const EXECUTING = "pi-prepare-execution-context";

export function instructionsFor(state: PrepareState): Brief | undefined {
  if (state.phase === "idle") return undefined;
  return state.phase === "preparing"
    ? { customType: PLANNING, content: render("prepare/planning", {}), display: false }
    : {
        customType: EXECUTING,
        content: render("prepare/executing", { progress: progressText(state) }),
        display: false,
      };
}

export function approvalOf(plan: Plan): Brief {
  const content = render("prepare/start", { plan: plan.rawText });
  return { customType: "pi-prepare-execution-start", content, display: false };
}

/** Drops the instructions of phases that are over, and puts back what a compaction took of the current one's. */
export function fitToPhase<Known extends Message>(
  messages: Known[],
  state: PrepareState,
): (Known | (Brief & { role: "custom"; timestamp: number }))[] {
  const instructions = instructionsFor(state);
  const custom = messages.filter((message) => message.role === "custom");
  const current = custom.findLast(({ customType }) => customType === instructions?.customType);
  const stale = new Set<unknown>(
    custom.filter((one) => [PLANNING, EXECUTING].includes(one.customType ?? "") && one !== current),
  );
  const approval = state.phase === "executing" ? approvalOf(state.plan) : undefined;
  const lost = [
    ...(approval && !custom.some(({ content }) => content === approval.content) ? [approval] : []),
    ...(instructions && !current ? [instructions] : []),
  ];
  return [
    ...lost.map((brief) => ({ role: "custom" as const, ...brief, timestamp: 0 })),
    ...messages.filter((message) => !stale.has(message)),
  ];
}
