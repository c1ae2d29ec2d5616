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
          advice: "Work it out from the statement, and send the test again, corrected or unchanged.",
        },
  "order-fixed": (_: object, audience) => ({
    cause: "The test demands one order where any is allowed, and would fail a right answer.",
    // A role's instruction says so already.
    advice: audience === "learner" && "Sort both sides before you compare them.",
  }),
  "several-results": ({ count }: { count: number }) => ({
    cause: `${count} new tests ran.`,
    advice: "Write each test as one plain test, and not as a table or loop of tests.",
  }),
  "forbidden-import": ({ name }: { name: string }) => ({
    cause: `The solution must stand on its own: remove its import of "${name}".`,
  }),

  "type-errors": ({ errors }: { errors: string[] }) => ({
    cause: `LeetCode would not compile the solution: ${errors.join("\n")}`,
  }),

  "example-untested": ({ call, right }: NamedCall & { right: string }) => ({
    cause: `This example has no test: ${call} is ${right}.`,
  }),
  "no-edge-case": ({ limits }: { limits: string[] }) => ({
    cause: "An edge case is missing: test an input beyond the examples, at a limit of the constraints.",
    advice: limits.length > 0 && `Either end of one of these counts: ${limits.join("; ")}`,
  }),
  "few-cycles": ({ needed, complete }: { needed: number; complete: number }) => ({
    cause: `At least ${needed} cycles are needed, with one test each; so far there are ${complete}.`,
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
            "Add that as the next test, or hand off with `dispute` and your reason if the statement says otherwise.",
        },
  /** One that no test can state. */
  "long-counterexample": ({ call, right, actual }: NamedCall & { right: string; actual: string }, audience) =>
    audience === "learner"
      ? { cause: `All tests pass, but your code is wrong on ${call}.`, advice: "The input is too long for a test." }
      : {
          cause: `${call} is ${right}, and the code gives ${actual}.`,
          advice:
            "No test was added for that input. Find the fault by reading the code against the constraints, and fix it.",
        },
  reported: ({ call, right, why }: NamedCall & { right: string; why: string }) => ({
    cause: `The code does not give ${right} for ${call}. ${why}`,
    advice: "Add that as the next test, or hand off with `dispute` and your reason if the statement says otherwise.",
  }),
  unsettled: ({ call, right, actual }: NamedCall & { right: string; actual: string }, audience) => ({
    cause: `On ${call} the code gives ${actual}, and an independent solution ${audience === "learner" ? "something else" : right}. The input is too large for a brute force to decide.`,
    advice: `Check the code against the constraints' largest sizes and values. If it is right, ${audience === "learner" ? "type `continue`" : "change nothing"}.`,
  }),
  "too-slow": ({ detail, call, fastMs }: { detail: string; call?: string; fastMs?: number }, audience) => ({
    cause: `The code fails on the largest input that the constraints allow: ${detail}`,
    advice: [
      call && `In full, that is ${call}.`,
      fastMs !== undefined && `Another solution takes ${fastMs} ms.`,
      audience === "learner"
        ? "Type `dispute` if no solution could do better."
        : "Fix that, or hand off with `dispute` and your reason if the input is not allowed or no solution could do better.",
    ]
      .filter(Boolean)
      .join(" "),
  }),
  "objection-overruled": ({ reason }: { reason: string }) => ({ cause: `The objection is overruled: ${reason}` }),
} satisfies Catalog;

export type ExerciseFinding = FindingIn<typeof EXERCISE_WORDING>;
