import type { EventOf, SessionEvent } from "../../engine/events.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { coachWords } from "./consult.ts";
import { coachSays, listTodos, note, respond, stateOf } from "./conversation.ts";
import type { HintLevel } from "./events.ts";
import { currentTodo, nextHintLevel } from "./ladders.ts";
import { todoIn, type Utterance } from "./utterance.ts";

type Cause = EventOf<"hint">["cause"];

export const GUIDING_QUESTION =
  "Trace the failing input by hand. Where does what you know first differ from what your code holds?";

export function levelValues(level: HintLevel): object {
  return { level1: level <= 1, level2: level === 2, level3: level === 3 };
}

/** A hint counts against the learner only when it was really given. */
export function hintEvents(
  words: string | undefined,
  hint: { level: HintLevel; cause: Cause; todo?: number },
): SessionEvent[] {
  if (!words) return [note(`The Coach gave no hint that may be shown. ${GUIDING_QUESTION}`)];
  const label =
    hint.cause === "mini-lesson"
      ? "Mini-lesson"
      : `Level ${hint.level} hint${hint.todo ? ` for TODO ${hint.todo}` : ""}`;
  return [{ type: "hint", ...hint, text: words }, coachSays(`${label}: ${words}`, "")];
}

export async function giveHint(bench: Workbench, level: HintLevel, cause: Cause, todo?: number): Promise<void> {
  const topic = todo ? `TODO ${todo}` : "the approach to this problem";
  const words = await coachWords(bench, "hint", { topic, ...levelValues(level) }, level);
  respond(bench, hintEvents(words, { level, cause, todo }));
}

/** `hint`, `stuck` and `reveal` while the learner codes, and the answer to "Which TODO?". */
export async function helpWithTodo(bench: Workbench, { command, text, todo: named }: Utterance): Promise<void> {
  const { lesson, wait } = stateOf(bench);
  const todos = lesson.todos ?? [];
  const cause = command === "hint" || command === "reveal" ? command : "stuck";
  if (todos.length === 0) return giveHint(bench, cause === "hint" ? 1 : 2, cause);
  const answer = wait === "which-todo" && !command ? (todoIn(text) ?? currentTodo(lesson)) : undefined;
  const todo = named ?? (cause === "stuck" ? answer : currentTodo(lesson));
  if (todo === undefined || todo > todos.length) return respond(bench, [note(listTodos(todos))], "which-todo");
  return giveHint(bench, nextHintLevel(lesson, todo, cause), cause, todo);
}
