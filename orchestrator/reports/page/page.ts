// The page that plays one session back.
import { render } from "../../../templates/render.ts";
import { withoutMarks } from "../../exercise/wrap-up/depth-mark.ts";
import { CATEGORIES } from "../../modes/coach/events.ts";
import type { AnyEntry, AnyJournal, AnyState } from "../../modes/registry.ts";
import type { Prefix } from "../wording.ts";
import { chaptersOf } from "./chapters.ts";
import { barChart, TOP_SCORE } from "./chart.ts";
import { renderPage, type Tab } from "./document.ts";
import { htmlOfDocument } from "./markdown.ts";
import { figuresOf, outcomeOf } from "./outcome.ts";
import { GLOSSARIES, SKILLS } from "./terms.ts";

const TITLES = {
  coach: "Coach session",
  interview: "Mock interview",
  practice: "Practice session",
  solve: "Auto-solve session",
  task: "Session",
};
/** Earlier scores stay on their cycle's page. */
const SHOWN_ASSESSMENTS = 4;

/** A bar for each category and assessment, or nothing where no score was given. */
function scoreChart(entries: AnyEntry[]): string | undefined {
  const feedback = entries.filter((entry) => entry.type === "feedback");
  const debrief = entries.findLast((entry) => entry.type === "debrief");
  const assessments = [
    ...feedback.map(({ scores }, index) => ({ label: `Feedback ${index + 1}`, scores })),
    ...(debrief ? [{ label: "Debrief", scores: debrief.scores }] : []),
  ]
    .filter(({ scores }) => Object.keys(scores).length > 0)
    .slice(-SHOWN_ASSESSMENTS);
  if (assessments.length === 0) return undefined;
  const groups = CATEGORIES.map((name) => ({
    name,
    note: SKILLS[name],
    bars: assessments.map(({ label, scores }, index) => ({
      label,
      value: String(scores[name] ?? "none"),
      parts: [{ amount: scores[name] ?? 0, tone: index === assessments.length - 1 ? "latest" : "earlier" }],
    })),
  }));
  return barChart(groups, TOP_SCORE);
}

function writeUpOf({ mode }: AnyState, entries: AnyEntry[]): { name: string; html: string } | undefined {
  const text = entries.findLast((entry) => entry.type === "written-up")?.text;
  const name = { coach: "Debrief", practice: "Summary", solve: "Post-mortem", task: "Summary" }[mode];
  return text ? { name, html: htmlOfDocument(withoutMarks(text)) } : undefined;
}

export async function renderReport(journal: AnyJournal, prefix: Prefix = ""): Promise<string> {
  const { entries, state } = journal;
  const kind = state.mode === "coach" && state.interview ? "interview" : state.mode;
  const chapters = await chaptersOf(journal);
  const outcome = outcomeOf(state);
  const writeUp = writeUpOf(state, entries);
  // An older debrief has its reason and its next steps only in its text.
  const isWriteUpFirst = state.mode === "coach" && !outcome.reason && !outcome.advice;
  const terms = render("report-terms.html", { terms: GLOSSARIES[kind] });
  const overview = render("report-overview.html", {
    outcome,
    prefix,
    writeUp: isWriteUpFirst && writeUp,
    more: !isWriteUpFirst && writeUp?.name,
    figures: figuresOf(journal),
    chart: scoreChart(entries),
    steps: state.mode === "practice" ? "Attempts" : "Cycles",
    chapters,
    statement: state.mode !== "task" && htmlOfDocument(state.problem.statement),
    terms,
  });
  const tabs: Tab[] = [
    { id: "overview", name: "Overview", html: overview },
    ...(writeUp && !isWriteUpFirst
      ? [{ id: "write-up", name: writeUp.name, html: render("report-write-up.html", { ...writeUp, terms }) }]
      : []),
    ...chapters.map((chapter) => ({ ...chapter, name: chapter.heading, html: render("report-chapter.html", chapter) })),
  ];
  const models = new Set(entries.flatMap((entry) => (entry.type === "turn-started" ? [entry.model] : [])));
  const about = [TITLES[kind], state.start.at.slice(0, 10), [...models].join(", ")].filter(Boolean).join(" · ");
  return renderPage({ title: state.start.title, about, tabs });
}
