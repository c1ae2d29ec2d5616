import type { Catalog, FindingIn } from "../../../enforcer/gates/finding.ts";
import type { Claim } from "../../../languages/signature.ts";
import { TURN_WORDING } from "../../engine/rejection.ts";

interface NamedCall {
  /** As in `add(2, 3)`. */
  call: string;
}

export const EXERCISE_WORDING = {
  ...TURN_WORDING,
  mocks: (_: object) => ({ cause: "The test file must not mock modules or replace matchers." }),
  redefines: ({ name }: { name: string }) => ({ cause: `The test file must import ${name}, and not define it.` }),
  "case-repeated": ({ name }: { name: string }, audience) =>
    audience === "learner"
      ? { cause: `The test "${name}" already covers that.`, advice: "What else could go wrong?" }
      : { cause: `The new test repeats the case of "${name}".`, advice: "Test something new." },
  "solution-unused": ({ name }: { name: string }) => ({
    cause: `The new test must use ${name}, imported from the solution's file.`,
  }),
  "outside-constraints": ({ call, constraint }: NamedCall & { constraint: string }, audience) =>
    audience === "learner"
      ? { cause: `Could ${call} ever be called?`, advice: `Look at the constraint ${constraint}.` }
      : { cause: `${call} breaks the constraint ${constraint}.`, advice: "Test only inputs within the constraints." },
  // A learner is not told the right value.
  "contradicts-example": ({ call, right }: NamedCall & { right: string }, audience) =>
    audience === "learner"
      ? {
          cause: "Your expected value differs from the statement's example.",
          advice: `If you work ${call} through by hand, what do you get?`,
        }
      : { cause: `The new test is wrong: the statement says that ${call} is ${right}.` },
  "value-questioned": ({ call, right }: NamedCall & { right: string; claim: Claim }, audience) =>
    audience === "learner"
      ? {
          cause: "Your expected value differs from an independent brute force.",
          advice: `If you work ${call} through by hand, what do you get?`,
        }
      : {
          cause: `Your expected value is in question: an independent brute force says that ${call} is ${right}.`,
          advice: "Work it out again from the statement, and send the test again, corrected or unchanged.",
        },
  "several-results": ({ count }: { count: number }) => ({
    cause: `${count} new tests ran.`,
    advice: "Add exactly one plain test, with no table or loop of cases.",
  }),
  "forbidden-import": ({ name }: { name: string }) => ({
    cause: `The solution must stand on its own: remove its import of "${name}".`,
  }),

  "example-untested": ({ call, right }: NamedCall & { right: string }) => ({
    cause: `This example has no test: ${call} is ${right}.`,
  }),
  "no-edge-case": (_: object) => ({
    cause: "An edge case is missing: test an input beyond the examples, at a limit of the constraints.",
  }),
  "few-cycles": ({ needed, complete }: { needed: number; complete: number }) => ({
    cause: `At least ${needed} cycles are needed; ${complete} are complete.`,
  }),
  "example-fails": ({ detail }: { detail: string }) => ({ cause: `This example fails: ${detail}` }),
  counterexample: ({ call, right, actual }: NamedCall & { right: string; actual: string }, audience) =>
    audience === "learner"
      ? {
          cause: `All tests pass, but on ${call} your code differs from a brute force.`,
          advice: "That is the next test.",
        }
      : {
          cause: `Verification says that ${call} is ${right}, and the code gives ${actual}.`,
          advice:
            "Add that as the next test, or hand off with DISPUTE and your reason if the statement says otherwise.",
        },
  "too-slow": ({ detail }: { detail: string }) => ({
    cause: `The code fails on the largest input that the constraints allow: ${detail}`,
  }),
} satisfies Catalog;

export type ExerciseFinding = FindingIn<typeof EXERCISE_WORDING>;
