import { coachWords } from "./consult.ts";
import { coachSays, listTodos, note, respond } from "./conversation.ts";
import type { CoachEventOf, HintLevel, Recorded } from "./events.ts";
import type { Coaching } from "./files.ts";
import { currentTodo, nextHintLevel } from "./ladders.ts";
import { todoIn, type Utterance } from "./utterance.ts";

type Cause = CoachEventOf<"hint">["cause"];

export const GUIDING_QUESTION =
  "Trace the failing input by hand. Where does what you know first differ from what your code holds?";

export function levelValues(level: HintLevel): object {
  return { level1: level <= 1, level2: level === 2, level3: level === 3 };
}

/** A hint counts against the learner only when it was really given. */
export function hintEvents(
  words: string | undefined,
  hint: { level: HintLevel; cause: Cause; todo?: number },
): Recorded[] {
  if (!words) return [note(`The Coach gave no hint that may be shown. ${GUIDING_QUESTION}`)];
  const label =
    hint.cause === "mini-lesson"
      ? "Mini-lesson"
      : `Level ${hint.level} hint${hint.todo ? ` for TODO ${hint.todo}` : ""}`;
  return [{ type: "hint", ...hint, text: words }, coachSays(`${label}: ${words}`, "")];
}

export async function giveHint(exercise: Coaching, level: HintLevel, cause: Cause, todo?: number): Promise<void> {
  const topic = todo ? `TODO ${todo}` : "the approach to this problem";
  const words = await coachWords(exercise, "hint", { topic, ...levelValues(level) }, level);
  respond(exercise, hintEvents(words, { level, cause, todo }));
}

/** `hint`, `stuck` and `reveal` while the learner codes, and the answer to "Which TODO?". */
export async function helpWithTodo(exercise: Coaching, { command, text, todo: named }: Utterance): Promise<void> {
  const { lesson, wait } = exercise.state;
  const todos = lesson.todos ?? [];
  const cause = command === "hint" || command === "reveal" ? command : "stuck";
  if (todos.length === 0) return giveHint(exercise, cause === "hint" ? 1 : 2, cause);
  const answer = wait === "which-todo" && !command ? (todoIn(text) ?? currentTodo(lesson)) : undefined;
  const todo = named ?? (cause === "stuck" ? answer : currentTodo(lesson));
  if (todo === undefined || todo > todos.length) return respond(exercise, [note(listTodos(todos))], "which-todo");
  return giveHint(exercise, nextHintLevel(lesson, todo, cause), cause, todo);
}
