// The method's words, each with what it means to a beginner.
import type { Category, Contribution } from "../../modes/coach/events.ts";

export interface Term {
  name: string;
  meaning: string;
}

export const TERMS = {
  cycle: { name: "cycle", meaning: "One round of work: a new test, the code that makes it pass, and a commit." },
  "red-green": { name: "red-green", meaning: "The new test failed first (red). Then code made it pass (green)." },
  confirming: { name: "confirming", meaning: "The new test passed at once: the code already handled that case." },
  open: { name: "unfinished", meaning: "This cycle was not committed." },
  checkpoint: {
    name: "checkpoint",
    meaning:
      "Before you code, you say your approach (the pattern), what you keep track of (the state), and what stays true at every step (the invariant). SKIP means that none was judged.",
  },
  plan: {
    name: "plan",
    meaning:
      "Before you code, you say your approach, what it keeps track of, and how fast it will be. The debrief lists it as a checkpoint.",
  },
  todo: { name: "TODO", meaning: "A comment from the Coach in your file. It says what must become true, and not how." },
  driver: { name: "Driver", meaning: "The model that writes the tests." },
  navigator: { name: "Navigator", meaning: "The model that writes the code." },
  rejection: { name: "rejection", meaning: "A model's turn failed a check and was sent back." },
  blocked: { name: "blocked write", meaning: "A model tried to change a file that it may not, and was stopped." },
  trigger: {
    name: "no-hire trigger",
    meaning:
      "Something that would worry an interviewer, such as needing level 3 hints twice. It can lower the verdict.",
  },
  oracle: {
    name: "oracle",
    meaning: "A separate, plain solution. Code is verified by comparing its answers with the oracle's on many inputs.",
  },
  depth: {
    name: "depth",
    meaning:
      "How far verification went: small is small inputs only, and full is the whole range that the problem allows.",
  },
} satisfies Record<string, Term>;

export const OWNERSHIP: Record<Contribution, Term> = {
  "proposed case/output": {
    name: "ownership L1",
    meaning: "You gave an input and its output, and a model (the Driver) wrote the test.",
  },
  "assertion sketch": {
    name: "ownership L2",
    meaning: "You wrote the assertion, and the Driver made a test of it.",
  },
  "authored full `it()` block": { name: "ownership L3", meaning: "You wrote the whole test." },
  none: {
    name: "supplied test",
    meaning: "This test was written for you, such as from a failure that verification found.",
  },
};

export const CHECKPOINTS = {
  PASS: {
    name: "checkpoint passed",
    meaning:
      "You rightly said your approach (pattern), what you keep track of (state) and what stays true (invariant).",
  },
  FAIL: {
    name: "checkpoint missed",
    meaning:
      "You were asked for your approach (pattern), what you keep track of (state) and what stays true (invariant), and did not get there.",
  },
  SKIP: undefined,
} satisfies Record<string, Term | undefined>;

/** An interview's checkpoint is its plan. */
export const PLANS = {
  PASS: { name: "plan passed", meaning: "You rightly said your approach, what it keeps track of, and how fast it is." },
  FAIL: {
    name: "plan missed",
    meaning: "You were asked for your approach, what it keeps track of and how fast it is, and did not get there.",
  },
  SKIP: undefined,
} satisfies Record<string, Term | undefined>;

/** From level 1. */
export const HINTS: Term[] = [
  { name: "hint level 1", meaning: "The lightest help: a question that points the way." },
  { name: "hint level 2", meaning: "More help: the pattern's name and an outline." },
  { name: "hint level 3", meaning: "The most help: steps in pseudocode." },
];

export const SKILLS: Record<Category, string> = {
  "Problem Solving": "Finding an approach that works",
  Coding: "Writing it clearly and correctly",
  Verification: "Choosing tests and finding bugs",
  Communication: "Explaining your thinking",
  "Complexity Analysis": "Knowing how time and memory grow",
};

const { cycle, confirming, checkpoint, todo, driver, navigator, rejection, blocked, trigger, oracle, depth } = TERMS;
const CYCLES = [cycle, TERMS["red-green"], confirming];
const PAIR = [...CYCLES, driver, navigator, rejection, blocked];
const LEVELS = Object.values(OWNERSHIP).filter((term) => term !== OWNERSHIP.none);

export const GLOSSARIES = {
  coach: [...CYCLES, ...LEVELS, todo, checkpoint, ...HINTS, trigger, oracle, depth],
  interview: [...CYCLES, ...LEVELS, TERMS.plan, ...HINTS, trigger, oracle, depth],
  practice: [...HINTS, oracle, depth],
  solve: [...PAIR, oracle, depth],
  task: PAIR,
} satisfies Record<string, Term[]>;
