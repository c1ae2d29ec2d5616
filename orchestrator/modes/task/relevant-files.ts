// Finds the files that a criterion is likely about. It only saves the roles some reading, and decides nothing.
import { basename } from "node:path";
import { tryGit } from "../../../enforcer/git/client.ts";

const MOST_WORDS = 24;
const HEAD_LINES = 30;
const TAIL_LINES = 12;
const NEAR_LINES = 12;

/** The words of a text that look like code, or else all of them. */
export function keywordsOf(text: string): string[] {
  const words = [...new Set(text.match(/[\p{L}_][\p{L}\d_]{2,}/gu))];
  const isCode = (word: string): boolean =>
    /_|.\p{Lu}/u.test(word) || text.includes(`${word}(`) || text.includes(`${word}\``);
  return (words.some(isCode) ? words.filter(isCode) : words).slice(0, MOST_WORDS);
}

/** The paths that hold some of the words, best first. A rare word counts for more, and so does one in a file's name. */
export async function rankFiles(root: string, paths: string[], words: string[]): Promise<string[]> {
  const scores = new Map(paths.map((path) => [path, 0]));
  for (const word of words) {
    const { stdout } = await tryGit(root, ["grep", "-I", "-l", "-z", "-w", "-F", "-e", word]);
    const holding = stdout
      .toString()
      .split("\0")
      .filter((path) => scores.has(path));
    const named = paths.filter((path) => basename(path).toLowerCase().includes(word.toLowerCase()));
    for (const found of [holding, named]) {
      for (const path of found) scores.set(path, (scores.get(path) ?? 0) + 1 / found.length);
    }
  }
  return [...scores]
    .filter(([, score]) => score > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([path]) => path);
}

/** A long file as its start, its end and the lines around its rarest words, with the gaps marked. */
export function excerpt(text: string, words: string[], limit: number): string {
  if (text.length <= limit) return text;
  const lines = text.split("\n");
  const hits = words
    .map((word) => lines.flatMap((line, index) => (line.includes(word) ? [index] : [])))
    .sort((a, b) => a.length - b.length)
    .flat();
  const spans = [
    [0, HEAD_LINES],
    [lines.length - TAIL_LINES, lines.length],
    ...hits.map((index) => [index - NEAR_LINES, index + NEAR_LINES]),
  ];
  const shown = new Set<number>();
  let room = limit;
  for (const [from = 0, to = 0] of spans) {
    for (let index = Math.max(from, 0); index < Math.min(to, lines.length); index++) {
      const length = (lines[index]?.length ?? 0) + 1;
      if (shown.has(index) || length > room) continue;
      shown.add(index);
      room -= length;
    }
    if (room < limit / 10) break;
  }
  return lines
    .flatMap((line, index) => {
      if (shown.has(index)) return [line];
      return index === 0 || shown.has(index - 1) ? [`[left out from line ${index + 1}]`] : [];
    })
    .join("\n");
}
