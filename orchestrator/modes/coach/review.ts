import type { Finding } from "../../../enforcer/gates/finding.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { describeCounts, isGreen } from "../../../enforcer/runners/summary.ts";
import { COACH_BLOCK, renderBlock } from "../../../roles/replies/blocks.ts";
import { note } from "../../exercise/learner/events.ts";
import { describePrints, describeResults } from "../../exercise/learner/results.ts";
import { judgeGreen } from "../../exercise/session/gates.ts";
import { allowance, coachWords, consult, levelReached } from "./consult.ts";
import type { Recorded } from "./events.ts";
import { numberIn } from "./fields.ts";
import { type Coaching, removeOurTodos, suiteWithout, waitingTests } from "./files.ts";
import { hintEvents, levelValues } from "./hints.ts";
import { checkpointResult, currentTodo, hintLevelOf, isRepeatedFailure, nextHintLevel } from "./ladders.ts";
import { handInTests } from "./own-tests.ts";
import { coachSays, respond, tell } from "./respond.ts";
import { whyWithheld } from "./screening.ts";
import { askAboutChanges } from "./test-changes.ts";
import { triggersOf } from "./triggers.ts";

const LABELS = { todo: "Broken TODO" };

/** The method's Coach HANDOFF. Every field but the Coach's observation is something that the orchestrator counted. */
function handoffFor(exercise: Coaching, run: TestRun, evidence = "none"): Recorded {
  const state = exercise.state;
  const { lesson } = state;
  const todos = lesson.todos?.join("; ");
  const passing = isGreen(run);
  const handoff = renderBlock(COACH_BLOCK, {
    phase: "COACH",
    cycle: lesson.number,
    mode: "CONTINUE",
    file: exercise.layout.implementation,
    todosInserted: lesson.failures.length === 0 ? todos : "none — fixing previous",
    todosCompleted: passing ? todos : undefined,
    ownership: `L${lesson.level ?? 1}`,
    contribution: lesson.contribution,
    hintLevel: hintLevelOf(lesson),
    checkpoint: checkpointResult(lesson),
    objective: lesson.objective || undefined,
    testOutput: `${passing ? "PASS" : "FAIL"}: ${describeCounts(run)}`,
    allPassing: passing,
    evidence,
    triggers:
      triggersOf(state)
        .map(({ name }) => name)
        .join("; ") || undefined,
    nextStep: passing ? "ready for next test" : "waiting for learner response",
    research: undefined,
  });
  return { type: "coach-handoff", handoff };
}

interface Tested {
  code: string;
  file: string;
  suite: string;
  run: TestRun;
  findings: Finding[];
}

async function onGreen(exercise: Coaching, tested: Tested): Promise<void> {
  const praise = exercise.state.interview
    ? undefined
    : await coachWords(exercise, "praise", {}, allowance(exercise, levelReached(exercise)));
  // Only what was tested may be committed.
  if (exercise.read("implementation") !== tested.code || exercise.read("test") !== tested.file)
    return respond(exercise, [note("You saved meanwhile, so nothing was handed in. Type `continue` again.")]);
  const code = removeOurTodos(exercise);
  const prints = describePrints(tested.run);
  const verdict: Recorded = exercise.state.cycle
    ? {
        type: "green",
        snapshot: await exercise.session.workspace.checkpoint("green"),
        handoff: "",
        approach: "",
        next: "red",
      }
    : { type: "refactored", kept: true, reason: "" };
  const isNew = waitingTests(exercise).some(({ fingerprint }) => !exercise.state.handedIn.includes(fingerprint));
  respond(exercise, [
    { type: "attempt", code, passed: true },
    { type: "suite-agreed", suite: tested.suite },
    handoffFor(exercise, tested.run, praise),
    ...(prints ? [note(prints)] : []),
    verdict,
    ...coachSays(praise),
    ...(isNew ? handInTests(exercise) : []),
  ]);
}

/** Syntax is not what is being taught, so it gets direct help that counts as no hint. */
async function onSyntaxError(exercise: Coaching, error: string, run: TestRun): Promise<void> {
  const allowed = allowance(exercise, levelReached(exercise), true);
  const words = exercise.state.interview ? undefined : await coachWords(exercise, "syntax", { error }, allowed);
  const fallback = "Look at the brackets, quotes and indentation at or before that place.";
  respond(exercise, [note(describeResults(exercise, run)), ...coachSays(words, fallback)]);
}

async function onRed(exercise: Coaching, { code, run }: Tested): Promise<void> {
  const { lesson, interview } = exercise.state;
  const failing = run.tests.find(({ status }) => status === "failed")?.name;
  const results = describeResults(exercise, run);
  const shown: Recorded[] = [
    { type: "attempt", code, passed: false, failing, results },
    handoffFor(exercise, run),
    note(results),
  ];
  if (interview) return respond(exercise, shown);
  const current = lesson.todos && currentTodo(lesson);
  const cause = failing !== undefined && isRepeatedFailure(lesson, failing) ? "repeated-failure" : "failure";
  const level = nextHintLevel(lesson, current, cause);
  const { turn, fault } = await consult(exercise, {
    template: "failure",
    values: { results, ...levelValues(level), todo: current ?? false },
    fields: LABELS,
    faultIn: ({ prose }) =>
      prose === ""
        ? "Say something to the learner."
        : whyWithheld(exercise, prose, allowance(exercise, level === 1 ? levelReached(exercise) : level)),
  });
  const named = numberIn(turn.fields.todo) ?? 0;
  const broken = lesson.todos?.[named - 1];
  const todo = broken && level < 3 ? named : current;
  respond(exercise, [
    ...shown,
    ...(broken ? [note(`Not true yet: TODO ${named}. ${broken}`)] : []),
    ...hintEvents(fault ? undefined : turn.prose, { level, cause, todo }),
  ]);
}

async function testSaved(exercise: Coaching): Promise<Tested> {
  const [code, file] = [exercise.read("implementation"), exercise.read("test")];
  // A test that the learner has added meanwhile neither counts nor fails until it has been through RED.
  const suite = suiteWithout(exercise, file, waitingTests(exercise, file));
  return { code, file, suite, ...(await judgeGreen(exercise, suite)) };
}

/** `continue`: the orchestrator runs the tests, and the Coach comments on the outcome. */
export async function reviewCode(exercise: Coaching): Promise<void> {
  if (askAboutChanges(exercise)) return;
  const tested = await testSaved(exercise);
  const { code, file, run, findings } = tested;
  if (findings.length === 0) return onGreen(exercise, tested);
  // Some errors, such as Python's of indentation, are seen only by the run.
  const syntaxError =
    exercise.language.readCode(code).syntaxError ??
    exercise.suite(file).syntaxError ??
    run.errors.find(({ kind }) => kind === "syntax")?.message;
  if (syntaxError) return onSyntaxError(exercise, syntaxError, run);
  const isAboutCode = findings[0]?.code === "forbidden-import" || findings[0]?.code === "type-errors";
  if (!isAboutCode) return onRed(exercise, tested);
  respond(exercise, [note(describeResults(exercise, run)), tell(exercise, findings)]);
}

/** `continue` at a checkpoint. Code that passes already goes on, and the question waits for the end. */
export async function handInEarly(exercise: Coaching): Promise<void> {
  if (askAboutChanges(exercise)) return;
  const tested = await testSaved(exercise);
  if (tested.findings.length === 0) return onGreen(exercise, tested);
  respond(exercise, [
    note(describeResults(exercise, tested.run)),
    ...(isGreen(tested.run) ? [tell(exercise, tested.findings)] : []),
    note("The checkpoint comes first. Say what you have in mind, or type `hint` or `skip`."),
  ]);
}
