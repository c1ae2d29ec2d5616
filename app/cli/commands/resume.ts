import { resumeSession, unfinishedSession } from "../../../orchestrator/run.ts";
import type { SessionFlags } from "../flags.ts";
import { withSessionOptions } from "../session-options.ts";
import { showSummary } from "../show-session.ts";
import { workspaceOf } from "../workspace.ts";

export function resume(flags: SessionFlags): Promise<number> {
  // Found first, so that no model is started for nothing.
  const { subject } = unfinishedSession(workspaceOf(flags)).state.start;
  return withSessionOptions(
    flags,
    async (options, terminal) => showSummary(terminal, await resumeSession(options), flags),
    subject.kind === "coach",
  );
}
