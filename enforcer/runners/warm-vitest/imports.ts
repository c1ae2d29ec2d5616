import { posix } from "node:path";

const RELATIVE_PATH = /["'`](\.\.?(?:\/[\p{L}\p{N}_@$ ./+-]{0,200})?)["'`]/gu;
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".json", "/index.ts", "/index.js"];

/** Every file that a relative path in the text could mean. */
export function namedIn(path: string, text: string): string[] {
  return [...text.matchAll(RELATIVE_PATH)].flatMap(([, name = ""]) => {
    const target = posix.join(posix.dirname(path), name);
    return [...ENDINGS.map((ending) => posix.normalize(target + ending)), target.replace(/\.(m?)js$/, ".$1ts")];
  });
}
