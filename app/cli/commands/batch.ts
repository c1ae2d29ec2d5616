import { withPlansListed } from "../../../api/problems.ts";
import {
  type BatchSummary,
  jobCount,
  type Outcome,
  readList,
  type SessionOptions,
  shardOf,
  solveMany,
} from "../../../api/sessions.ts";
import { describeEvent } from "../../view/events.ts";
import { gist, type Line, line } from "../../view/line.ts";
import { statusLine } from "../../view/status.ts";
import { EXIT, type SolveFlags } from "../flags.ts";
import { withSessionOptions } from "../session-options.ts";
import { Terminal } from "../terminal.ts";

function resultOf({ status, verified, depth, skipped }: Outcome): string {
  if (status !== "solved") return status;
  const verdict = depth === "small" ? "verified on small inputs" : "verified";
  return `${verified ? verdict : "solved, not verified"}${skipped ? " (earlier)" : ""}`;
}

function table(outcomes: Outcome[]): Line[] {
  const header = ["Problem", "Result", "Red", "Confirming", "Cost"];
  const rows = outcomes.map((outcome) => [
    (outcome.title ?? outcome.source).slice(0, 50),
    resultOf(outcome),
    String(outcome.cycles?.red ?? "-"),
    String(outcome.cycles?.confirming ?? "-"),
    outcome.costUsd === undefined ? "-" : `$${outcome.costUsd.toFixed(2)}`,
  ]);
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  return [header, ...rows].map((row) =>
    line(
      "plain",
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    ),
  );
}

function describeBatch(summary: BatchSummary): Line[] {
  const { status, problems, costUsd, branch, pullRequest, pullRequestFailed, note } = summary;
  const solved = problems.filter((outcome) => outcome.status === "solved").length;
  const verified = problems.filter((outcome) => outcome.verified).length;
  const sequels = [
    branch && `The solutions and the index are on ${branch}`,
    note,
    pullRequest,
    status !== "solved" && "Run the same command again to go on with the rest.",
  ];
  return [
    line("plain", ""),
    ...table(problems),
    line(
      status === "solved" ? "good" : "bad",
      `\n${solved} of ${problems.length} solved, ${verified} verified; this run cost $${costUsd.toFixed(2)}`,
    ),
    ...sequels.flatMap((text) => (text ? [line("plain", text)] : [])),
    ...(pullRequestFailed
      ? [line("bad", "No pull request was opened. Once the cause is fixed, run the same command again.")]
      : []),
  ];
}

export async function batch(named: string[], flags: SolveFlags): Promise<number> {
  const jobs = jobCount(flags.jobs);
  const given = [...named, ...(flags.list === undefined ? [] : readList(flags.list))];
  const all = [
    ...new Set(await withPlansListed(given, (text) => new Terminal(flags.json).print(line("warning", text)))),
  ];
  const sources = flags.shard === undefined ? all : shardOf(all, flags.shard);
  return withSessionOptions(flags, async (options, terminal) => {
    let ended = 0;
    const notices = new Set<string>();
    const onEvent: SessionOptions["onEvent"] = (event, state) => {
      const { title } = state.start;
      const described = event.type === "started" ? line("plain", "started") : describeEvent(event, state);
      // Every session gives the same notice about confinement.
      const isRepeat = event.type === "notice" && notices.has(event.text);
      if (event.type === "notice") notices.add(event.text);
      if (described && described.tone !== "quiet" && !isRepeat)
        terminal.print(line(described.tone, `${title}: ${described.text.trim()}`));
      terminal.setStatus(line("quiet", `${ended}/${sources.length} · ${title} · ${statusLine(state)}`).text);
    };
    const summary = await solveMany(
      sources,
      { ...options, onEvent },
      {
        cwd: process.cwd(),
        jobs,
        isShard: flags.shard !== undefined,
        onWait: (seconds) => terminal.print(line("warning", `The model is rate-limited. Waiting ${seconds} s.`)),
        onOutcome(outcome) {
          const detail = `${outcome.title ?? outcome.source}: ${resultOf(outcome)}${outcome.reason ? `. ${gist(outcome.reason)}` : ""}`;
          terminal.print(
            line(outcome.status === "solved" ? "good" : "bad", `[${++ended}/${sources.length}] ${detail}`),
          );
        },
      },
    );
    terminal.setStatus("");
    terminal.print(...describeBatch(summary));
    if (flags.json) console.log(JSON.stringify(summary));
    return summary.status === "solved" && !summary.pullRequestFailed ? EXIT.ok : EXIT.notSolved;
  });
}
