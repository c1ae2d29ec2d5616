// Charts are laid out in percent, so that their text keeps its size on a phone.
import { render } from "../../../templates/render.ts";

export const TOP_SCORE = 5;
/** Room for the scale's numbers, and for a dot at either end. */
const PLOT = { left: 9, width: 87, top: 8, height: 84 };

export interface Bar {
  label: string;
  /** What the bar says, in words or as a number. */
  value: string;
  /** Stacked from the left. */
  parts: { amount: number; tone: string; name?: string }[];
}

export interface BarGroup {
  name?: string;
  note?: string;
  bars: Bar[];
}

/** HTML. A bar of the amount `full` fills its track. */
export function barChart(groups: BarGroup[], full: number): string {
  const sized = (bar: Bar): object => ({
    ...bar,
    parts: bar.parts.filter(({ amount }) => amount > 0).map((part) => ({ ...part, width: (100 * part.amount) / full })),
  });
  return render("report-bars.html", { groups: groups.map((group) => ({ ...group, bars: group.bars.map(sized) })) });
}

/** HTML. Scores from the oldest, evenly spaced. */
export function scoreLine(name: string, scores: { score: number; date: string; title: string }[]): string {
  const yOf = (score: number): number => PLOT.top + (PLOT.height * (TOP_SCORE - score)) / (TOP_SCORE - 1);
  const points = scores.map((point, index) => ({
    ...point,
    x: PLOT.left + PLOT.width * (scores.length === 1 ? 0.5 : index / (scores.length - 1)),
    y: yOf(point.score),
  }));
  return render("report-line.html", {
    description: `${name}, from the oldest session: ${scores.map(({ score }) => score).join(", ")}`,
    scale: Array.from({ length: TOP_SCORE }, (_, index) => ({ score: index + 1, y: yOf(index + 1) })),
    points,
    segments: points.slice(1).map((to, index) => ({ from: points[index], to })),
    dates: [...new Set([scores[0]?.date, scores.at(-1)?.date])],
  });
}
