import type { Catalog, FindingIn } from "../../../enforcer/gates/finding.ts";
import type { Kind } from "../../../roles/plan/criterion.ts";
import { TURN_WORDING } from "../../engine/rejection.ts";
import { CONVENTIONS_WORDING } from "./conventions.ts";

export const TASK_WORDING = {
  ...TURN_WORDING,
  ...CONVENTIONS_WORDING,
  "test-changed": ({ name }: { name: string }) => ({
    cause: `The earlier test "${name}" was changed or removed, which only a [change] or [remove] criterion allows.`,
    advice: "Leave it as it is. If the criterion cannot be met so, hand off with `blocked` and say why.",
  }),
  "span-locked": ({ path, reason }: { path: string; reason: string }) => ({ cause: `${path} ${reason}` }),
  "test-skipped": ({ test }: { test: string }) => ({
    cause: `${test} is now skipped.`,
    advice: "Let it run, or delete it if it is no longer wanted.",
  }),
  "other-behaviour": ({ evidence }: { evidence: string }) => ({
    cause: "A test now expects other behaviour, which this criterion does not change.",
    advice: "Adapt only names, and add no stub.",
    evidence,
  }),
  "proof-deleted": ({ name }: { name: string }) => ({
    cause: `"${name}" shows an earlier criterion of this task, and was deleted or renamed.`,
    advice: "Keep it under its name. You may alter it.",
  }),
  "filler-test": (_: object) => ({ cause: "A chore gets no new test." }),
  "new-test-not-passing": ({ evidence }: { evidence: string }) => ({
    cause: "The new test must run and pass.",
    evidence,
  }),
  "nothing-built": ({ kind }: { kind: Kind }) => ({
    cause: kind === "chore" ? "No file has changed." : `The source has not changed, beyond its layout and comments.`,
    advice: `A [${kind}] criterion is not met by passing tests alone. If an earlier cycle has done all of it, hand off again with no edit. If that is refused too, hand off with \`blocked\` and say why.`,
  }),
  "criterion-unmet": ({ step, criterion }: { step: number; criterion: string }) => ({
    cause: `Step ${step} has no passing test for: ${criterion}`,
  }),
  "nothing-changed": ({ step, criterion }: { step: number; criterion: string }) => ({
    cause: `Step ${step} changes behaviour, and no test has failed for it: ${criterion}`,
  }),
  "no-review": (_: object) => ({
    cause: "The review ended with neither a test nor a verdict.",
    advice: "Read less, and end with one or the other.",
  }),
} satisfies Catalog;

export type TaskFinding = FindingIn<typeof TASK_WORDING>;
