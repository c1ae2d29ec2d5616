import { basename } from "node:path";
import { withoutTests } from "../../../enforcer/source/tests.ts";
import type { ExerciseTest } from "../../../languages/language.ts";
import { note } from "../../exercise/learner/events.ts";
import { exampleFor } from "../../exercise/session/examples.ts";
import { askOracle, doubtOracle, isOracleCertain } from "../../exercise/session/oracle.ts";
import { checkpointStep } from "./checkpoint.ts";
import { listen } from "./conversation.ts";
import { giveFeedback } from "./feedback.ts";
import { agreedSuite, amend, type Coaching, removeOurTodos } from "./files.ts";
import { guideStep } from "./guide.ts";
import { helpWithCode } from "./hints.ts";
import { checkpointIsOver } from "./ladders.ts";
import { respond } from "./respond.ts";
import { reviewCode } from "./review.ts";
import { CHANGED_TESTS_PROMPT, keepChanges, restoreTests } from "./test-changes.ts";

/** The statement settles it where it can. Otherwise the test is taken back, and the oracle behind it is checked. */
async function disputeTest(exercise: Coaching): Promise<void> {
  const suite = agreedSuite(exercise);
  const test = exercise.openTest(exercise.suite(suite));
  if (exercise.state.unmet.some(({ code }) => code === "too-slow")) {
    return respond(exercise, [
      { type: "objected", reason: "no solution could do better." },
      { type: "done-requested" },
    ]);
  }
  if (!test) return respond(exercise, [note("There is no open test to dispute.")]);
  if (test.claims.some((claim) => exampleFor(exercise.problem, claim))) {
    return respond(exercise, [note("That test is one of the statement's own examples, so it stands.")]);
  }
  const [claim] = test.claims;
  const backed = claim && (await askOracle(exercise, claim)).verdict === "agrees";
  if (backed && isOracleCertain(exercise))
    return respond(exercise, [
      note("The problem's own brute force agrees with that test, so it stands. Work its input through by hand."),
    ]);
  const isDisputed = ({ fingerprint }: ExerciseTest): boolean => fingerprint === test.fingerprint;
  amend(exercise, "test", (current) => withoutTests(current, exercise.suite(current).tests.filter(isDisputed)));
  removeOurTodos(exercise);
  respond(exercise, [
    { type: "suite-agreed", suite: withoutTests(suite, [test]) },
    {
      type: "ruled",
      withdrawn: true,
      by: "learner",
      reason: `you disputed it. It read: ${test.source.replace(/\s+/g, " ")}`,
    },
    ...(backed ? [doubtOracle(exercise, claim)] : []),
  ]);
}

function promptFor({ state: { wait, interview }, layout }: Coaching): string {
  if (wait === "changed-tests") return CHANGED_TESTS_PROMPT;
  if (wait === "which-todo") return "Which TODO are you stuck on? Type its number.";
  const others = interview ? "run ARGS, hint, help" : "run ARGS, hint, stuck, feedback, help";
  return `Write your code in ${basename(layout.implementation)}, save it, and type \`continue\`.\nAlso: ${others}, or any question.`;
}

/** The learner codes. This is also how they rework a solution that the completion check has sent back. */
export async function codeStep(exercise: Coaching): Promise<void> {
  const { wait } = exercise.state;
  const heard = await listen(exercise, { text: promptFor(exercise) });
  if (!heard) return;
  switch (heard.command) {
    case "continue":
    case "done":
      return reviewCode(exercise);
    case "feedback":
      return giveFeedback(exercise);
    case "dispute":
      return disputeTest(exercise);
    case "keep":
    case "restore":
      if (wait !== "changed-tests") return respond(exercise, [note("No test has changed.")]);
      return heard.command === "keep" ? keepChanges(exercise) : restoreTests(exercise);
    default:
      return helpWithCode(exercise, heard);
  }
}

/** From RED to GREEN: the TODOs, then the checkpoint, then the learner's code. An interview has the code only. */
export function learnStep(exercise: Coaching): Promise<void> {
  const { lesson, interview, wait } = exercise.state;
  if (interview || wait === "changed-tests") return codeStep(exercise);
  if (!lesson.todos) return guideStep(exercise);
  return checkpointIsOver(lesson) ? codeStep(exercise) : checkpointStep(exercise);
}
