import { exampleFor } from "../../exercise/session/examples.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { askOracle, doubtOracle } from "../../exercise/session/oracle.ts";
import { checkpointStep } from "./checkpoint.ts";
import { ourComments } from "./consult.ts";
import { answerQuestion, listen, note, respond, stateOf } from "./conversation.ts";
import { giveFeedback, RESUME_PROMPT } from "./feedback.ts";
import { agreedSuite, amend } from "./files.ts";
import { guideStep } from "./guide.ts";
import { helpWithTodo } from "./hints.ts";
import { checkpointIsOver } from "./ladders.ts";
import { reviewCode } from "./review.ts";
import { CHANGED_TESTS_PROMPT, keepChanges, restoreTests, withoutTest } from "./test-changes.ts";
import { withoutTodos } from "./todos.ts";

/** The statement settles it where it can. Otherwise the test is taken back, and the oracle behind it is checked. */
async function disputeTest(bench: Workbench): Promise<void> {
  const { cycle } = bench.session.journal.state;
  const suite = agreedSuite(bench);
  const test = (await bench.suite(suite)).tests.findLast(({ name }) => cycle?.test.name.endsWith(name));
  if (!test) return respond(bench, [note("There is no open test to dispute.")]);
  if (test.claims.some((claim) => exampleFor(bench.problem, claim))) {
    return respond(bench, [note("That test is one of the statement's own examples, so it stands.")]);
  }
  const [claim] = test.claims;
  const backed = claim && (await askOracle(bench, claim)).verdict === "agrees";
  amend(bench, "test", (current) => withoutTest(current, test));
  amend(bench, "implementation", (current) => withoutTodos(current, ourComments(bench)));
  respond(bench, [
    { type: "suite-agreed", suite: withoutTest(suite, test) },
    {
      type: "ruled",
      withdrawn: true,
      by: "learner",
      reason: `you disputed it. It read: ${test.source.replace(/\s+/g, " ")}`,
    },
    ...(backed ? [doubtOracle(bench, claim)] : []),
  ]);
}

function promptFor(bench: Workbench): string {
  const { wait } = stateOf(bench);
  if (wait === "feedback-pause") return RESUME_PROMPT;
  if (wait === "changed-tests") return CHANGED_TESTS_PROMPT;
  if (wait === "which-todo") return "Which TODO are you stuck on? Type its number.";
  return `Write your code in ${bench.layout.implementation}, save it, and type \`continue\`.\nAlso: feedback, hint, stuck, reveal, help, quit, or any question.`;
}

/** The learner codes. This is also how they rework a solution that the completion check has sent back. */
export async function codeStep(bench: Workbench): Promise<void> {
  const { wait } = stateOf(bench);
  const heard = await listen(bench, promptFor(bench));
  if (!heard) return;
  switch (heard.command) {
    case "continue":
    case "done":
      return wait === "feedback-pause" ? respond(bench, []) : reviewCode(bench);
    case "feedback":
      return giveFeedback(bench);
    case "hint":
    case "stuck":
    case "reveal":
      return helpWithTodo(bench, heard);
    case "dispute":
      return disputeTest(bench);
    case "keep":
    case "restore":
      if (wait !== "changed-tests") return respond(bench, [note("No test has changed.")]);
      return heard.command === "keep" ? keepChanges(bench) : restoreTests(bench);
    default:
      return wait === "which-todo" ? helpWithTodo(bench, heard) : answerQuestion(bench, heard.text);
  }
}

/** From RED to GREEN: the TODOs, then the checkpoint, then the learner's code. */
export function learnStep(bench: Workbench): Promise<void> {
  const { lesson } = stateOf(bench);
  if (!lesson.todos) return guideStep(bench);
  return checkpointIsOver(lesson) ? codeStep(bench) : checkpointStep(bench);
}
