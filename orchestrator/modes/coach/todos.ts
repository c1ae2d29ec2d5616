import type { Language } from "../../../languages/language.ts";

export const MAX_TODOS = 3;
const STUB_TODO = "TODO: implement via TDD";
const TODO_MARK = /^[\s*]*TODO\b\s*(?:\([^)]*\)|#?\d+)?\s*[:.—–-]?\s*/;

export function todoComments({ comment }: Language, todos: string[]): string[] {
  return todos.map((text, index) => comment(`TODO(coach ${index + 1}): ${text}`));
}

/** A TODO is one line, so that nothing in it can leave its comment. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** The TODOs that the Coach's edit adds, or why the edit is more than that. */
export function todosInEdit(
  { fingerprint, readCode }: Language,
  before: string,
  after: string,
): { todos: string[] } | { fault: string } {
  if (fingerprint(before) !== fingerprint(after))
    return { fault: "Your edit changes the code. You may only add TODO comments." };
  const earlier = new Set(readCode(before).comments.map(({ text }) => text));
  const todos: string[] = [];
  let end = -1;
  for (const comment of readCode(after).comments.filter(({ text }) => !earlier.has(text))) {
    const continues = end >= 0 && /^\r?\n[ \t]*$/.test(after.slice(end, comment.start));
    if (TODO_MARK.test(comment.text)) todos.push(comment.text.replace(TODO_MARK, ""));
    else if (continues) todos.push(`${todos.pop()} ${comment.text}`);
    else return { fault: "Your edit adds a comment that is not a TODO." };
    end = comment.end;
  }
  return { todos: todos.map(oneLine) };
}

/** TODOs that the Coach gave as lines of its reply, bare or as comments. */
export function todosInReply(reply: string): string[] {
  const lines = reply.split("\n").map((line) => line.replace(/^[\s>*\-\d.)/#]*/, "").replaceAll("**", ""));
  return lines.filter((line) => TODO_MARK.test(line)).map((line) => oneLine(line.replace(TODO_MARK, "")));
}

/** Puts comments at the top of the solution's body, or of the file where that would disturb anything. */
export function withTodos({ bodyStart }: Language, source: string, name: string, comments: string[]): string {
  const newline = source.includes("\r\n") ? "\r\n" : "\n";
  const missing = comments.filter((comment) => !source.includes(comment));
  const insert = (at: number, indent: string): string =>
    source.slice(0, at) + missing.map((comment) => indent + comment + newline).join("") + source.slice(at);
  const at = bodyStart(source, name);
  if (at === undefined) return insert(/^\uFEFF?(#!.*\n)?/.exec(source)?.[0].length ?? 0, "");
  return insert(at, /^[ \t]+/.exec(source.slice(at))?.[0] ?? "  ");
}

/** Removes the stub's TODO and these, where they stand word for word. One that the learner has edited is theirs. */
export function withoutTodos({ comment, readCode }: Language, source: string, comments: string[]): string {
  const ours = new Set([comment(STUB_TODO), ...comments]);
  return readCode(source)
    .comments.filter(({ start, end }) => ours.has(source.slice(start, end).trimEnd()))
    .reduceRight((text, { start, end }) => {
      const before = text.slice(0, start).replace(/[ \t]+$/, "");
      const wholeLine = /(^\uFEFF?|\n)$/.test(before);
      return before + text.slice(end).replace(wholeLine ? /^\r?\n/ : /^/, "");
    }, source);
}

/** The line numbers of all TODO comments, whoever wrote them. */
export function todoLines({ readCode }: Language, source: string): number[] {
  return readCode(source)
    .comments.filter(({ text }) => /\bTODO\b/.test(text))
    .map(({ start }) => source.slice(0, start).split("\n").length);
}
