import { note } from "../../exercise/learner/events.ts";
import { allowance, coachWords } from "./consult.ts";
import type { Heard } from "./conversation.ts";
import type { CoachEventOf, HintLevel, Recorded } from "./events.ts";
import type { Coaching } from "./files.ts";
import { currentTodo, hintLevelOf, nextHintLevel } from "./ladders.ts";
import { coachSays, listTodos, respond } from "./respond.ts";

type Hint = Omit<CoachEventOf<"hint">, "type" | "text">;

const NO_HINT =
  "The Coach gave no hint that may be shown. Work a small input through by hand, and note what you have to remember.";

export function levelValues(level: HintLevel): object {
  return { level1: level <= 1, level2: level === 2, level3: level === 3 };
}

/** A hint counts against the learner only when it was really given. */
export function hintEvents(words: string | undefined, hint: Hint): Recorded[] {
  if (!words) return [note(NO_HINT)];
  const label =
    hint.cause === "mini-lesson"
      ? "Mini-lesson"
      : `Level ${hint.level} hint${hint.todo ? ` for TODO ${hint.todo}` : ""}`;
  // A list or a fence must start on a line of its own.
  return [
    { type: "hint", ...hint, text: words },
    ...coachSays(`${label}:${words.includes("\n") ? "\n\n" : " "}${words}`),
  ];
}

async function giveHint(exercise: Coaching, hint: Hint, topic: string): Promise<void> {
  const words = await coachWords(
    exercise,
    "hint",
    { topic, ...levelValues(hint.level) },
    allowance(exercise, hint.level),
  );
  respond(exercise, hintEvents(words, hint));
}

/** `hint`, `stuck` and `reveal` while the learner codes. */
export async function helpWithCode(exercise: Coaching, { command, todo: named }: Heard): Promise<void> {
  const { lesson, wait } = exercise.state;
  const todos = lesson.todos ?? [];
  const cause = command === "hint" || command === "reveal" ? command : "stuck";
  if (todos.length === 0) {
    return giveHint(
      exercise,
      { level: nextHintLevel(lesson, undefined, cause), cause },
      "what to do next in their code",
    );
  }
  const asksWhich = cause === "stuck" && todos.length > 1 && wait !== "which-todo";
  const todo = named ?? (asksWhich ? undefined : currentTodo(lesson));
  if (todo === undefined || todo > todos.length) return respond(exercise, [note(listTodos(todos))], "which-todo");
  return giveHint(exercise, { level: nextHintLevel(lesson, todo, cause), cause, todo }, `TODO ${todo}`);
}

/** Gives the next hint on an open question, and says whether there was one. They end at level 2. */
export async function helpWithQuestion(exercise: Coaching, { command }: Heard, question: string): Promise<boolean> {
  const { hints, earlierHints } = exercise.state.lesson;
  const reached = hintLevelOf({ hints: hints.slice(earlierHints) });
  if (reached >= 2) return false;
  const cause = command === "hint" ? "hint" : "stuck";
  await giveHint(exercise, { level: cause === "hint" && reached === 0 ? 1 : 2, cause }, `the question "${question}"`);
  return true;
}

export function asksForHelp({ command }: Heard): boolean {
  return command === "hint" || command === "stuck" || command === "reveal";
}
