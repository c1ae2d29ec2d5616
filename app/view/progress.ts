// A learner's results, reviews and what to do next.
import { plural } from "../../api/basics.ts";
import type {
  CategoryProgress,
  LearnerMode,
  LearnerProgress,
  Next,
  Prefix,
  Review,
  Unfinished,
} from "../../api/reports.ts";
import { SCORES_FOR_A_TREND } from "../../api/reports.ts";
import { type Line, line } from "./line.ts";

const SHOWN_SCORES = 10;
const SHOWN_UPCOMING = 3;
const TREND_TONES = { up: "good", down: "warning", steady: "plain" } as const;

export const MODE_CHOICES: Record<LearnerMode, string> = {
  coach: "With the Coach (needs a model)",
  practice: "On your own (needs no model)",
};

function describeDate({ title, due }: Review): string {
  return `${title}, due ${new Date(due).toLocaleDateString("en", { dateStyle: "medium" })}`;
}

function categoryLine({ category, scores, recent, trend }: CategoryProgress): Line {
  const figures = `${recent?.toFixed(1) ?? "not scored"}  ${(trend ?? "").padEnd(8)}${scores.slice(-SHOWN_SCORES).join(" ")}`;
  return line(TREND_TONES[trend ?? "steady"], `  ${category.padEnd(21)}${figures}`.trimEnd());
}

function section(title: string, lines: Line[]): Line[] {
  return [line("prompt", `\n${title}`), ...(lines.length > 0 ? lines : [line("quiet", "  None")])];
}

function describeCounts({ results }: LearnerProgress): Line {
  const practised = results.filter(({ mode }) => mode === "practice").length;
  const interviews = results.filter(({ interview }) => interview).length;
  const coached = results.length - practised - interviews;
  const givenUp = results.filter(({ gaveUp }) => gaveUp).length;
  const kinds = [
    coached > 0 && plural(coached, "coach session"),
    interviews > 0 && plural(interviews, "interview"),
    practised > 0 && plural(practised, "practice session"),
  ].filter((kind) => kind !== false);
  return line(
    "plain",
    `${new Intl.ListFormat("en-GB").format(kinds)}${givenUp > 0 ? `; you gave up in ${givenUp}` : ""}`,
  );
}

function describeScores({ categories }: LearnerProgress): Line[] {
  if (categories.every(({ scores }) => scores.length === 0))
    return [line("quiet", "No scores yet: they come from a coach session's debrief.")];
  const hasTrend = categories.some(({ trend }) => trend);
  return section(`Scores out of 5: recent mean, ${hasTrend ? "trend, " : ""}and each session from the oldest`, [
    ...categories.map(categoryLine),
    ...(hasTrend ? [] : [line("quiet", `  A trend needs at least ${SCORES_FOR_A_TREND} scored sessions.`)]),
  ]);
}

function describeResults(progress: LearnerProgress, prefix: Prefix): Line[] {
  const { sessions, weakPatterns, due, upcoming } = progress;
  if (sessions === 0) return [line("plain", "You have finished no coach or practice session yet.")];
  return [
    describeCounts(progress),
    ...describeScores(progress),
    ...section(
      "Weak patterns",
      weakPatterns.map(({ pattern, problems, reasons }) =>
        line("plain", `  ${pattern} (${problems.join(", ")})\n    ${reasons.join("; ")}`),
      ),
    ),
    ...section(
      "Reviews due",
      due.map((review) => line("plain", `  ${describeDate(review)}\n    ${prefix}${review.command}`)),
    ),
    ...upcoming.slice(0, SHOWN_UPCOMING).map((review) => line("quiet", `  Later: ${describeDate(review)}`)),
    ...(upcoming.length > SHOWN_UPCOMING ? [line("quiet", `  and ${upcoming.length - SHOWN_UPCOMING} more`)] : []),
  ];
}

export function describeSkipped({ skipped }: LearnerProgress): Line[] {
  return skipped.map((fault) => line("warning", `Skipped: ${fault}`));
}

function describeUnfinished({ title, workspace, command, running, resumes }: Unfinished, prefix: Prefix): Line {
  if (running) return line("plain", `  ${title}${workspace ? `, in ${workspace}` : ""}`);
  if (resumes) return line("plain", `  ${title}, in ${workspace}\n    There: ${prefix}tdd-pair resume`);
  return line("plain", `  ${title}\n    ${prefix}${command}`);
}

export function describeProgress(progress: LearnerProgress, prefix: Prefix): Line[] {
  function unfinished(title: string, isRunning: boolean): Line[] {
    const found = progress.paused.filter(({ running }) => running === isRunning);
    return found.length > 0
      ? section(
          title,
          found.map((each) => describeUnfinished(each, prefix)),
        )
      : [];
  }
  return [
    ...describeSkipped(progress),
    ...describeResults(progress, prefix),
    ...unfinished("Running", true),
    ...unfinished("Paused", false),
    line("plain", `\nWhat to do now: ${prefix}tdd-pair next`),
  ];
}

function describeUpcoming({ upcoming: [review] }: LearnerProgress, prefix: Prefix): string | undefined {
  return review && `The next review is ${describeDate(review)}.\nTo do it now: ${prefix}${review.command}`;
}

export function describeNoReview(progress: LearnerProgress, prefix: Prefix): Line {
  const advice = describeUpcoming(progress, prefix) ?? `Start with: ${prefix}tdd-pair next`;
  return line("plain", `No review is due. ${advice}`);
}

export function describeOffer({ offer }: Next, progress: LearnerProgress, prefix: Prefix): Line[] {
  if (offer.status !== "none")
    return [line("prompt", `Next: ${offer.title} (${offer.difficulty})`), line("plain", offer.reason)];
  const lines = [
    offer.reason,
    `For a problem of your own: ${prefix}tdd-pair practice <file, URL, slug or number>`,
    describeUpcoming(progress, prefix),
  ];
  return lines.flatMap((text) => (text ? line("plain", text) : []));
}

/** How to start the offer later. */
export function describeCommands({ offer, choices }: Next, prefix: Prefix): Line[] {
  return choices.map(({ mode, command }) =>
    line("plain", `${offer.status === "paused" ? "To go on" : MODE_CHOICES[mode]}: ${prefix}${command}`),
  );
}

export function describeWorkspace(dir: string): Line {
  return line("plain", `Workspace: ${dir}`);
}
