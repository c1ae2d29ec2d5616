import { plural, UserError } from "../../../api/basics.ts";
import { type CategoryProgress, type LearnerProgress, learnerProgress, type Review } from "../../../api/reports.ts";
import { coach } from "../../../api/sessions.ts";
import { type Line, line } from "../../view/line.ts";
import { EXIT, type SessionFlags, type WorkspaceFlags } from "../flags.ts";
import { runAndShow } from "../session-options.ts";
import { Terminal } from "../terminal.ts";

const SHOWN_SCORES = 10;
const SHOWN_UPCOMING = 3;
const TREND_TONES = { up: "good", down: "warning", steady: "plain" } as const;
const FIRST_STEP = "Start with: tdd-pair coach <problem>";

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

function describeResults({ sessions, categories, weakPatterns, due, upcoming }: LearnerProgress): Line[] {
  if (sessions === 0) return [line("plain", `No coach session has reached its debrief yet. ${FIRST_STEP}`)];
  return [
    line("plain", `${plural(sessions, "coach session")} with a debrief`),
    ...section("Scores out of 5: recent mean, trend, and each session from the oldest", categories.map(categoryLine)),
    ...section(
      "Weak patterns",
      weakPatterns.map(({ pattern, problems, reasons }) =>
        line("plain", `  ${pattern} (${problems.join(", ")})\n    ${reasons.join("; ")}`),
      ),
    ),
    ...section(
      "Reviews due",
      due.map((review) => line("plain", `  ${describeDate(review)}\n    ${review.command}`)),
    ),
    ...upcoming.slice(0, SHOWN_UPCOMING).map((review) => line("quiet", `  Later: ${describeDate(review)}`)),
  ];
}

function describeSkipped(skipped: string[]): Line[] {
  return skipped.map((fault) => line("warning", `Skipped: ${fault}`));
}

export async function progress(flags: WorkspaceFlags): Promise<number> {
  const { progress: found } = await learnerProgress();
  const paused = found.paused.map(({ title, command }) => line("plain", `  ${title}\n    ${command}`));
  if (flags.json) console.log(JSON.stringify(found));
  else
    new Terminal().print(
      ...describeSkipped(found.skipped),
      ...describeResults(found),
      ...(paused.length > 0 ? section("Paused", paused) : []),
    );
  return EXIT.ok;
}

/** The problem comes from the journal, so its file or its page may be long gone. */
export async function review(named: string | undefined, flags: SessionFlags): Promise<number> {
  const {
    progress: { due, upcoming, skipped },
    problems,
  } = await learnerProgress();
  const terminal = new Terminal(flags.json);
  terminal.print(...describeSkipped(skipped));
  const slug = named?.trim().toLowerCase() ?? due[0]?.slug;
  if (slug === undefined) {
    const [next] = upcoming;
    const advice = next ? `The next is ${describeDate(next)}. To do it now: ${next.command}` : FIRST_STEP;
    terminal.print(line("plain", `No review is due. ${advice}`));
    if (flags.json) console.log(JSON.stringify({ status: "none" }));
    return EXIT.ok;
  }
  const sitting = problems.get(slug);
  if (!sitting) {
    const slugs = [...problems.keys()];
    const advice = slugs.length > 0 ? `Name one of: ${slugs.join(", ")}` : FIRST_STEP;
    throw new UserError(`You have had no coach session on "${named}".`, advice);
  }
  const dir = flags.dir ?? sitting.workspace;
  if (dir === undefined) {
    const cause = `The workspace of "${sitting.problem.title}" is no longer at ${sitting.root ?? "a known place"}.`;
    throw new UserError(cause, "Name one with --dir.");
  }
  terminal.print(line("plain", `Workspace: ${dir}`));
  return runAndShow({ ...flags, dir }, (options) => coach(sitting.problem, options), true);
}
