import { isUtf8 } from "node:buffer";
import { createReadStream, existsSync, statSync } from "node:fs";
import { parse, resolve } from "node:path";
import { addAbortSignal, type Readable } from "node:stream";
import { causeOf, messageOf, UserError } from "../../../enforcer/errors.ts";
import { readProblemText } from "./formats.ts";
import { fetchQuestion } from "./leetcode/fetch.ts";
import { problemOf } from "./leetcode/question.ts";
import { DAILY, type Reference, referenceIn } from "./leetcode/reference.ts";
import type { ParseOptions } from "./parse.ts";
import type { Problem } from "./problem.ts";
import { findTrackProblem, nearTrackSlug } from "./track.ts";

export const MAX_PROBLEM_BYTES = 256 * 1024;

export interface LoadOptions {
  cwd: string;
  signal?: AbortSignal;
  solution?: ParseOptions["solution"];
}

/** Reads a problem from a file, standard input (`-`), the track, or LeetCode by URL, slug or number. The first wins. */
export async function loadProblem(source: string, options: LoadOptions): Promise<Problem> {
  if (source.trim() === "") throw new UserError("The problem's name is empty.", "Name a file or a LeetCode problem.");
  const path = resolve(options.cwd, source);
  const exists = existsSync(path) && !(source === DAILY && statSync(path).isDirectory());
  // A learner may well name a workspace after the problem.
  const ofTrack = exists && !statSync(path).isDirectory() ? undefined : findTrackProblem(source.trim());
  if (ofTrack) return ofTrack;
  const reference = exists ? undefined : referenceIn(source);
  if (reference) return fetchProblem(reference, options);
  const name = source === "-" ? "Standard input" : source;
  const stream = source === "-" ? process.stdin : createReadStream(path);
  const text = textOf(await readBytes(stream, name, options), name);
  if (text.trim() === "") throw new UserError(`${name} is empty.`, "Put the problem's statement and examples in it.");
  return readProblemText(text, {
    name,
    fallbackTitle: source === "-" ? undefined : parse(source).name,
    solution: options.solution,
  });
}

async function fetchProblem(reference: Reference, { signal }: LoadOptions): Promise<Problem> {
  try {
    return problemOf(await fetchQuestion(reference, signal));
  } catch (error) {
    const near = "slug" in reference && nearTrackSlug(reference.slug);
    if (!near || !(error instanceof UserError)) throw error;
    throw new UserError(causeOf(error), `Did you mean ${near}, which comes with tdd-pair? If not: ${error.hint}`);
  }
}

async function readBytes(stream: Readable, name: string, { cwd, signal }: LoadOptions): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of signal ? addAbortSignal(signal, stream) : stream) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_PROBLEM_BYTES) break;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw readFailure(error, name, cwd);
  }
  const refusal = tooLarge(size, name);
  if (refusal) throw refusal;
  return Buffer.concat(chunks);
}

export function tooLarge(size: number, name: string): UserError | undefined {
  if (size <= MAX_PROBLEM_BYTES) return undefined;
  return new UserError(
    `${name} is too large: a problem may have up to ${MAX_PROBLEM_BYTES / 1024} KiB.`,
    "Keep only one problem's statement, examples and constraints in it.",
  );
}

function readFailure(error: unknown, name: string, cwd: string): UserError {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") {
    return new UserError(`The problem file ${name} does not exist.`, `Check the path; it is read from ${cwd}.`);
  }
  if (code === "EISDIR") return new UserError(`${name} is a folder.`, "Name the problem's Markdown file.");
  return new UserError(`${name} cannot be read (${messageOf(error)}).`, "Check its path and permissions.");
}

function textOf(bytes: Buffer, name: string): string {
  if (bytes.includes(0) || !isUtf8(bytes)) {
    throw new UserError(`${name} is binary, or text that is not UTF-8.`, "Save the problem as UTF-8 Markdown or text.");
  }
  return bytes.toString("utf8");
}
