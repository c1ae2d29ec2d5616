import type { TestRun } from "../../../enforcer/runners/result.ts";
import { describeCounts, describeRun, isGreen } from "../../../enforcer/runners/summary.ts";
import { withoutTests } from "../../../enforcer/source/tests.ts";
import { COACH_BLOCK, renderBlock } from "../../../roles/replies/blocks.ts";
import { judgeGreen } from "../../exercise/session/gates.ts";
import { allowance, coachWords, consult } from "./consult.ts";
import { coachSays, note, respond, tell } from "./conversation.ts";
import type { Recorded } from "./events.ts";
import { type Coaching, removeOurTodos, waitingTests } from "./files.ts";
import { hintEvents, levelValues } from "./hints.ts";
import { checkpointResult, currentTodo, hintLevelOf, isRepeatedFailure, nextHintLevel } from "./ladders.ts";
import { leakIn } from "./leaks.ts";
import { askAboutChanges, remindOfWaiting } from "./test-changes.ts";
import { triggersOf } from "./triggers.ts";
import { todoIn } from "./utterance.ts";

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

async function onGreen(
  exercise: Coaching,
  tested: { code: string; file: string; suite: string },
  run: TestRun,
): Promise<void> {
  const words = await coachWords(exercise, "praise", {}, 1);
  // Only what was tested may be committed. After a save, the step runs again, and reuses the Coach's turn.
  if (exercise.read("implementation") !== tested.code || exercise.read("test") !== tested.file) return;
  const praise = words?.split(/(?<=[.!?])\s+(?=[A-Z])|\n/)[0];
  const code = removeOurTodos(exercise);
  const waiting = remindOfWaiting(exercise);
  const handoff = handoffFor(exercise, run, praise);
  const verdict: Recorded = exercise.state.cycle
    ? {
        type: "green",
        snapshot: await exercise.session.workspace.checkpoint("green"),
        handoff: "",
        approach: "",
        next: "red",
      }
    : { type: "refactored", kept: true, reason: "" };
  const agreed: Recorded = { type: "suite-agreed", suite: tested.suite };
  respond(exercise, [
    { type: "attempt", code, passed: true },
    agreed,
    handoff,
    verdict,
    ...(praise ? [coachSays(praise, "")] : []),
    ...(waiting.length > 0 ? [tell(waiting)] : []),
  ]);
}

/** Syntax is not what is being taught, so it gets direct help that counts as no hint. */
async function onSyntaxError(exercise: Coaching, error: string, run: TestRun): Promise<void> {
  const words = await coachWords(exercise, "syntax", { question: `My file does not parse: ${error}` }, "syntax");
  const fallback = "Look for an unclosed bracket or quote at or before that place.";
  respond(exercise, [note(describeRun(run)), coachSays(words, fallback)]);
}

async function onRed(exercise: Coaching, code: string, run: TestRun): Promise<void> {
  const { lesson } = exercise.state;
  const failing = run.tests.find(({ status }) => status === "failed")?.name;
  const cause = failing !== undefined && isRepeatedFailure(lesson, failing) ? "repeated-failure" : "failure";
  const level = nextHintLevel(lesson, currentTodo(lesson), cause);
  const { turn, fault } = await consult(exercise, {
    template: "failure",
    values: { results: describeRun(run), ...levelValues(level), onlyTodo: level === 3 && currentTodo(lesson) },
    fields: LABELS,
    faultIn: ({ prose }) => leakIn(prose, allowance(exercise, level)),
  });
  const { prose, fields } = turn;
  const named = level === 3 ? undefined : todoIn(fields.todo ?? "");
  const todo = named && lesson.todos?.[named - 1] ? named : currentTodo(lesson);
  const broken = lesson.todos?.[todo - 1];
  respond(exercise, [
    { type: "attempt", code, passed: false, failing },
    handoffFor(exercise, run),
    note([describeRun(run), broken && `Not true yet: TODO ${todo}. ${broken}`].filter(Boolean).join("\n")),
    ...hintEvents(fault ? undefined : prose, { level, cause, todo: broken ? todo : undefined }),
  ]);
}

/** `continue`: the orchestrator runs the tests, and the Coach comments on the outcome. */
export async function reviewCode(exercise: Coaching): Promise<void> {
  if (askAboutChanges(exercise)) return;
  const [code, file] = [exercise.read("implementation"), exercise.read("test")];
  // A test that the learner has added meanwhile neither counts nor fails until it has been through RED.
  const suite = withoutTests(file, waitingTests(exercise, file));
  const { run, findings } = await judgeGreen(exercise, suite);
  if (findings.length === 0) return onGreen(exercise, { code, file, suite }, run);
  const syntaxError = exercise.language.readCode(code).syntaxError ?? exercise.suite(file).syntaxError;
  if (syntaxError) return onSyntaxError(exercise, syntaxError, run);
  const isAboutCode = findings[0]?.code === "forbidden-import" || findings[0]?.code === "type-errors";
  return isAboutCode ? respond(exercise, [tell(findings)]) : onRed(exercise, code, run);
}
