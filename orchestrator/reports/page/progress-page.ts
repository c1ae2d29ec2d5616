// The page of a learner's progress over all sessions.
import { plural } from "../../../enforcer/text.ts";
import { render } from "../../../templates/render.ts";
import type { History, Result } from "../progress/history.ts";
import type { LearnerProgress, Review } from "../progress/progress.ts";
import { ratingOf } from "../progress/schedule.ts";
import { type CategoryProgress, meanScore } from "../progress/scores.ts";
import type { Prefix } from "../wording.ts";
import { barChart, scoreLine } from "./chart.ts";
import { type PageOptions, renderPage, type Tab, writePage } from "./document.ts";
import { HINTS, SKILLS } from "./terms.ts";

const DAY_MS = 86_400_000;
/** Each takes the reviews that no earlier one has taken. */
const PERIODS = [
  { label: "Within a week", days: 7 },
  { label: "Within a month", days: 30 },
  { label: "Later", days: Number.POSITIVE_INFINITY },
];
/** The scheduler's "Hard" and "Easy" would read as a problem's difficulty. */
const RATINGS = {
  Again: {
    name: "fell short",
    tone: "bad",
    meaning: "You needed a lot of help, or did not solve it. It comes back soon.",
  },
  Hard: { name: "took effort", tone: "warning", meaning: "You got there with effort or help." },
  Good: { name: "went well", tone: "latest", meaning: "You solved it with little help." },
  Easy: { name: "went very well", tone: "good", meaning: "You solved it alone, and well. It comes back late." },
};
const TRENDS = { up: "↑ rising", down: "↓ falling", steady: "→ steady" };

interface Session extends Result {
  title: string;
  date: string;
  rating: (typeof RATINGS)[keyof typeof RATINGS];
}

function dateOf(at: string | Date): string {
  return new Date(at).toLocaleDateString("en", { dateStyle: "medium" });
}

/** The oldest first. */
function sessionsOf({ sittings }: History): Session[] {
  return sittings
    .flatMap(({ result, problem: { title } }) =>
      result ? { ...result, title, date: dateOf(result.at), rating: RATINGS[ratingOf(result)] } : [],
    )
    .sort((one, other) => one.at.localeCompare(other.at));
}

function skillOf({ category, recent, trend }: CategoryProgress, sessions: Session[]): object[] {
  if (recent === undefined) return [];
  const scores = sessions.flatMap(({ scores: { [category]: score }, date, title }) =>
    score ? { score, date, title } : [],
  );
  const figures = { recent: recent.toFixed(1), trend: trend ? TRENDS[trend] : "too early for a trend" };
  return [{ name: category, meaning: SKILLS[category], ...figures, chart: scoreLine(category, scores) }];
}

/** The weak patterns first, and then the most practised. */
function patternChart({ weakPatterns }: LearnerProgress, sessions: Session[]): string | undefined {
  const sessionsOn = (pattern: string): Session[] => sessions.filter(({ patterns }) => patterns.includes(pattern));
  const practised = [...new Set(sessions.flatMap(({ patterns }) => patterns))].sort(
    (one, other) => sessionsOn(other).length - sessionsOn(one).length,
  );
  if (practised[0] === undefined) return undefined;
  const groups = [...new Set([...weakPatterns.map(({ pattern }) => pattern), ...practised])].map((name) => {
    const own = sessionsOn(name);
    const reasons = weakPatterns.find(({ pattern }) => pattern === name)?.reasons;
    const parts = Object.values(RATINGS).map((rating) => {
      const amount = own.filter((session) => session.rating === rating).length;
      return { amount, tone: rating.tone, name: `${amount} ${rating.name}` };
    });
    const value = parts.flatMap((part) => (part.amount > 0 ? part.name : [])).join(", ");
    return {
      name,
      note: reasons && `Needs work. Lately, ${reasons.join("; ")}.`,
      bars: [{ label: plural(own.length, "session"), value, parts }],
    };
  });
  return barChart(groups, sessionsOn(practised[0]).length);
}

function reviewChart({ due, upcoming }: LearnerProgress, now: Date): string {
  const periodOf = (review: Review): unknown =>
    PERIODS.find(({ days }) => Date.parse(review.due) - now.getTime() <= days * DAY_MS);
  const counts = [
    { label: "Due now", amount: due.length, tone: "warning" },
    ...PERIODS.map((period) => ({
      label: period.label,
      amount: upcoming.filter((review) => periodOf(review) === period).length,
      tone: "latest",
    })),
  ];
  const bars = counts.map(({ label, ...part }) => ({ label, value: String(part.amount), parts: [part] }));
  return barChart([{ bars }], Math.max(...counts.map(({ amount }) => amount)));
}

export function renderProgress(
  progress: LearnerProgress,
  history: History,
  now = new Date(),
  prefix: Prefix = "",
): string {
  const { due, upcoming, paused, skipped, categories, weakPatterns } = progress;
  const sessions = sessionsOf(history);
  const hasSessions = sessions.length > 0;
  const ratings = Object.values(RATINGS);
  const overview = render("report-progress.html", {
    prefix,
    hasSessions,
    headline:
      due.length > 0
        ? `${plural(due.length, "review")} due`
        : hasSessions
          ? "No review is due"
          : "No finished session yet",
    review: due[0],
    weakest: weakPatterns[0]?.pattern,
    paused,
    skipped,
    skills: categories.flatMap((category) => skillOf(category, sessions)),
    patterns: patternChart(progress, sessions),
    ratings,
    reviews: reviewChart(progress, now),
  });
  const reviews = [...due, ...upcoming].map((review) => ({
    ...review,
    date: dateOf(review.due),
    isDue: due.includes(review),
    rating: RATINGS[review.rating],
  }));
  const rows = sessions.toReversed().map((session) => ({
    ...session,
    mode: session.interview ? "interview" : session.mode,
    outcome: session.gaveUp ? "Gave up" : (session.decision ?? (session.verified ? "Verified" : "Solved")),
    score: meanScore(session)?.toFixed(1) ?? "none",
    hint: session.hintLevel > 0 ? `level ${session.hintLevel}` : "none",
    pattern: session.patterns.join(", ") || "not known",
  }));
  const termsOf = (terms: object[]): string => render("report-terms.html", { terms });
  const lists: Tab[] = [
    {
      id: "reviews",
      name: "Reviews",
      html: render("report-reviews.html", { prefix, reviews, terms: termsOf(ratings) }),
    },
    {
      id: "sessions",
      name: "Sessions",
      html: render("report-sessions.html", { rows, terms: termsOf([...ratings, ...HINTS]) }),
    },
  ];
  return renderPage({
    title: "Your progress",
    about: `${plural(sessions.length, "finished session")} · as of ${dateOf(now)}`,
    tabs: [{ id: "overview", name: "Overview", html: overview }, ...(hasSessions ? lists : [])],
  });
}

export function writeProgressPage(
  progress: LearnerProgress,
  history: History,
  path: string,
  { force = false, prefix }: PageOptions = {},
): void {
  writePage(renderProgress(progress, history, new Date(), prefix), path, force, "--html");
}
