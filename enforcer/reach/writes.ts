import { resolve } from "node:path";

export interface Target {
  /** Absolute, and perhaps a glob. */
  path: string;
  /** What is meant if it is a folder. */
  covers: "file" | "existing files" | "all files";
}

/** What the text of a command says of the files that it writes. */
export interface Writes {
  targets: Target[];
  /** For paths from the project's root. */
  patterns: RegExp[];
  /** Code that writes, and so may write any file whose name it holds. */
  texts: string[];
  /** It writes to a place that is known only when it runs. */
  isComputed: boolean;
  runsCode: boolean;
  waits: boolean;
  /** The `git` on its PATH refuses to write. */
  gitOnlyReads?: boolean;
}

const IMPORT = /\b(from|import|require|mock|requireActual)\s*\(?\s*(["'])[^"'\n]*\2/g;
const CAN_WRITE =
  /write|append|unlink|\brm|remove|rename|copy|truncate|symlink|chmod|\bmove|replace\(|\bexec|spawn|system|subprocess|open\s*\(.*["'>][wax>+]|\b(mv|cp|sed|tee|touch)\b/i;
/** A call that writes, and its first argument if that is a plain string. */
const WRITING_CALL =
  /\b(?:(?:write|append)File(?:Sync)?|(?:rm|unlink|rename)Sync|rmtree|os\.(?:remove|unlink|rename)|open(?=\s*\([^\n;]*,\s*["'][wax]))\s*\(\s*(?:(["'])([^"'\n]*)\1\s*[,)])?/g;

export function noWrites(): Writes {
  return { targets: [], patterns: [], texts: [], isComputed: false, runsCode: false, waits: false };
}

/** `word` is read from each folder that the command may be in. */
export function noteTarget(word: string, folders: string[], covers: Target["covers"], writes: Writes): void {
  if (word !== "") writes.targets.push(...folders.map((folder) => ({ path: resolve(folder, word), covers })));
}

/** For a program's source. With `folders`, it is the call's own code, and runs in one of them. */
export function noteCode(code: string, folders: string[], writes: Writes): void {
  writes.runsCode = true;
  if (!CAN_WRITE.test(code)) return;
  writes.texts.push(code.replace(IMPORT, ""));
  for (const [, , path] of folders.length > 0 ? code.matchAll(WRITING_CALL) : []) {
    if (path === undefined) writes.isComputed = true;
    else noteTarget(path, folders, "all files", writes);
  }
}
