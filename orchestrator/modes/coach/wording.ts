import type { Catalog, FindingIn } from "../../../enforcer/gates/finding.ts";
import { EXERCISE_WORDING } from "../../exercise/session/wording.ts";

export const COACH_WORDING = {
  ...EXERCISE_WORDING,
  "slow-test": ({ detail }: { detail: string }) => ({
    cause: `All tests pass, but your code fails on the largest input: ${detail}`,
    advice: "That is the next test.",
  }),
  "test-waiting": ({ name }: { name: string }) => ({
    cause: `Your test "${name}" has not had its own cycle yet.`,
    advice: "Type `continue` to hand it in, or delete it.",
  }),
  "own-test-needed": (_: object) => ({
    cause: "One test must be yours at level L2 or above.",
    advice: "Type an assertion, or write a test in the file.",
  }),
  "one-test-needed": (_: object) => ({
    cause: "None of the examples could be added as a test, and a solution needs one.",
    advice: "Give a case, or write a test.",
  }),
  "tests-changed": (_: object) => ({ cause: "The test file no longer holds the agreed tests." }),
  "todos-left": ({ path, lines }: { path: string; lines: number[] }) => ({
    cause: `TODO comments of your own are left in ${path} (line ${lines.join(", ")}).`,
    advice: "Deal with them, and remove them.",
  }),
} satisfies Catalog;

export type CoachFinding = FindingIn<typeof COACH_WORDING>;
