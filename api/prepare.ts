// Prepare mode, for a front end that has an agent of its own.
export { approvalOf, type Brief, fitToPhase, instructionsFor } from "../orchestrator/modes/prepare/briefs.ts";
export { ReadOnlyGuard } from "../orchestrator/modes/prepare/guard.ts";
export {
  type Answer,
  chosenAnswer,
  OTHER,
  type Question,
  readQuestions,
  typedAnswer,
} from "../orchestrator/modes/prepare/questions.ts";
export { writeRecap } from "../orchestrator/modes/prepare/recap.ts";
export {
  currentStep,
  type Executing,
  fromSaved,
  type PrepareState,
  toSaved,
} from "../orchestrator/modes/prepare/state.ts";
export {
  approve,
  checkMayPrepare,
  describeTodos,
  executing,
  planTodo,
  propose,
  toolsIn,
  usualTools,
} from "../orchestrator/modes/prepare/transitions.ts";
export type { Plan } from "../roles/plan/plan.ts";
