import type { Listener } from "../../orchestrator/engine/journal.ts";
import type { Summary } from "../../orchestrator/engine/summary.ts";
import { describeEvent, describeSummary, statusLine } from "../view/lines.ts";
import { EXIT, type WorkspaceFlags } from "./flags.ts";
import type { Terminal } from "./terminal.ts";

export function showEvents(terminal: Terminal, keys = "Esc stops"): Listener {
  return (event, state) => {
    const line = describeEvent(event, state);
    if (line) terminal.print(line);
    terminal.setStatus(`${statusLine(state)} · ${keys}`);
  };
}

/** Prints the outcome, and returns the exit code. */
export function showSummary(terminal: Terminal, summary: Summary, flags: WorkspaceFlags): number {
  terminal.setStatus("");
  terminal.print(
    ...describeSummary(summary, `tdd-pair resume${flags.dir ? ` --dir ${JSON.stringify(flags.dir)}` : ""}`),
  );
  if (flags.json) console.log(JSON.stringify(summary));
  return summary.status === "solved" ? EXIT.ok : EXIT.notSolved;
}
