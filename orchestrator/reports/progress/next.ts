// What a learner should work on now.
import { DEFAULT_LANGUAGE, type LanguageName } from "../../../languages/registry.ts";
import { type Problem, problemSchema } from "../../exercise/problem/problem.ts";
import type { TrackProblem } from "../../exercise/problem/track.ts";
import type { Sitting } from "./history.ts";
import type { LearnerMode } from "./learner-modes.ts";
import type { LearnerProgress, Review } from "./progress.ts";
import { type Assignment, reviewOf, type Wishes } from "./review.ts";
import { isPoor } from "./scores.ts";

/** As `next --json` prints it. */
export interface Offer {
  status: "paused" | "review" | "new" | "none";
  reason: string;
  slug?: string;
  title?: string;
  difficulty?: Problem["difficulty"];
  mode?: LearnerMode;
  command?: string;
}

export interface Next {
  offer: Offer;
  assignment?: Assignment;
  /** The ways in which it can be started, the offered one first. */
  choices: { mode: LearnerMode; command: string }[];
}

export interface Standing {
  sittings: Sitting[];
  progress: Pick<LearnerProgress, "due" | "upcoming" | "weakPatterns">;
  track: TrackProblem[];
  /** The workspace that asks, and whether `resume` there would go on with a learner's session. */
  root: string;
  resumesLearner: boolean;
  /** The language of that workspace's settings. */
  preferred?: LanguageName;
}

const LAST_TIME: Record<Review["rating"], string> = {
  Again: "Last time it did not go well.",
  Hard: "Last time it took effort.",
  Good: "Last time it went well.",
  Easy: "Last time it went very well.",
};

function offering(
  status: Offer["status"],
  reason: string,
  assignment: Assignment,
  commandFor: (mode: LearnerMode) => string,
  isModeFixed: boolean,
): Next {
  const { problem, mode } = assignment;
  const { slug, title, difficulty } = problem;
  const modes: LearnerMode[] = isModeFixed ? [mode] : [mode, mode === "coach" ? "practice" : "coach"];
  return {
    offer: { status, reason, slug, title, difficulty, mode, command: commandFor(mode) },
    assignment,
    choices: modes.map((each) => ({ mode: each, command: commandFor(each) })),
  };
}

function dirFlag(dir: string | undefined): string {
  return dir === undefined ? "" : ` --dir ${JSON.stringify(dir)}`;
}

function interviewFlag({ interview }: Wishes): string {
  return interview ? " --interview" : "";
}

function languageFlag(language: LanguageName | undefined): string {
  return language ? ` --language ${language}` : "";
}

function pausedSession({ sittings, root, resumesLearner }: Standing, wishes: Wishes): Next | undefined {
  const here = sittings.filter((sitting) => !sitting.finished && sitting.root === root);
  const paused = here.findLast(({ mode }) => mode === (wishes.mode ?? mode));
  if (!paused) return undefined;
  const { problem, mode, language } = paused;
  const command =
    resumesLearner && paused === here.at(-1)
      ? `tdd-pair resume${dirFlag(wishes.dir)}`
      : `tdd-pair review ${problem.slug} --mode ${mode}${dirFlag(wishes.dir ?? ".")}`;
  const reason = `Your ${mode} session on it is ${paused.running ? "running" : "paused"} in this workspace.`;
  return offering("paused", reason, { problem, dir: root, mode, language }, () => command, true);
}

function reviewOffer({ sittings, root }: Standing, review: Review, reason: string, wishes: Wishes): Next {
  const dir = wishes.dir === undefined ? (review.workspace ?? root) : root;
  const place = dirFlag(wishes.dir ?? (review.workspace ? undefined : "."));
  return offering(
    "review",
    reason,
    reviewOf(sittings, review.slug, { ...wishes, dir }),
    (mode) =>
      `tdd-pair review ${review.slug}${mode === review.mode ? "" : ` --mode ${mode}`}${place}${languageFlag(wishes.language)}${interviewFlag(wishes)}`,
    wishes.mode !== undefined,
  );
}

function dueReview(standing: Standing, wishes: Wishes): Next | undefined {
  const [review, ...others] = standing.progress.due;
  if (!review) return undefined;
  const due = others.length > 0 ? `the most overdue of ${others.length + 1}` : "due";
  return reviewOffer(standing, review, `Its review is ${due}. ${LAST_TIME[review.rating]}`, wishes);
}

function rankOf({ difficulty }: Problem): number {
  return problemSchema.shape.difficulty.options.indexOf(difficulty);
}

/** After a poor result, nothing harder than its problem is offered. */
function isInReach(problem: Problem, last: Sitting | undefined): boolean {
  return !last?.result || !isPoor(last.result) || rankOf(problem) <= rankOf(last.problem);
}

/** The weakest pattern that has a problem in reach. Otherwise the easiest problem, in the least practised pattern. */
function chooseUntried({ sittings, progress, track }: Standing): { problem: Problem; reason: string } | undefined {
  // A session that was abandoned with no result does not use its problem up.
  const tried = new Set(sittings.flatMap(({ problem, finished, result }) => (result || !finished ? problem.slug : [])));
  const untried = track.filter(({ problem }) => !tried.has(problem.slug));
  const sittingsOn = (pattern: string): Sitting[] =>
    sittings.filter(({ result }) => result?.patterns.includes(pattern));
  const last = sittings.findLast(({ result }) => result);
  const weakest = progress.weakPatterns[0]?.pattern;
  const instead = `Your weakest pattern, ${weakest}, has no new problem at your level, so this one practises`;
  for (const { pattern } of progress.weakPatterns) {
    const problem = untried.find((each) => each.pattern === pattern)?.problem;
    if (!problem || !isInReach(problem, last) || !isInReach(problem, sittingsOn(pattern).at(-1))) continue;
    const reason =
      pattern === weakest
        ? `It practises ${pattern}, the pattern that needs the most work.`
        : `${instead} ${pattern}, which also needs work.`;
    return { problem, reason };
  }
  const [chosen] = untried
    .filter(({ problem }) => problem.difficulty === untried[0]?.problem.difficulty)
    .sort((one, other) => sittingsOn(one.pattern).length - sittingsOn(other.pattern).length);
  if (!chosen) return undefined;
  const { problem, pattern } = chosen;
  if (tried.size === 0)
    return { problem, reason: `It is the first of the track's ${track.length} problems, from easy to hard.` };
  if (weakest && weakest !== pattern) return { problem, reason: `${instead} something else.` };
  const isNew = sittingsOn(pattern).length === 0 ? ", in a pattern that you have not practised yet" : "";
  return { problem, reason: `It is the next untried problem on the track${isNew}.` };
}

/** Where only harder problems are left after a poor result, the review that comes soonest is done early. */
function earlyReview(standing: Standing, last: Sitting | undefined, wishes: Wishes): Next | undefined {
  const { sittings, progress } = standing;
  const review = progress.upcoming.find(({ slug }) =>
    sittings.some(({ problem }) => problem.slug === slug && isInReach(problem, last)),
  );
  const reason = "Your last session took effort and only harder problems are left, so a review comes first.";
  return review && reviewOffer(standing, review, reason, wishes);
}

function newProblem(standing: Standing, wishes: Wishes): Next | undefined {
  const chosen = chooseUntried(standing);
  if (!chosen) return undefined;
  const { problem, reason } = chosen;
  const last = standing.sittings.findLast(({ result }) => result);
  if (!isInReach(problem, last)) return earlyReview(standing, last, wishes);
  // Practice is what works for everybody, as it needs no model.
  const mode = wishes.mode ?? standing.sittings.at(-1)?.mode ?? "practice";
  const { preferred } = standing;
  const chosenLanguage = wishes.language ?? preferred ?? standing.sittings.at(-1)?.language ?? DEFAULT_LANGUAGE;
  const language = chosenLanguage === (preferred ?? DEFAULT_LANGUAGE) ? undefined : chosenLanguage;
  return offering(
    "new",
    reason,
    { problem, dir: standing.root, mode, language },
    (each) => `tdd-pair ${each} ${problem.slug}${dirFlag(wishes.dir)}${languageFlag(language)}${interviewFlag(wishes)}`,
    wishes.mode !== undefined,
  );
}

export function nextFor(standing: Standing, wishes: Wishes = {}): Next {
  const reason = "No review is due, and you have tried every problem on the track.";
  return (
    pausedSession(standing, wishes) ??
    dueReview(standing, wishes) ??
    newProblem(standing, wishes) ?? { offer: { status: "none", reason }, choices: [] }
  );
}
