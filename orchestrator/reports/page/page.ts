import { createHash } from "node:crypto";
import { render } from "../../../templates/render.ts";
import { countCycles } from "../../engine/summary.ts";
import { describeVerification } from "../../exercise/session/state.ts";
import type { AnyJournal } from "../../modes/registry.ts";
import { chaptersOf } from "./chapters.ts";
import { scoreChart } from "./chart.ts";

/** How every report starts, and how an earlier one is recognised. */
export const REPORT_MARK = "<!doctype html>\n<!-- tdd-pair report -->";

const TITLES = { coach: "Coach session", practice: "Practice session", solve: "Auto-solve session", task: "Session" };

function standingOf({ state }: AnyJournal): string {
  if (state.status !== "solved") return state.abandoned ? "Abandoned." : "Not finished.";
  if (state.mode === "task") return "Finished.";
  // Why there was no oracle is in the Verifier's words, which a learner is not shown.
  if (state.mode === "coach" && state.verification?.status !== "passed") return "Solved, not verified.";
  return `Solved, ${describeVerification(state)}`;
}

function figuresOf({ state, entries }: AnyJournal): { name: string; value: string | number }[] {
  const count = (type: string): number => entries.filter((entry) => entry.type === type).length;
  const { red, confirming } = countCycles(state);
  const decision = entries.findLast((entry) => entry.type === "debrief")?.decision;
  return [
    ...(decision ? [{ name: "Decision", value: decision }] : []),
    { name: "Red-green cycles", value: red },
    { name: "Confirming", value: confirming },
    state.mode === "coach" ? { name: "Hints", value: count("hint") } : { name: "Rejections", value: count("rejected") },
    { name: "Blocked writes", value: state.blocked },
  ];
}

/** The whole page. Its policy lets it load nothing, and run no script but its own. */
export async function renderReport(journal: AnyJournal): Promise<string> {
  const { entries, state } = journal;
  const script = render("report-script", {});
  const models = new Set(entries.flatMap((entry) => (entry.type === "turn-started" ? [entry.model] : [])));
  const page = render("report.html", {
    title: state.start.title,
    mode: TITLES[state.mode],
    date: entries[0]?.at.slice(0, 10),
    models: [...models].join(", "),
    standing: standingOf(journal),
    figures: figuresOf(journal),
    chart: scoreChart(entries) ?? false,
    chapters: await chaptersOf(journal),
    style: render("report-style", {}),
    script,
    scriptHash: createHash("sha256").update(script).digest("base64"),
  });
  return `${REPORT_MARK}\n${page}`;
}
