import { RULES_FILE } from "../rules/location.ts";
import { listed, plural } from "../text.ts";
import type { Audience, Catalog, FindingIn } from "./finding.ts";

interface Shown {
  evidence: string;
}
interface Commands {
  commands: string[];
}
interface Tests {
  tests: string[];
}

export function quoted(commands: string[]): string {
  return listed(commands.map((command) => `\`${command}\``));
}

function ifTestIsWrong(audience: Audience): string {
  if (audience === "agent") return "If a test is wrong, call previous_tdd_phase.";
  return `If the new test is wrong, ${audience === "role" ? "dispute it in your handoff" : "type `dispute`"}.`;
}

function toPass(gate: GateName, audience: Audience): string {
  if (gate === "red") return "Fix the test.";
  if (gate === "green") return `Change the source until it passes. ${ifTestIsWrong(audience)}`;
  return `Fix the refactoring${audience === "agent" ? ", or call previous_tdd_phase to discard it" : ""}.`;
}

export type GateName = "red" | "green" | "refactor";

export const GATE_WORDING = {
  "timed-out": ({ evidence }: Shown, audience) => ({
    cause: "A time-out is neither RED nor GREEN.",
    advice: `Fix what hangs${audience === "agent" ? `, or ask the user to raise timeoutSeconds in ${RULES_FILE}` : ""}.`,
    evidence,
  }),
  crashed: ({ evidence }: Shown, audience) => ({
    cause: "A missing command or a crash is neither RED nor GREEN.",
    advice: `Fix the cause below${audience === "agent" ? `, or ask the user to correct testCommands in ${RULES_FILE}` : ""}.`,
    evidence,
  }),
  "results-gone": ({ commands, evidence }: Commands & Shown, audience) => ({
    cause: `${quoted(commands)} gave per-test results earlier and ran no tests now.`,
    advice: `Fix the step that fails before the tests, or restore the test script.${audience === "agent" ? " If that needs a locked file, ask the user." : ""}`,
    evidence,
  }),

  "foreign-import": ({ evidence }: Shown) => ({
    cause: "A failed import of something other than the project's source is not RED.",
    advice: "Correct the import or install the package, then try again.",
    evidence,
  }),
  "broken-test": ({ evidence }: Shown) => ({
    cause: "A syntax error, a typo or a fault outside a test is not RED.",
    advice: "Fix the test so that it runs and fails on the missing behaviour, then try again.",
    evidence,
  }),
  "no-new-failure": (
    { commands, hasOldFailures, evidence }: Commands & Shown & { hasOldFailures: boolean },
    audience,
  ) => ({
    cause: `RED needs a new failing test, and there is none.${commands.length > 0 ? ` ${quoted(commands)} failed, which is not a failing test.` : ""}`,
    advice: `Write a test that fails because the behaviour is missing, then try again.${hasOldFailures && audience === "agent" ? " To work on an old failure, ask the user for /tdd:green." : ""}`,
    evidence,
  }),

  "syntax-error": ({ path, detail }: { path: string; detail: string }) => ({
    cause: `${path} has a syntax error, which is not RED: ${detail}`,
  }),
  "test-changed": ({ name }: { name: string }) => ({
    cause: `The earlier test "${name}" was changed or removed.`,
    advice: "Earlier tests must stay as they are.",
  }),
  "support-changed": ({ path, line }: { path: string; line: string }) => ({
    cause: `A helper that earlier tests rely on was changed or removed, in ${path} at: ${line}`,
    advice: "\nEarlier tests and their helpers must stay as they are. Add a new helper if you need one.",
  }),
  "not-only-renamed": ({ path, name }: { path: string; name: string }) => ({
    cause: `"${name}" in ${path} was removed, or changed in more than the project's own names.`,
    advice: "The same tests must pass afterwards: adapt only imports, names and titles.",
  }),
  "several-tests": ({ count }: { count: number }) => ({
    cause: `You added ${count} tests.`,
    advice: "Add exactly one.",
  }),
  "name-repeated": ({ name }: { name: string }) => ({
    cause: `The new test repeats the name of "${name}".`,
    advice: "Test something new, under a name of its own.",
  }),
  "other-tests-broken": ({ tests }: Tests) => ({
    cause: `The other tests must still run and pass, and these do not: ${listed(tests)}.`,
  }),
  "new-test-skipped": (_: object) => ({ cause: "The new test did not run.", advice: "It must not be skipped." }),
  "no-test-ran": (_: object) => ({
    cause: "No new test ran.",
    advice: "Put it in a file, and give it a name, that the project's test command picks up.",
  }),
  "passes-on-stub": (_: object) => ({
    cause: "The new test would pass even if the code were an empty stub, so it tests nothing.",
    advice: "Call the code, and assert on what it gives.",
  }),
  "hangs-on-stub": (_: object) => ({ cause: "The new test hangs even against an empty stub, which is not RED." }),

  "tests-fail": ({ gate, evidence }: Shown & { gate: GateName }, audience) => ({
    cause: "The tests do not pass.",
    advice: toPass(gate, audience),
    evidence,
  }),
  "commands-fail": ({ gate, commands, evidence }: Commands & Shown & { gate: GateName }, audience) => ({
    cause: `${quoted(commands)} failed.`,
    advice: toPass(gate, audience),
    evidence,
  }),
  "tests-absent": ({ evidence }: Shown, audience) => ({
    cause: "GREEN needs the tests from RED to run and pass, and some did not run.",
    advice: `Undo the change to the configuration, script or source that keeps them from running. ${ifTestIsWrong(audience)}`,
    evidence,
  }),
  "tests-lost": ({ evidence }: Shown, audience) => ({
    cause: "REFACTOR may move or rename tests, but not lose or skip them.",
    advice: `Bring these back${audience === "agent" ? ", or call previous_tdd_phase to discard the refactoring" : ""}.`,
    evidence,
  }),
  "none-passed": ({ evidence }: Shown) => ({
    cause: "No test ran and passed.",
    advice: "Make the test command run the tests, then try again.",
    evidence,
  }),

  // These are remarks, and refuse nothing.
  failing: ({ tests }: Tests) => ({ cause: `Failing: ${listed(tests)}.` }),
  "awaiting-source": ({ files }: { files: string[] }) => ({
    cause: `Waiting for source that is yet to be written: ${listed(files)}.`,
  }),
  "runner-fails": ({ commands }: Commands) => ({ cause: `${quoted(commands)} fails.` }),
  "check-fails": ({ commands }: Commands) => ({
    cause: `${quoted(commands)} fails too, and must pass by the end of GREEN.`,
  }),
  dropped: ({ tests }: Tests) => ({ cause: `Removed, renamed or skipped in RED: ${listed(tests)}.` }),
  passing: ({ count }: { count: number }) => ({ cause: `${plural(count, "test")} passed.` }),
  moved: ({ count }: { count: number }) => ({ cause: `${plural(count, "test")} moved or renamed.` }),
  "came-with-git": ({ names }: { names: string[] }) => ({
    cause: `These failures came with a checkout, pull, merge or stash, and are not RED: ${listed(names)}.`,
  }),
  "other-worktree": ({ names }: { names: string[] }) => ({
    cause: `These failures are in another worktree, and are not counted: ${listed(names)}.`,
  }),
  "old-failures": ({ names }: { names: string[] }) => ({
    cause: `Already failing before this cycle, and not counted: ${listed(names)}.`,
  }),
  "exit-code-only": ({ commands }: Commands) => ({
    cause: `This gate is weaker: ${quoted(commands)} gave no per-test results, so only the exit code was checked. A JUnit XML report would give them.`,
  }),
} satisfies Catalog;

export type GateFinding = FindingIn<typeof GATE_WORDING>;
