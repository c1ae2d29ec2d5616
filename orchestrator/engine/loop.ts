import type { Step, Work } from "./mode.ts";
import type { Run } from "./session.ts";
import type { State } from "./state.ts";

export function nextStep({ running, ended, question, stage }: State, isReady: boolean): Step {
  if (running) return "abandon";
  if (!isReady) return "prepare";
  // Findings are for a role that is about to work, and a turn that has ended is judged first.
  const roleIsNext = stage === "red" || stage === "green" || stage === "refactor";
  if (question && roleIsNext && (!ended || ended.role === "researcher")) return "research";
  return stage;
}

/**
 * Each step reads the state, acts, and records what happened. A step that is cut short can be run again,
 * so resuming is this same loop. It returns when the work is solved or closed; every other end is thrown.
 */
export async function runLoop({ journal, signal }: Run, work: Work): Promise<void> {
  while (journal.state.status !== "solved" && !journal.state.closed) {
    signal.throwIfAborted();
    await work.workspace.check();
    await work.steps[nextStep(journal.state, work.isReady())]().catch(async (error: unknown) => {
      // A step that failed because the user's stash took its files is run again, with the files back.
      if (signal.aborted || (await work.workspace.check())) throw error;
    });
  }
}
