import type { SessionSummary } from "../../api/reports.ts";
import type { SessionOptions } from "../../api/sessions.ts";
import { describeEvent } from "../view/events.ts";
import type { Line } from "../view/line.ts";
import { LiveStatus } from "../view/live-status.ts";
import { describeSummary } from "../view/status.ts";
import { EXIT, type WorkspaceFlags } from "./flags.ts";
import type { Terminal } from "./terminal.ts";

const BLANK: Line = { tone: "plain", text: "" };

/** Each of these starts a paragraph. */
const SET_APART = ["said", "worked-solution", "checkpoint", "explained", "followed-up"];

export function liveStatusOn(terminal: Terminal, keys: string): LiveStatus {
  return new LiveStatus((text) => terminal.setStatus(`${text} · ${keys}`));
}

export function showEvents(terminal: Terminal, status: LiveStatus): SessionOptions["onEvent"] {
  return (event, state) => {
    const line = describeEvent(event, state);
    const gap = SET_APART.includes(event.type) ? [BLANK] : [];
    if (line) terminal.print(...gap, line);
    status.update(state);
  };
}

export function resumeCommandFor({ dir }: WorkspaceFlags): string {
  return `tdd-pair resume${dir ? ` --dir ${JSON.stringify(dir)}` : ""}`;
}

/** Prints the outcome, and returns the exit code. */
export function showSummary(
  terminal: Terminal,
  summary: SessionSummary,
  flags: WorkspaceFlags,
  isLearners = false,
): number {
  terminal.setStatus("");
  terminal.print(...describeSummary(summary, resumeCommandFor(flags), isLearners));
  if (flags.json) console.log(JSON.stringify(summary));
  return summary.status === "solved" ? EXIT.ok : EXIT.notSolved;
}
