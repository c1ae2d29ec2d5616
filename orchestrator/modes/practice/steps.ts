import type { Work } from "../../engine/mode.ts";
import type { Run } from "../../engine/session.ts";
import type { LearnerEvent } from "../../exercise/learner/events.ts";
import { givenUpStep } from "../../exercise/learner/give-up.ts";
import { Exercise } from "../../exercise/session/exercise.ts";
import { adoptOracle } from "../../exercise/session/oracle.ts";
import { setUp } from "../../exercise/session/set-up.ts";
import { wrapUp } from "../../exercise/wrap-up/wrap-up.ts";
import { handIn } from "./checks.ts";
import { listen, showResults } from "./conversation.ts";
import { writePostMortem } from "./post-mortem.ts";
import type { PracticeState, Practising } from "./state.ts";
import { suiteOfExamples } from "./tests.ts";

const NO_SOLUTION =
  "This problem comes with no solution that passes its checks, and practice has no model to work one out. `tdd-pair coach` can take you through it.";

async function prepare(exercise: Practising): Promise<void> {
  if (!exercise.state.oracle.wanted) return setUp(exercise, await suiteOfExamples(exercise));
  if (await adoptOracle(exercise)) return;
  exercise.session.journal.record({ type: "no-oracle", reason: "the problem comes with no usable oracle" });
}

function finish(exercise: Practising): Promise<void> {
  const writeUp = (): ReturnType<typeof writePostMortem> => writePostMortem(exercise);
  return exercise.state.gaveUp
    ? givenUpStep(exercise, { workOut: async () => ({ whyNone: NO_SOLUTION }), writeUp })
    : wrapUp(exercise, undefined, { writeUp, ownerOf: () => undefined });
}

/** Practice has no cycles and no turns: the learner works until every check passes. */
export async function openPractice(run: Run<PracticeState, LearnerEvent>): Promise<Work> {
  const exercise = await Exercise.open(run, "learner");
  let isReturning = exercise.state.prepared;
  async function work(): Promise<void> {
    if (isReturning) await showResults(exercise);
    isReturning = false;
    await listen(exercise);
  }
  return {
    workspace: exercise.session.workspace,
    steps: {
      prepare: () => prepare(exercise),
      red: work,
      green: work,
      refactor: work,
      dispute: work,
      research: work,
      commit: work,
      abandon: async () => {},
      done: () => handIn(exercise),
      "wrap-up": () => finish(exercise),
    },
    isReady: () => exercise.state.prepared,
    close: () => exercise.close(),
  };
}
