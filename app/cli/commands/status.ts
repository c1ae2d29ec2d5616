import { workspaceAt } from "../../../api/basics.ts";
import { currentSession } from "../../../api/reports.ts";
import { describeStatus } from "../../view/events.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { Terminal } from "../terminal.ts";

export function status(flags: WorkspaceFlags): number {
  const current = currentSession(workspaceAt(flags.dir));
  if (flags.json)
    console.log(JSON.stringify(current ? { ...current.summary, running: current.running } : { status: "none" }));
  else new Terminal().print(...describeStatus(current));
  return EXIT.ok;
}
