import { type Comment, parseSync } from "oxc-parser";
import { fingerprint, nodesIn, parseSource } from "../../../languages/typescript/syntax.ts";

export const MAX_TODOS = 3;
const STUB_TODO = "// TODO: implement via TDD";
const TODO_MARK = /^[\s*]*TODO\b\s*(?:\([^)]*\)|#?\d+)?\s*[:.—–-]?\s*/;

function commentsIn(source: string): Comment[] {
  return parseSync("source.ts", source).comments;
}

function treeOf(source: string): string {
  return fingerprint(parseSource(source).program);
}

export function todoComments(todos: string[]): string[] {
  return todos.map((text, index) => `// TODO(coach ${index + 1}): ${text}`);
}

/** A TODO is one line, so that nothing in it can leave its comment. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** The TODOs that the Coach's edit adds, or why the edit is more than that. */
export function todosInEdit(before: string, after: string): { todos: string[] } | { fault: string } {
  if (treeOf(before) !== treeOf(after)) return { fault: "Your edit changes the code. You may only add TODO comments." };
  const earlier = new Set(commentsIn(before).map(({ value }) => value));
  const todos: string[] = [];
  let end = -1;
  for (const comment of commentsIn(after).filter(({ value }) => !earlier.has(value))) {
    const continues = end >= 0 && /^\r?\n[ \t]*$/.test(after.slice(end, comment.start));
    if (TODO_MARK.test(comment.value)) todos.push(comment.value.replace(TODO_MARK, ""));
    else if (continues) todos.push(`${todos.pop()} ${comment.value}`);
    else return { fault: "Your edit adds a comment that is not a TODO." };
    end = comment.end;
  }
  return { todos: todos.map(oneLine) };
}

/** TODOs that the Coach gave as lines of its reply. */
export function todosInReply(reply: string): string[] {
  const lines = reply.split("\n").map((line) => line.replace(/^[\s>*\-\d.)/]*/, "").replaceAll("**", ""));
  return lines.filter((line) => TODO_MARK.test(line)).map((line) => oneLine(line.replace(TODO_MARK, "")));
}

function bodyStart(source: string, name: string): number | undefined {
  const declaration = [...nodesIn(parseSource(source).program)].find(
    (node) => "id" in node && node.id?.type === "Identifier" && node.id.name === name,
  );
  return [...nodesIn(declaration)].find(({ type }) => type === "BlockStatement" || type === "ClassBody")?.start;
}

/** Puts comments at the top of the solution's body, or of the file where that would disturb anything. */
export function withTodos(source: string, name: string, comments: string[]): string {
  const newline = source.includes("\r\n") ? "\r\n" : "\n";
  const missing = comments.filter((comment) => !source.includes(comment));
  const insert = (at: number, indent: string): string =>
    source.slice(0, at) + missing.map((comment) => indent + comment + newline).join("") + source.slice(at);
  const start = bodyStart(source, name);
  const opensLine = start !== undefined && /^\{[ \t]*\r?\n/.test(source.slice(start));
  if (!opensLine) return insert(/^\uFEFF?(#!.*\n)?/.exec(source)?.[0].length ?? 0, "");
  const at = source.indexOf("\n", start) + 1;
  return insert(at, /^[ \t]+/.exec(source.slice(at))?.[0] ?? "  ");
}

/** Removes the stub's TODO and these, where they stand word for word. One that the learner has edited is theirs. */
export function withoutTodos(source: string, comments: string[]): string {
  const ours = new Set([STUB_TODO, ...comments]);
  return commentsIn(source)
    .filter(({ start, end }) => ours.has(source.slice(start, end).trimEnd()))
    .reduceRight((text, { start, end }) => {
      const before = text.slice(0, start).replace(/[ \t]+$/, "");
      const wholeLine = /(^\uFEFF?|\n)$/.test(before);
      return before + text.slice(end).replace(wholeLine ? /^\r?\n/ : /^/, "");
    }, source);
}

/** The line numbers of all TODO comments, whoever wrote them. */
export function todoLines(source: string): number[] {
  return commentsIn(source)
    .filter(({ value }) => /\bTODO\b/.test(value))
    .map(({ start }) => source.slice(0, start).split("\n").length);
}
