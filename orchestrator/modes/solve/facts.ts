import { titleOf } from "../../../roles/card.ts";
import { render } from "../../../templates/render.ts";
import type { Entry } from "../../engine/events.ts";
import type { Journal } from "../../engine/journal.ts";
import { describeVerification, summarize } from "../../engine/summary.ts";
import { plainText } from "../../exercise/wrap-up/markdown-text.ts";

export const FACTS_HEADING = "Session Facts";

function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** The time until the completion criteria were met, by who was at work. Pauses do not count. */
function timesIn(entries: readonly Entry[]): string {
  const spent = new Map<string, number>();
  const solving = entries.slice(0, entries.findLastIndex(({ type }) => type === "done") + 1);
  let worker: string | undefined;
  for (const [index, entry] of solving.entries()) {
    if (entry.type === "turn-started") worker = titleOf(entry.role);
    if (entry.type === "turn-ended" || entry.type === "turn-abandoned") worker = undefined;
    const next = solving[index + 1];
    if (!next || next.type === "resumed") continue;
    const name = worker ?? "between turns";
    spent.set(name, (spent.get(name) ?? 0) + Date.parse(next.at) - Date.parse(entry.at));
  }
  const total = [...spent.values()].reduce((sum, time) => sum + time, 0);
  return `${duration(total)} (${[...spent].map(([name, time]) => `${name} ${duration(time)}`).join(", ")})`;
}

/** The post-mortem's section that no model writes. */
export function factsSection({ entries, state }: Journal): string {
  const rejections = entries.flatMap((entry) =>
    entry.type === "rejected" && entry.role !== "reviewer"
      ? [plainText(`${titleOf(entry.role)}: ${entry.fault.split("\n")[0]?.slice(0, 200)}`)]
      : [],
  );
  const models = entries.flatMap((entry) => (entry.type === "turn-started" ? [entry.model] : []));
  return render("post-mortem-facts", {
    heading: FACTS_HEADING,
    date: entries[0]?.at.slice(0, 10),
    verification: plainText(describeVerification(state)),
    counterexamples: entries.filter((entry) => entry.type === "verification" && entry.result.status === "wrong").length,
    counts: summarize(state).cycles,
    time: timesIn(entries),
    models: plainText([...new Set(models)].join(", ")),
    disputes: entries.filter(({ type }) => type === "disputed").length,
    blocked: state.blocked,
    rejections,
    cycles: state.cycles.map(({ number, confirming, test }) => ({
      number,
      kind: confirming ? "confirming" : "red-green",
      test: plainText(test.name.split(" > ").at(-1) ?? ""),
    })),
  });
}
