import { commitStep } from "./pair/commit.ts";
import { disputeStep } from "./pair/dispute.ts";
import { greenStep, refactorStep } from "./pair/green.ts";
import { redStep } from "./pair/red.ts";
import { researchStep } from "./pair/research.ts";
import type { Session, Task } from "./session.ts";
import type { Stage, State } from "./state.ts";
import { abandonTurn } from "./turn.ts";

type Step = Stage | "abandon" | "prepare" | "research";

const STEPS: Record<Step, (session: Session, task: Task) => Promise<void>> = {
  abandon: abandonTurn,
  prepare: (_session, task) => task.prepare(),
  research: researchStep,
  red: redStep,
  green: greenStep,
  dispute: disputeStep,
  refactor: refactorStep,
  commit: commitStep,
  done: (_session, task) => task.checkDone(),
  "wrap-up": (_session, task) => task.wrapUp(),
};

function nextStep({ running, ended, prepared, oracle, question, stage }: State): Step {
  if (running) return "abandon";
  if (!prepared || oracle.wanted) return "prepare";
  // Findings are for a role that is about to work, and a turn that has ended is judged first.
  const roleIsNext = stage === "red" || stage === "green" || stage === "refactor";
  if (question && roleIsNext && (!ended || ended.role === "researcher")) return "research";
  return stage;
}

/**
 * Each step reads the state, acts, and records what happened. A step that is cut short can be run again,
 * so resuming is this same loop. It returns when the task is solved; every other end is thrown.
 */
export async function runLoop(session: Session, task: Task): Promise<void> {
  const steps = { ...STEPS, ...task.steps };
  while (session.journal.state.status !== "solved") {
    session.signal.throwIfAborted();
    await steps[nextStep(session.journal.state)](session, task);
  }
}
