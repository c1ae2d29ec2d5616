/** The modes in which a person writes the code. */
export const LEARNER_MODES = ["coach", "practice"] as const;
export type LearnerMode = (typeof LEARNER_MODES)[number];

export function isLearnerMode(mode: string | undefined): mode is LearnerMode {
  return LEARNER_MODES.some((each) => each === mode);
}
