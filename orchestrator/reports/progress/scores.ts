import { CATEGORIES, type Category } from "../../modes/coach/events.ts";
import type { Result } from "./history.ts";

/** Only the latest sessions count, so that an old weakness can be outgrown. */
const RECENT = 3;
const TREND_STEP = 0.5;
export const SCORES_FOR_A_TREND = 4;
export const WEAK_SCORE = 3.5;
const DECENT_SCORE = 3;
const MANY_FAILURES = 3;

export interface CategoryProgress {
  category: Category;
  /** Oldest first. */
  scores: number[];
  recent?: number;
  trend?: "up" | "down" | "steady";
}

export interface WeakPattern {
  pattern: string;
  problems: string[];
  reasons: string[];
}

function mean(values: number[]): number | undefined {
  if (values.length === 0) return undefined;
  return Math.round((values.reduce((sum, value) => sum + value, 0) / values.length) * 10) / 10;
}

export function meanScore(...results: Result[]): number | undefined {
  return mean(results.flatMap(({ scores }) => Object.values(scores)));
}

/** The latest scores against those before them. */
function trendOf(scores: number[]): CategoryProgress["trend"] {
  if (scores.length < SCORES_FOR_A_TREND) return undefined;
  const span = Math.min(RECENT, Math.floor(scores.length / 2));
  const change = (mean(scores.slice(-span)) ?? 0) - (mean(scores.slice(-span - RECENT, -span)) ?? 0);
  if (Math.abs(change) < TREND_STEP) return "steady";
  return change > 0 ? "up" : "down";
}

export function categoryProgress(results: Result[]): CategoryProgress[] {
  return CATEGORIES.map((category) => {
    const scores = results.flatMap((result) => result.scores[category] ?? []);
    return { category, scores, recent: mean(scores.slice(-RECENT)), trend: trendOf(scores) };
  });
}

/** In a coach session, attempts fail cycle by cycle, and the hints and scores already reflect them. */
export function isStruggle({ mode, failures }: Result): boolean {
  return mode === "practice" && failures >= MANY_FAILURES;
}

/** A session whose debrief was fair, and that took no more than the lightest help. */
function isDecent(result: Result): boolean {
  const { gaveUp, hintLevel, decision } = result;
  const isNoHire = decision === "Lean No Hire" || decision === "No Hire";
  return !gaveUp && hintLevel < 2 && !isNoHire && (meanScore(result) ?? 0) >= DECENT_SCORE;
}

export function isPoor(result: Result): boolean {
  return weaknesses([result]).length > 0;
}

function weaknesses(results: Result[]): string[] {
  if (results.length === 1 && results.every(isDecent)) return [];
  const score = meanScore(...results);
  const hinted = results.filter(({ hintLevel }) => hintLevel >= 2).length;
  const failed = results.reduce((sum, { checkpoints }) => sum + checkpoints.failed, 0);
  const asked = results.reduce((sum, { checkpoints }) => sum + checkpoints.passed, failed);
  const givenUp = results.filter(({ gaveUp }) => gaveUp).length;
  const struggles = results.filter(isStruggle).length;
  return [
    givenUp * 2 >= results.length && `sessions given up: ${givenUp} of ${results.length}`,
    struggles * 2 >= results.length &&
      `sessions with ${MANY_FAILURES} or more failed attempts: ${struggles} of ${results.length}`,
    score !== undefined && score < WEAK_SCORE && `mean score: ${score.toFixed(1)}`,
    hinted * 2 >= results.length && `sessions with level 2 or 3 hints: ${hinted} of ${results.length}`,
    failed > 0 && failed * 2 >= asked && `failed checkpoints: ${failed} of ${asked}`,
  ].filter((reason) => reason !== false);
}

/** The pattern with the most signs of weakness comes first, and of two such the one with the lower scores. */
export function weakPatterns(results: Result[]): WeakPattern[] {
  const recentIn = (pattern: string): Result[] =>
    results.filter(({ patterns }) => patterns.includes(pattern)).slice(-RECENT);
  const scoreOf = ({ pattern }: WeakPattern): number => meanScore(...recentIn(pattern)) ?? WEAK_SCORE;
  return [...new Set(results.flatMap(({ patterns }) => patterns))]
    .map((pattern) => {
      const recent = recentIn(pattern);
      return { pattern, problems: [...new Set(recent.map(({ slug }) => slug))], reasons: weaknesses(recent) };
    })
    .filter(({ reasons }) => reasons.length > 0)
    .sort((one, other) => other.reasons.length - one.reasons.length || scoreOf(one) - scoreOf(other));
}
