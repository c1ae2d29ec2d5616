import { type Finding, word } from "../../../enforcer/gates/finding.ts";
import { render } from "../../../templates/render.ts";
import { Pause } from "../../engine/limits.ts";
import { coachWords } from "./consult.ts";
import type { Recorded, Wait } from "./events.ts";
import type { Coaching } from "./files.ts";
import { hintLevelOf, ownershipOf } from "./ladders.ts";
import { isAboutSyntax, readUtterance, type Utterance } from "./utterance.ts";
import { COACH_WORDING } from "./wording.ts";

const MAX_LINE_CHARACTERS = 8000;

export function note(text: string): Recorded {
  return { type: "said", by: "orchestrator", text };
}

export function tell(findings: Finding[]): Recorded {
  return note(word(findings, "learner", COACH_WORDING));
}

/** The Coach's words, or a fixed line, shown as such, where they were withheld. */
export function coachSays(words: string | undefined, fallback: string): Recorded {
  return words ? { type: "said", by: "coach", text: words } : note(fallback);
}

/** Records all that follows from the learner's line in one write, and waits for the next. */
export function respond(exercise: Coaching, events: Recorded[], wait?: Wait): void {
  exercise.session.journal.record(...events, { type: "handled", wait });
}

export function listTodos(todos: string[]): string {
  return todos.map((text, index) => `  TODO ${index + 1}: ${text}`).join("\n");
}

function describeLesson(exercise: Coaching): string {
  const { lesson, lessons } = exercise.state;
  const { tests } = exercise.state;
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
export async function listen(exercise: Coaching, prompt: string): Promise<Utterance | undefined> {
  const { journal, person, signal } = exercise.session;
  const { heard, wait } = exercise.state;
  const text = heard ?? (await person?.ask(prompt, signal))?.trim();
  if (text === undefined) throw new Pause();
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
    respond(exercise, [], wait);
    throw new Pause();
  }
  if (utterance.command === "help") respond(exercise, [note(render("coach/help", {}).trimEnd())], wait);
  else if (utterance.command === "status") respond(exercise, [note(describeLesson(exercise))], wait);
  else return utterance;
  return undefined;
}

/** A free question is answered at the level that the cycle has reached, short of pseudocode. Syntax is simply shown. */
export async function answerQuestion(exercise: Coaching, question: string): Promise<void> {
  const { lesson, wait } = exercise.state;
  const level = hintLevelOf(lesson) >= 2 ? 2 : 1;
  const syntax = isAboutSyntax(question);
  const words = await coachWords(
    exercise,
    syntax ? "syntax" : "question",
    { question, mayName: level === 2 },
    syntax ? "syntax" : level,
  );
  const fallback = "The Coach's answer gave too much away, so it is withheld. Ask it another way, or type `hint`.";
  respond(exercise, [coachSays(words, fallback)], wait);
}
