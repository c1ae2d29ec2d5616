import type { Cycle } from "../../engine/state.ts";
import type { Turn } from "../../engine/turn.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { allowance, consult, splitReply } from "./consult.ts";
import { listTodos, note, respond } from "./conversation.ts";
import { amend, readNow } from "./files.ts";
import { leakIn } from "./leaks.ts";
import { MAX_TODOS, oneLine, todoComments, todosInEdit, todosInReply, withTodos } from "./todos.ts";

const LABELS = { todos: "TODOs inserted", objective: "Learning objective" };
const MAX_TODO_CHARACTERS = 300;

/** The Coach's TODOs: from its edit, which is never applied as it stands, or else from its reply. */
function readTodos(
  bench: Workbench,
  versions: string[],
  { drafts, text }: Turn,
): { todos: string[] } | { fault: string } {
  const draft = drafts[bench.layout.implementation];
  const { prose, fields } = splitReply(text, LABELS);
  const listed = (fields.todos ?? "")
    .split("\n")
    .map((line) => oneLine(line.replace(/^[\s*\-\d.)]*(TODO\W*\d?\W*)?/, "")));
  const spoken = todosInReply(prose);
  const edits = draft === undefined ? [] : versions.map((before) => todosInEdit(before, draft));
  const found = edits.find((edit) => "todos" in edit) ?? edits[0] ?? { todos: spoken.length > 0 ? spoken : listed };
  if ("fault" in found) return found;
  const todos = found.todos.filter((todo) => todo !== "" && !/^none\b/i.test(todo));
  if (todos.length < 1 || todos.length > MAX_TODOS) return { fault: `Give 1 to ${MAX_TODOS} TODOs.` };
  if (todos.some((todo) => todo.length > MAX_TODO_CHARACTERS)) return { fault: "Keep each TODO to a sentence or two." };
  const leak = leakIn(todos.join("\n"), allowance(bench, 0));
  return leak ? { fault: `A TODO gives too much away. ${leak}` } : { todos };
}

/** The Coach says what must become true, and the orchestrator puts that in the learner's file. */
export async function guideStep(bench: Workbench): Promise<void> {
  const { layout, problem, session } = bench;
  const { test, evidence } = session.journal.state.cycle as Cycle;
  // The learner may save while the Coach works, so its edit may start from either text.
  const shown = readNow(bench, "implementation");
  const read = (turn: Turn): ReturnType<typeof readTodos> =>
    readTodos(bench, [shown, readNow(bench, "implementation")], turn);
  const { turn } = await consult(bench, {
    template: "guide",
    values: { evidence },
    mayEdit: true,
    faultIn(attempt) {
      const found = read(attempt);
      return "fault" in found ? found.fault : undefined;
    },
  });
  const found = read(turn);
  const name = oneLine(test.name.split(" > ").at(-1) ?? "");
  const todos = "todos" in found ? found.todos : [`The test "${name}" passes, and every earlier test still does.`];
  amend(bench, "implementation", (current) => withTodos(current, problem.signature.name, todoComments(todos)));
  const objective = splitReply(turn.text, LABELS).fields.objective ?? "";
  respond(bench, [
    { type: "todos", todos, objective: leakIn(objective, allowance(bench, 0)) ? "" : objective },
    note(`Added to ${layout.implementation} (reload it in your editor):\n${listTodos(todos)}`),
  ]);
}
