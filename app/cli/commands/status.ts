import { Journal } from "../../../orchestrator/engine/journal.ts";
import { summarize } from "../../../orchestrator/engine/summary.ts";
import { liveOwner } from "../../../orchestrator/engine/workspace-lock.ts";
import { describeState, line } from "../../view/lines.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { Terminal } from "../terminal.ts";
import { workspaceOf } from "../workspace.ts";

export function status(flags: WorkspaceFlags): number {
  const root = workspaceOf(flags);
  const state = Journal.current(root)?.state;
  const running = liveOwner(root) !== undefined;
  if (flags.json) console.log(JSON.stringify(state ? { ...summarize(state), running } : { status: "none" }));
  else
    new Terminal().print(
      ...(state ? describeState(state, running) : [line("plain", "This workspace has no session.")]),
    );
  return EXIT.ok;
}
