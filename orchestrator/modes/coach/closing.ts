import type { SessionEvent } from "../../engine/events.ts";
import { describeCall } from "../../exercise/judge/describe.ts";
import { doneVerdict } from "../../exercise/session/done-gate.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { checkpointStep, judgeAnswer } from "./checkpoint.ts";
import { ourComments } from "./consult.ts";
import { coachSays, listen, note, respond, stateOf } from "./conversation.ts";
import { amend } from "./files.ts";
import { allLessons, type CoachState } from "./state.ts";
import { todoLines, withoutTodos } from "./todos.ts";

const EXPLANATION_TRIES = 2;
const FINAL_QUESTION =
  "The code is finished. What are its time and space complexity, and why is it right for every input?\nAnswer here.";

function hasExplained({ explanations }: Pick<CoachState, "explanations">): boolean {
  return (
    explanations.length >= EXPLANATION_TRIES ||
    explanations.some(({ verdict }) => verdict === "right" || verdict === "unjudged")
  );
}

async function explanationStep(bench: Workbench): Promise<void> {
  const heard = await listen(bench, FINAL_QUESTION);
  if (!heard) return;
  const { command, text: answer } = heard;
  if (command && command !== "stuck")
    return respond(bench, [note("This one is part of the interview, so there are no hints. Say what you can.")]);
  const { verdict, words } = await judgeAnswer(bench, "explanation", { answer }, 2);
  const explained: SessionEvent = { type: "explained", answer, verdict };
  const isLast = hasExplained({ explanations: [...stateOf(bench).explanations, explained] });
  respond(bench, [explained, isLast ? note("Thank you.") : coachSays(words, "That does not cover it yet.")]);
}

/** The pair's refusals in words for a learner. */
function forLearner(bench: Workbench, events: SessionEvent[]): SessionEvent[] {
  const result = events.find((event) => event.type === "verification")?.result;
  const refusal = (unmet: string): SessionEvent[] =>
    events.map((event) => (event.type === "done-refused" ? { ...event, owner: "driver", unmet: [unmet] } : event));
  if (result?.status === "wrong") {
    return refusal(
      `All is green, yet on ${describeCall(bench.problem, result.args)} your code differs from a brute force. That is the next test.`,
    );
  }
  const wasSlow = bench.session.journal.entries.some(
    (entry) => entry.type === "verification" && entry.result.status === "slow",
  );
  return result?.status === "slow" && !wasSlow
    ? refusal(`All is green, yet the largest input is too much for your code: ${result.detail} That is the next test.`)
    : events;
}

/** What coach mode asks beyond a right solution. That the learner wrote all the code holds by construction. */
function coachRefusal(bench: Workbench, state: CoachState, code: string): SessionEvent | undefined {
  if (!state.lessons.some(({ level = 1, contribution }) => level >= 2 && contribution !== "none")) {
    return { type: "done-refused", owner: "driver", unmet: ["One test must be yours at level L2 or above."] };
  }
  const lines = todoLines(code);
  if (lines.length > 0) {
    const unmet = `TODO comments of your own are left in ${bench.layout.implementation} (line ${lines.join(", ")}). Settle and remove them.`;
    return { type: "done-refused", owner: "navigator", unmet: [unmet] };
  }
  if (!allLessons(state).some(({ checkpoints }) => checkpoints.includes("right")))
    return { type: "closing", question: "checkpoint" };
  return hasExplained(state) ? undefined : { type: "closing", question: "explanation" };
}

/** The completion check, with the closing questions. It runs again after each, as the code may have changed meanwhile. */
export async function closingStep(bench: Workbench): Promise<void> {
  const state = stateOf(bench);
  if (state.closing) return state.closing === "checkpoint" ? checkpointStep(bench) : explanationStep(bench);
  const code = amend(bench, "implementation", (current) => withoutTodos(current, ourComments(bench)));
  const events = forLearner(bench, await doneVerdict(bench));
  const refusal = events.some(({ type }) => type === "done") ? coachRefusal(bench, state, code) : undefined;
  bench.session.journal.record(...events.map((event) => (event.type === "done" && refusal ? refusal : event)));
}
