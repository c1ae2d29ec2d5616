import { createReadStream, existsSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { messageOf } from "../../../enforcer/errors.ts";
import { readProblemText } from "./formats.ts";
import { type LoadOptions, loadProblem, tooLarge } from "./load.ts";
import type { Problem } from "./problem.ts";

export type Loaded = { source: string; problem: Problem } | { source: string; error: string };

/** Each problem of a source: one, or one for each line of a .jsonl file. A fault is yielded, and not thrown. */
export async function* loadEach(source: string, options: LoadOptions): AsyncGenerator<Loaded> {
  const path = resolve(options.cwd, source);
  let count = 0;
  if (/\.(jsonl|ndjson)$/i.test(source) && existsSync(path)) {
    let lineNumber = 0;
    try {
      for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
        const name = `${source}:${++lineNumber}`;
        if (line.trim() === "") continue;
        count++;
        const refusal = tooLarge(Buffer.byteLength(line), name);
        yield await settled(name, refusal ? Promise.reject(refusal) : readProblemText(line, { name }));
      }
    } catch (error) {
      count++;
      yield { source, error: `${source} cannot be read (${messageOf(error)}). Check its path and permissions.` };
    }
  }
  if (count === 0) yield await settled(source, loadProblem(source, options));
}

function settled(source: string, loading: Promise<Problem>): Promise<Loaded> {
  return loading.then(
    (problem) => ({ source, problem }),
    (error) => ({ source, error: messageOf(error) }),
  );
}
