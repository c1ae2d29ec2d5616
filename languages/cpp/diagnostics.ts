// Reads the errors of g++ and clang++.
import type { CommandResult } from "../../enforcer/process/executor.ts";
import { shorten } from "../../enforcer/text.ts";

export interface CompileError {
  message: string;
  /** Relative to the sources' folder. For an error in a template of the library, the place that uses it. */
  at?: { file: string; line: number };
  kind: "syntax" | "missing-module" | "other";
}

const PLACE = /^(.+?):(\d+):(?:\d+:)? +(?:((?:fatal )?error|sorry, unimplemented|note): )?(.*)$/;
const MISSING_HEADER = /No such file or directory$|file not found$/;
const SYNTAX = /^(expected |missing terminating|stray |unterminated |extraneous )/;
const UNDEFINED = /undefined reference to [`'](.+)'|undefined symbol: (.+)/;
const MESSAGE_LIMIT = 400;

function plain(message: string, folder: string): string {
  const short = message
    .replaceAll(`${folder}/`, "")
    .replace(/\b(leetcode|types|helpers|tdd_pair|__cxx11|__1)::/g, "")
    .replace(/basic_string<char>(?: (?=>))?/g, "string");
  return shorten(short, MESSAGE_LIMIT);
}

/** At least one, for a compilation that has failed. */
export function errorsOf({ output, timedOut }: CommandResult, folder: string): CompileError[] {
  if (timedOut) return [{ kind: "other", message: "the compiler did not finish in time" }];
  const errors: CompileError[] = [];
  // g++ names the place that uses a template before the error, and clang++ in a note after it.
  let user: CompileError["at"];
  for (const [, path = "", line, level, text = ""] of output.split("\n").map((one) => PLACE.exec(one) ?? [])) {
    const at = path.startsWith(`${folder}/`) ? { file: path.slice(folder.length + 1), line: Number(line) } : undefined;
    const last = errors.at(-1);
    if (level === "note" && last) last.at ??= at;
    else if (level === undefined) user ??= at;
    else {
      const kind = MISSING_HEADER.test(text) ? "missing-module" : SYNTAX.test(text) ? "syntax" : "other";
      if (!UNDEFINED.test(text)) errors.push({ kind, message: plain(text, folder), at: at ?? user });
      user = undefined;
    }
  }
  if (errors.length > 0) return errors;
  const [, name, otherName] = UNDEFINED.exec(output) ?? [];
  const missing = name ?? otherName;
  return [{ kind: "other", message: plain(missing ? `${missing} is declared, but never defined` : output, folder) }];
}
