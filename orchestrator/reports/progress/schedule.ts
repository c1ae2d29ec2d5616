import { createEmptyCard, fsrs, Rating } from "ts-fsrs";
import type { Result } from "./history.ts";
import { isStruggle, meanScore, WEAK_SCORE } from "./scores.ts";

const FAILING_SCORE = 2.5;
const EASY_SCORE = 4.5;
const DAY_MS = 86_400_000;

// A problem is not a flash card to repeat within minutes, and the same journals must always give the same dates.
const scheduler = fsrs({ enable_short_term: false, enable_fuzz: false });

/** The worst result decides. A coach session without scores is rated on its hints and checkpoints, and is never Easy. */
export function ratingOf(result: Result): "Again" | "Hard" | "Good" | "Easy" {
  const { hintLevel, checkpoints, decision, mode, gaveUp, verified, failures } = result;
  if (gaveUp || hintLevel === 3) return "Again";
  if (mode === "practice") {
    if (hintLevel === 2 || isStruggle(result)) return "Hard";
    return hintLevel === 0 && failures === 0 && verified ? "Easy" : "Good";
  }
  const score = meanScore(result) ?? WEAK_SCORE;
  if (score < FAILING_SCORE || decision === "No Hire") return "Again";
  const shaky = checkpoints.failed > 0 && checkpoints.failed >= checkpoints.passed;
  if (hintLevel === 2 || score < WEAK_SCORE || shaky || decision === "Lean No Hire") return "Hard";
  return hintLevel === 0 && checkpoints.failed === 0 && score >= EASY_SCORE ? "Easy" : "Good";
}

/** Replays one problem's results, oldest first. Giving up brings it back the next day, however well it was known. */
export function dueDate(results: Result[]): Date {
  const last = results.at(-1);
  if (last?.gaveUp) return new Date(Date.parse(last.at) + DAY_MS);
  let card = createEmptyCard(results[0]?.at);
  for (const result of results) card = scheduler.next(card, result.at, Rating[ratingOf(result)]).card;
  return card.due;
}
