import { createHash } from "node:crypto";
import { render } from "../../../templates/render.ts";
import type { Journal } from "../../engine/journal.ts";
import { describeVerification } from "../../engine/summary.ts";
import { chaptersOf } from "./chapters.ts";
import { scoreChart } from "./chart.ts";

/** How every report starts, and how an earlier one is recognised. */
export const REPORT_MARK = "<!doctype html>\n<!-- tdd-pair report -->";

const MODES: Record<string, string> = { coach: "Coach session", solve: "Auto-solve session" };

function standingOf({ state }: Journal): string {
  if (state.status !== "solved") return "Not finished.";
  if (!(state.start.subject.kind in MODES)) return "Finished.";
  // Why there was no oracle is in the Verifier's words, which a learner is not shown.
  if (state.start.subject.kind === "coach" && state.verification?.status !== "passed") return "Solved, not verified.";
  return `Solved, ${describeVerification(state)}`;
}

function figuresOf({ state, entries }: Journal): { name: string; value: string | number }[] {
  const count = (type: string): number => entries.filter((entry) => entry.type === type).length;
  const confirming = state.cycles.filter((cycle) => cycle.confirming).length;
  const decision = entries.findLast((entry) => entry.type === "debrief")?.decision;
  return [
    ...(decision ? [{ name: "Decision", value: decision }] : []),
    { name: "Red-green cycles", value: state.cycles.length - confirming },
    { name: "Confirming", value: confirming },
    state.start.subject.kind === "coach"
      ? { name: "Hints", value: count("hint") }
      : { name: "Rejections", value: count("rejected") },
    { name: "Blocked writes", value: state.blocked },
  ];
}

/** The whole page. Its policy lets it load nothing, and run no script but its own. */
export function renderReport(journal: Journal): string {
  const { entries, state } = journal;
  const script = render("report-script", {});
  const models = new Set(entries.flatMap((entry) => (entry.type === "turn-started" ? [entry.model] : [])));
  const page = render("report.html", {
    title: state.start.title,
    mode: MODES[state.start.subject.kind] ?? "Session",
    date: entries[0]?.at.slice(0, 10),
    models: [...models].join(", "),
    standing: standingOf(journal),
    figures: figuresOf(journal),
    chart: scoreChart(entries) ?? false,
    chapters: chaptersOf(journal),
    style: render("report-style", {}),
    script,
    scriptHash: createHash("sha256").update(script).digest("base64"),
  });
  return `${REPORT_MARK}\n${page}`;
}
