import { render } from "../../../templates/render.ts";
import type { SessionEvent } from "../../engine/events.ts";
import { Stop } from "../../engine/limits.ts";
import { PAUSED } from "../../engine/summary.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { coachWords } from "./consult.ts";
import type { Wait } from "./events.ts";
import { hintLevelOf, ownershipOf } from "./ladders.ts";
import { type CoachState, coachState } from "./state.ts";
import { isAboutSyntax, readUtterance, type Utterance } from "./utterance.ts";

const MAX_LINE_CHARACTERS = 8000;

export function stateOf({ session }: Workbench): CoachState {
  return coachState(session.journal.entries);
}

export function note(text: string): SessionEvent {
  return { type: "said", by: "orchestrator", text };
}

/** The Coach's words, or a fixed line, shown as such, where they were withheld. */
export function coachSays(words: string | undefined, fallback: string): SessionEvent {
  return words ? { type: "said", by: "coach", text: words } : note(fallback);
}

/** Records all that follows from the learner's line in one write, and waits for the next. */
export function respond(bench: Workbench, events: SessionEvent[], wait?: Wait): void {
  bench.session.journal.record(...events, { type: "handled", wait });
}

export function listTodos(todos: string[]): string {
  return todos.map((text, index) => `  TODO ${index + 1}: ${text}`).join("\n");
}

function describeLesson(bench: Workbench): string {
  const { lesson, lessons } = stateOf(bench);
  const { tests } = bench.session.journal.state;
  const facts = [
    `Cycle ${lesson.number} (${lessons.length} complete)`,
    `test ownership L${ownershipOf(lesson)}`,
    `hint level ${hintLevelOf(lesson)}`,
    tests ? `last run: ${tests.passed} passed, ${tests.failed} failed` : "no test yet",
  ];
  return [facts.join(" · "), listTodos(lesson.todos ?? [])].filter(Boolean).join("\n");
}

/**
 * The learner's next line, or the one that a crash left unanswered. Commands that mean the same at every prompt are
 * dealt with here, and give undefined.
 */
export async function listen(bench: Workbench, prompt: string): Promise<Utterance | undefined> {
  const { journal, learner, signal } = bench.session;
  const { heard, wait } = stateOf(bench);
  const text = heard ?? (await learner?.ask(prompt, signal))?.trim();
  if (text === undefined) throw new Stop(PAUSED);
  if (text === "") return undefined;
  if (text.length > MAX_LINE_CHARACTERS) {
    journal.record(
      note(`That is over ${MAX_LINE_CHARACTERS} characters. Code goes in the files; say the rest more briefly.`),
    );
    return undefined;
  }
  if (heard === undefined) journal.record({ type: "heard", text });

  const utterance = readUtterance(text);
  if (utterance.command === "quit") {
    respond(bench, [], wait);
    throw new Stop(PAUSED);
  }
  if (utterance.command === "help") respond(bench, [note(render("coach/help", {}).trimEnd())], wait);
  else if (utterance.command === "status") respond(bench, [note(describeLesson(bench))], wait);
  else return utterance;
  return undefined;
}

/** A free question is answered at the level that the cycle has reached, short of pseudocode. Syntax is simply shown. */
export async function answerQuestion(bench: Workbench, question: string): Promise<void> {
  const { lesson, wait } = stateOf(bench);
  const level = hintLevelOf(lesson) >= 2 ? 2 : 1;
  const syntax = isAboutSyntax(question);
  const words = await coachWords(
    bench,
    syntax ? "syntax" : "question",
    { question, mayName: level === 2 },
    syntax ? "syntax" : level,
  );
  const fallback = "The Coach's answer gave too much away, so it is withheld. Ask it another way, or type `hint`.";
  respond(bench, [coachSays(words, fallback)], wait);
}
