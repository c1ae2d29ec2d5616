/** The modes in which a person writes the code. */
export type LearnerMode = "coach" | "practice";

export function isLearnerMode(mode: string | undefined): mode is LearnerMode {
  return mode === "coach" || mode === "practice";
}
