// The problems that come with tdd-pair, in `track/`.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { diffChars } from "diff";
import type { LanguageName } from "../../../languages/registry.ts";
import { cleanText, parseProblem } from "./parse.ts";
import { isCorrected, type Problem, problemSchema } from "./problem.ts";

export interface TrackProblem {
  problem: Problem;
  /** As `patternsIn` names it. It is the problem's first topic. */
  pattern: string;
}

export interface TrackMaterial {
  oracle: string;
  solution: string;
  /** Markdown, for levels 1 to 3. */
  hints: string[];
}

/** That of the prepared solutions. */
export const TRACK_LANGUAGE: LanguageName = "typescript";

const TRACK = fileURLToPath(new URL("../../../track", import.meta.url));

/** Characters added or removed. */
const MOST_TYPOS = 3;

function slugs(): string[] {
  return readdirSync(TRACK, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
}

function read(slug: string, name: string): string {
  return cleanText(readFileSync(join(TRACK, slug, name), "utf8"));
}

function problemIn(slug: string): Problem {
  return parseProblem(read(slug, "problem.md"));
}

/** In the order in which they are best done: by difficulty, then by number. */
export function trackProblems(): TrackProblem[] {
  const rank = ({ difficulty }: Problem): number => problemSchema.shape.difficulty.options.indexOf(difficulty);
  return slugs()
    .map(problemIn)
    .sort((one, other) => rank(one) - rank(other) || one.number - other.number)
    .map((problem) => ({ problem, pattern: problem.topics[0] as string }));
}

/** By its slug or its number. */
export function findTrackProblem(name: string): Problem | undefined {
  if (slugs().includes(name)) return problemIn(name);
  if (!/^\d+$/.test(name)) return undefined;
  return trackProblems().find(({ problem }) => problem.number === Number(name))?.problem;
}

/** The track's slug that this may be a mistyping of. */
export function nearTrackSlug(name: string): string | undefined {
  return slugs().find((slug) => diffChars(slug, name, { maxEditLength: MOST_TYPOS }) !== undefined);
}

/** Undefined unless this is the track's own problem, wherever it was read from. Another may have the same slug. */
export function trackMaterial(problem: Problem): TrackMaterial | undefined {
  const { slug } = problem;
  if (!slugs().includes(slug) || isCorrected(problemSchema.parse(problemIn(slug)), problemSchema.parse(problem)))
    return undefined;
  const [, ...hints] = read(slug, "hints.md").split(/^## \d$/m);
  return {
    oracle: read(slug, "oracle.ts"),
    solution: read(slug, "solution.ts"),
    hints: hints.map((hint) => hint.trim()),
  };
}
