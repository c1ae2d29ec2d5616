import { appendTest } from "../../../languages/typescript/fenced-files.ts";
import type { Suite, WrittenTest } from "../../../languages/typescript/test-file.ts";
import type { SessionEvent } from "../../engine/events.ts";
import { describeCall } from "../../exercise/judge/describe.ts";
import { violations } from "../../exercise/problem/constraints.ts";
import { addedTests } from "../../exercise/session/checks.ts";
import { exampleAgainst } from "../../exercise/session/examples.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { contradiction, doubtOracle } from "../../exercise/session/oracle.ts";
import { note, respond, stateOf } from "./conversation.ts";
import { agreedSuite, amend, readNow } from "./files.ts";

export const CHANGED_TESTS_PROMPT =
  "Type `keep` to make your version the agreed one, or `restore` to have the earlier tests put back.";

/** Why a test's case cannot be locked, put as a question. The right value is not given away. */
export async function doubtCase(bench: Workbench, test: WrittenTest): Promise<SessionEvent[] | undefined> {
  const { problem } = bench;
  for (const args of test.inputs) {
    const [broken] = violations(problem, args);
    if (broken) return [note(`Could ${describeCall(problem, args)} ever be called? Look at the constraint ${broken}.`)];
  }
  const byExample = test.claims.find((claim) => exampleAgainst(problem, claim));
  const byOracle = byExample ? undefined : await contradiction(bench, test.claims);
  const claim = byExample ?? byOracle?.claim;
  if (!claim) return undefined;
  const call = describeCall(problem, claim.args);
  const questioned: SessionEvent = { type: "value-questioned", call };
  // A learner who has checked twice may be right.
  if (byOracle && stateOf(bench).lesson.questioned.filter((earlier) => earlier === call).length >= 2) {
    return [
      questioned,
      note("You may be right, so the brute force is being checked. Then try it once more."),
      doubtOracle(bench, byOracle.oracle),
    ];
  }
  const source = byExample ? "the statement's example" : "an independent brute force";
  return [
    questioned,
    note(`Your expected value differs from ${source}. If you work ${call} through by hand, what do you get?`),
  ];
}

async function suites(bench: Workbench): Promise<{ agreed: Suite; current: Suite; changed: WrittenTest[] }> {
  const [agreed, current] = await Promise.all([bench.suite(agreedSuite(bench)), bench.suite(readNow(bench, "test"))]);
  return { agreed, current, changed: current.syntaxError ? [] : addedTests(current, agreed) };
}

/** Says so and asks when an agreed test was changed or is gone, as after an editor wrote back a stale buffer. */
export async function askAboutChanges(bench: Workbench): Promise<boolean> {
  const { current, changed } = await suites(bench);
  if (changed.length === 0) return false;
  const lines = changed.map(
    ({ name }) => `"${name}" ${current.tests.some((test) => test.name === name) ? "has changed" : "is missing"}`,
  );
  respond(
    bench,
    [note(`In ${bench.layout.test}, the earlier test ${lines.join(", and ")}. Did you mean that?`)],
    "changed-tests",
  );
  return true;
}

export function withoutTest(suite: string, test: WrittenTest): string {
  const at = suite.indexOf(test.source);
  if (at < 0) return suite;
  return suite.slice(0, at).trimEnd() + suite.slice(at + test.source.length).replace(/^;/, "");
}

/** Puts back the agreed tests alone. The learner's version of a changed one stays in the journal, and is shown. */
export async function restoreTests(bench: Workbench): Promise<void> {
  const { current, changed } = await suites(bench);
  const replaced: string[] = [];
  amend(bench, "test", (text) =>
    changed.reduce((suite, test) => {
      const mine = current.tests.find(({ name }) => name === test.name);
      if (!mine) return appendTest(suite, test.source);
      replaced.push(`Your version was:\n  ${mine.source}`);
      return suite.replace(mine.source, () => test.source);
    }, text),
  );
  respond(bench, [note([`Put back in ${bench.layout.test} (reload it in your editor).`, ...replaced].join("\n"))]);
}

export async function keepChanges(bench: Workbench): Promise<void> {
  const text = readNow(bench, "test");
  const { agreed, current } = await suites(bench);
  const open = bench.session.journal.state.cycle?.test.name;
  if (current.syntaxError || (open && !current.tests.some(({ name }) => open.endsWith(name)))) {
    return respond(
      bench,
      [
        note(
          "This cycle's own test has to stay, in a file that parses. If it is wrong, restore it and type `dispute`.",
        ),
      ],
      "changed-tests",
    );
  }
  const fresh = addedTests(agreed, current);
  const edited = fresh.filter((test) => agreed.tests.some(({ name }) => name === test.name));
  for (const test of edited) {
    const doubt = await doubtCase(bench, test);
    if (doubt) return respond(bench, doubt, "changed-tests");
  }
  // A test under a new name has yet to pass the gate.
  const suite = fresh.filter((test) => !edited.includes(test)).reduce(withoutTest, text);
  respond(bench, [{ type: "suite-agreed", suite }, note("Your version is now the agreed one.")]);
}
