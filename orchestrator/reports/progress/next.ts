// What a learner should work on now.
import type { Problem } from "../../exercise/problem/problem.ts";
import type { TrackProblem } from "../../exercise/problem/track.ts";
import type { Sitting } from "./history.ts";
import type { LearnerMode } from "./learner-modes.ts";
import type { LearnerProgress, Review } from "./progress.ts";
import { type Assignment, reviewOf, type Wishes } from "./review.ts";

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
  progress: Pick<LearnerProgress, "due" | "weakPatterns">;
  track: TrackProblem[];
  /** The workspace that asks, and whether `resume` there would go on with a learner's session. */
  root: string;
  resumesLearner: boolean;
}

const LAST_TIME: Record<Review["rating"], string> = {
  Again: "Last time it did not go well.",
  Hard: "Last time it was hard.",
  Good: "Last time it went well.",
  Easy: "Last time it was easy.",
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

function pausedSession({ sittings, root, resumesLearner }: Standing, wishes: Wishes): Next | undefined {
  const here = sittings.filter((sitting) => !sitting.finished && sitting.root === root);
  const paused = here.findLast(({ mode }) => mode === (wishes.mode ?? mode));
  if (!paused) return undefined;
  const { problem, mode } = paused;
  const command =
    resumesLearner && paused === here.at(-1)
      ? `tdd-pair resume${dirFlag(wishes.dir)}`
      : `tdd-pair review ${problem.slug} --mode ${mode}${dirFlag(wishes.dir ?? ".")}`;
  const reason = `Your ${mode} session on it is paused in this workspace.`;
  return offering("paused", reason, { problem, dir: root, mode }, () => command, true);
}

function dueReview({ sittings, progress, root }: Standing, wishes: Wishes): Next | undefined {
  const [review, ...others] = progress.due;
  if (!review) return undefined;
  const dir = wishes.dir === undefined ? (review.workspace ?? root) : root;
  const place = dirFlag(wishes.dir ?? (review.workspace ? undefined : "."));
  return offering(
    "review",
    `Its review is ${others.length > 0 ? `the most overdue of ${others.length + 1}` : "due"}. ${LAST_TIME[review.rating]}`,
    reviewOf(sittings, review.slug, { ...wishes, dir }),
    (mode) =>
      `tdd-pair review ${review.slug}${mode === review.mode ? "" : ` --mode ${mode}`}${place}${interviewFlag(wishes)}`,
    wishes.mode !== undefined,
  );
}

/** The weakest pattern that has a problem left. Otherwise the easiest problem, in the least practised pattern. */
function chooseUntried({ sittings, progress, track }: Standing): { problem: Problem; reason: string } | undefined {
  // A session that was abandoned with no result does not use its problem up.
  const tried = new Set(sittings.flatMap(({ problem, finished, result }) => (result || !finished ? problem.slug : [])));
  const untried = track.filter(({ problem }) => !tried.has(problem.slug));
  for (const [rank, { pattern, reasons }] of progress.weakPatterns.entries()) {
    const problem = untried.find((each) => each.pattern === pattern)?.problem;
    const which = `your weakest pattern${rank > 0 ? " with a problem left on the track" : ""}`;
    if (problem) return { problem, reason: `It practises ${pattern}, ${which} (${reasons.join("; ")}).` };
  }
  const practised = ({ pattern }: TrackProblem): number =>
    sittings.filter(({ result }) => result?.patterns.includes(pattern)).length;
  const [chosen] = untried
    .filter(({ problem }) => problem.difficulty === untried[0]?.problem.difficulty)
    .sort((one, other) => practised(one) - practised(other));
  if (!chosen) return undefined;
  const pattern = practised(chosen) === 0 ? ", in a pattern that you have not practised yet" : "";
  const reason =
    tried.size === 0
      ? `It is the first of the track's ${track.length} problems, from easy to hard.`
      : `No review is due. It is the next untried problem on the track${pattern}.`;
  return { problem: chosen.problem, reason };
}

function newProblem(standing: Standing, wishes: Wishes): Next | undefined {
  const chosen = chooseUntried(standing);
  if (!chosen) return undefined;
  const { problem, reason } = chosen;
  // Practice is what works for everybody, as it needs no model.
  const mode = wishes.mode ?? standing.sittings.at(-1)?.mode ?? "practice";
  return offering(
    "new",
    reason,
    { problem, dir: standing.root, mode },
    (each) => `tdd-pair ${each} ${problem.slug}${dirFlag(wishes.dir)}${interviewFlag(wishes)}`,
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
