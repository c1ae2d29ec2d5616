import { basename } from "node:path";
import { ownName } from "../../../enforcer/runners/summary.ts";
import type { Cycle } from "../../engine/state.ts";
import type { Turn } from "../../engine/turn.ts";
import { note } from "../../exercise/learner/events.ts";
import { allowance, consult } from "./consult.ts";
import { amend, type Coaching } from "./files.ts";
import { leakIn } from "./leaks.ts";
import { listTodos, respond } from "./respond.ts";
import { whyWithheld } from "./screening.ts";
import { MAX_TODOS, oneLine, todoComments, todosInEdit, todosInReply, withTodos } from "./todos.ts";

const LABELS = { todos: "TODOs inserted", objective: "Learning objective" };
const MAX_TODO_CHARACTERS = 300;

/** The Coach's TODOs: from its edit, which is never applied as it stands, or else from its reply. */
function readTodos(
  exercise: Coaching,
  versions: string[],
  { drafts, prose, fields }: Turn,
): { todos: string[] } | { fault: string } {
  const draft = drafts[exercise.layout.implementation];

  const listed = (fields.todos ?? "")
    .split("\n")
    .map((line) => oneLine(line.replace(/^[\s*\-\d.)]*(TODO\W*\d?\W*)?/, "")));
  const spoken = todosInReply(prose);
  const edits = draft === undefined ? [] : versions.map((before) => todosInEdit(exercise.language, before, draft));
  const found = edits.find((edit) => "todos" in edit) ?? edits[0] ?? { todos: spoken.length > 0 ? spoken : listed };
  if ("fault" in found) return found;
  const todos = found.todos.filter((todo) => todo !== "" && !/^none\b/i.test(todo));
  if (todos.length < 1 || todos.length > MAX_TODOS) return { fault: `Give 1 to ${MAX_TODOS} TODOs.` };
  if (todos.some((todo) => todo.length > MAX_TODO_CHARACTERS)) return { fault: "Keep each TODO to a sentence or two." };
  return { todos };
}

/** The Coach says what must become true, and the orchestrator puts that in the learner's file. */
export async function guideStep(exercise: Coaching): Promise<void> {
  const { layout, problem, language, session } = exercise;
  const { test, evidence } = session.journal.state.cycle as Cycle;
  // The learner may save while the Coach works, so its edit may start from either text.
  const shown = exercise.read("implementation");
  const read = (turn: Turn): ReturnType<typeof readTodos> =>
    readTodos(exercise, [shown, exercise.read("implementation")], turn);
  const { turn, fault } = await consult(exercise, {
    template: "guide",
    values: { evidence },
    fields: LABELS,
    mayEdit: true,
    async faultIn(attempt) {
      const found = read(attempt);
      if ("fault" in found) return found.fault;
      const leak = await whyWithheld(exercise, found.todos.join("\n"), allowance(exercise, 0));
      return leak && `A TODO gives too much away. ${leak}`;
    },
  });
  const found = read(turn);
  const name = oneLine(ownName(test.name));
  const todos =
    "todos" in found && !fault ? found.todos : [`The test "${name}" passes, and every earlier test still does.`];
  amend(exercise, "implementation", (current) =>
    withTodos(language, current, problem.signature.name, todoComments(language, todos)),
  );
  const objective = turn.fields.objective ?? "";
  respond(exercise, [
    { type: "todos", todos, objective: leakIn(objective, allowance(exercise, 0), language) ? "" : objective },
    note(`Added to ${basename(layout.implementation)} (reload it in your editor):\n${listTodos(todos)}`),
  ]);
}
