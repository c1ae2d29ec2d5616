import { UserError } from "../../../enforcer/errors.ts";
import { isLearnerMode, type LearnerMode } from "../../exercise/session/learner-mode.ts";
import type { AnyState } from "../../modes/registry.ts";

export { isLearnerMode, type LearnerMode };
export type LearnerSession = Extract<AnyState, { mode: LearnerMode }>;

export function isLearnerSession(state: AnyState): state is LearnerSession {
  return isLearnerMode(state.mode);
}

/** The learner's mode that the flags name, if they name one. An interview is a coach session. */
export function wishedMode({ mode, interview }: { mode?: string; interview?: boolean }): LearnerMode | undefined {
  if (!interview) return isLearnerMode(mode) ? mode : undefined;
  if (mode === undefined || mode === "coach") return "coach";
  throw new UserError(
    `An interview needs the Coach, and ${mode} mode has none.`,
    "Use coach mode, or leave --interview out.",
  );
}
