import { commitPaths } from "../repository.ts";
import type { Session, Task } from "../session.ts";
import type { State } from "../state.ts";

function subjectOf({ cycle, cycles }: State): string {
  if (!cycle) return `refactor: after cycle ${cycles.length}`;
  return `test: cycle ${cycle.number} (${cycle.confirming ? "Confirming" : "Green"})`;
}

export async function commitStep(session: Session, task: Task): Promise<void> {
  const { state } = session.journal;
  const subject = (task.commitSubject ?? subjectOf)(state);
  const message = [subject, state.cycle?.test.name].filter(Boolean).join("\n\n");
  const commit = await commitPaths(session.root, state.start.branch, await task.ownPaths(), message);
  session.journal.record({ type: "committed", commit, subject });
}
