import { currentSession, isLearnerSession, openWorkspace } from "../../../api/reports.ts";
import { describeStatus } from "../../view/status.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { resumeCommandFor } from "../show-session.ts";
import { learnerTerminal, Terminal } from "../terminal.ts";

export async function status(flags: WorkspaceFlags): Promise<number> {
  const current = currentSession(await openWorkspace(flags.dir));
  if (flags.json)
    console.log(JSON.stringify(current ? { ...current.summary, running: current.running } : { status: "none" }));
  else {
    const terminal = current && isLearnerSession(current.state) ? await learnerTerminal() : new Terminal();
    terminal.print(...describeStatus(current, resumeCommandFor(flags)));
  }
  return EXIT.ok;
}
