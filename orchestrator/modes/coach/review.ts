import type { TestRun } from "../../../enforcer/runners/result.ts";
import { describeRun, isGreen } from "../../../enforcer/runners/summary.ts";
import { parseSource } from "../../../languages/typescript/syntax.ts";
import { COACH_BLOCK, renderHandoff } from "../../../roles/replies/blocks.ts";
import type { SessionEvent } from "../../engine/events.ts";
import { pinSnapshot } from "../../engine/tree.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { allowance, coachWords, consult, ourComments, splitReply } from "./consult.ts";
import { coachSays, note, respond, stateOf } from "./conversation.ts";
import { amend, readNow } from "./files.ts";
import { hintEvents, levelValues } from "./hints.ts";
import { checkpointResult, currentTodo, hintLevelOf, isRepeatedFailure, nextHintLevel } from "./ladders.ts";
import { leakIn } from "./leaks.ts";
import { askAboutChanges } from "./test-changes.ts";
import { withoutTodos } from "./todos.ts";
import { triggersOf } from "./triggers.ts";
import { todoIn } from "./utterance.ts";

const LABELS = { todo: "Broken TODO" };

/** The method's Coach HANDOFF. Every field but the Coach's observation is something that the orchestrator counted. */
function handoffFor(bench: Workbench, run: TestRun, evidence = "none"): SessionEvent {
  const state = stateOf(bench);
  const { lesson } = state;
  const todos = lesson.todos?.join("; ");
  const passing = isGreen(run);
  const handoff = renderHandoff(COACH_BLOCK, {
    phase: "COACH",
    cycle: lesson.number,
    mode: "CONTINUE",
    implementationFile: bench.layout.implementation,
    todosInserted: lesson.failures.length === 0 ? todos : "none — fixing previous",
    todosCompleted: passing ? todos : undefined,
    ownership: `L${lesson.level ?? 1}`,
    contribution: lesson.contribution,
    hintLevel: hintLevelOf(lesson),
    checkpoint: checkpointResult(lesson),
    objective: lesson.objective || undefined,
    testOutput: `${passing ? "PASS" : "FAIL"}: ${describeRun(run).split("\n")[0]}`,
    allPassing: passing,
    evidence,
    triggers:
      triggersOf(state)
        .map(({ name }) => name)
        .join("; ") || undefined,
    nextStep: passing ? "ready for next test" : "waiting for learner response",
  });
  return { type: "coach-handoff", handoff };
}

async function onGreen(bench: Workbench, tested: string[], run: TestRun): Promise<void> {
  const words = await coachWords(bench, "praise", {}, 1);
  // Only what was tested may be committed. After a save, the step runs again, and reuses the Coach's turn.
  if (readNow(bench, "implementation") !== tested[0] || readNow(bench, "test") !== tested[1]) return;
  const praise = words?.split(/(?<=[.!?])\s+(?=[A-Z])|\n/)[0];
  const code = amend(bench, "implementation", (current) => withoutTodos(current, ourComments(bench)));
  const handoff = handoffFor(bench, run, praise);
  const verdict: SessionEvent = bench.session.journal.state.cycle
    ? { type: "green", snapshot: await pinSnapshot(bench.session, "green"), handoff: "", approach: "", next: "red" }
    : { type: "refactored", kept: true, reason: "" };
  const agreed: SessionEvent = { type: "suite-agreed", suite: tested[1] as string };
  respond(bench, [
    { type: "attempt", code, passed: true },
    agreed,
    handoff,
    verdict,
    ...(praise ? [coachSays(praise, "")] : []),
  ]);
}

/** Syntax is not what is being taught, so it gets direct help and climbs no ladder. */
async function onSyntaxError(bench: Workbench, error: string, run: TestRun): Promise<void> {
  const words = await coachWords(bench, "syntax", { question: `My file does not parse: ${error}` }, "syntax");
  const fallback = "Look for an unclosed bracket or quote at or before that place.";
  respond(bench, [note(describeRun(run)), coachSays(words, fallback)]);
}

async function onRed(bench: Workbench, code: string, run: TestRun): Promise<void> {
  const { lesson } = stateOf(bench);
  const failing = run.tests.find(({ status }) => status === "failed")?.name;
  const cause = failing !== undefined && isRepeatedFailure(lesson, failing) ? "repeated-failure" : "failure";
  const level = nextHintLevel(lesson, currentTodo(lesson), cause);
  const { turn, fault } = await consult(bench, {
    template: "failure",
    values: { results: describeRun(run), ...levelValues(level), onlyTodo: level === 3 && currentTodo(lesson) },
    faultIn: ({ text }) => leakIn(splitReply(text, LABELS).prose, allowance(bench, level)),
  });
  const { prose, fields } = splitReply(turn.text, LABELS);
  const named = level === 3 ? undefined : todoIn(fields.todo ?? "");
  const todo = named && lesson.todos?.[named - 1] ? named : currentTodo(lesson);
  const broken = lesson.todos?.[todo - 1];
  respond(bench, [
    { type: "attempt", code, passed: false, failing },
    handoffFor(bench, run),
    note([describeRun(run), broken && `Not true yet: TODO ${todo}. ${broken}`].filter(Boolean).join("\n")),
    ...hintEvents(fault ? undefined : prose, { level, cause, todo: broken ? todo : undefined }),
  ]);
}

/** `continue`: the orchestrator runs the tests, and the Coach has a word on the outcome. */
export async function reviewCode(bench: Workbench): Promise<void> {
  if (await askAboutChanges(bench)) return;
  const code = readNow(bench, "implementation");
  const suite = readNow(bench, "test");
  const run = await bench.runTests();
  if (isGreen(run)) return onGreen(bench, [code, suite], run);
  const syntaxError = parseSource(code).syntaxError ?? parseSource(suite).syntaxError;
  return syntaxError ? onSyntaxError(bench, syntaxError, run) : onRed(bench, code, run);
}
