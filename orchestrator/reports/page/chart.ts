import { CATEGORIES, type Scores } from "../../modes/coach/events.ts";
import type { AnyEntry } from "../../modes/registry.ts";

/** Earlier scores stay on their cycle's page. */
const SHOWN_ASSESSMENTS = 4;
const PIXELS = { heading: 22, bar: 18, gap: 12 };
/** Across, the chart is laid out in percent, so that its text keeps its size on a phone. */
const PERCENT = { labels: 30, point: 12.5 };

interface ScoreSet {
  name: string;
  scores: Scores;
}

interface Bar {
  name: string;
  score: number | string;
  y: number;
  width: number;
  end: number;
  latest: boolean;
}

export interface Chart {
  height: number;
  left: number;
  fullWidth: number;
  description: string;
  groups: { category: string; y: number; bars: Bar[] }[];
}

function assessmentsIn(entries: AnyEntry[]): ScoreSet[] {
  const feedback = entries.filter((entry) => entry.type === "feedback");
  const debrief = entries.findLast((entry) => entry.type === "debrief");
  return [
    ...feedback.map(({ scores }, index) => ({ name: `Feedback ${index + 1}`, scores })),
    ...(debrief ? [{ name: "Debrief", scores: debrief.scores }] : []),
  ].filter(({ scores }) => Object.keys(scores).length > 0);
}

/** A bar for each category and assessment, or nothing where no score was given. */
export function scoreChart(entries: AnyEntry[]): Chart | undefined {
  const assessments = assessmentsIn(entries).slice(-SHOWN_ASSESSMENTS);
  if (assessments.length === 0) return undefined;
  const groupHeight = PIXELS.heading + assessments.length * PIXELS.bar + PIXELS.gap;
  const groups = CATEGORIES.map((category, row) => ({
    category,
    y: row * groupHeight,
    bars: assessments.map(({ name, scores }, index): Bar => {
      const width = (scores[category] ?? 0) * PERCENT.point;
      const y = row * groupHeight + PIXELS.heading + index * PIXELS.bar;
      const latest = index === assessments.length - 1;
      return { name, score: scores[category] ?? "not scored", y, width, end: PERCENT.labels + width, latest };
    }),
  }));
  const description = groups
    .map(({ category, bars }) => `${category}: ${bars.map(({ name, score }) => `${name}, ${score}`).join("; ")}.`)
    .join(" ");
  return {
    height: groups.length * groupHeight,
    left: PERCENT.labels,
    fullWidth: 5 * PERCENT.point,
    description,
    groups,
  };
}
