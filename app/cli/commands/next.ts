// `review` and `next`, which choose the problem for a learner.
import { createInterface } from "node:readline/promises";
import {
  type Assignment,
  findNext,
  findReview,
  type LearnerMode,
  languageNamed,
  type Next,
  wishedMode,
} from "../../../api/reports.ts";
import { line } from "../../view/line.ts";
import {
  describeCommands,
  describeNoReview,
  describeOffer,
  describeSkipped,
  describeWorkspace,
  MODE_CHOICES,
} from "../../view/progress.ts";
import { EXIT, type SolveFlags } from "../flags.ts";
import { learnerTerminal, Terminal } from "../terminal.ts";

async function start({ problem, dir, mode, language }: Assignment, flags: SolveFlags): Promise<number> {
  const sessions = await import("../../../api/sessions.ts");
  const { runAndShow } = await import("../session-options.ts");
  const isHere = dir === process.cwd();
  if (!isHere) new Terminal(flags.json).print(describeWorkspace(dir));
  return runAndShow(
    { ...flags, language, dir: isHere ? undefined : dir },
    (options) => sessions[mode](problem, options),
    true,
  );
}

export async function review(named: string | undefined, flags: SolveFlags): Promise<number> {
  const { progress, assignment } = await findReview(named, {
    dir: flags.dir,
    mode: wishedMode(flags),
    language: languageNamed(flags.language),
  });
  const terminal = await learnerTerminal(flags.json);
  terminal.print(...describeSkipped(progress));
  if (assignment) return start(assignment, flags);
  terminal.print(describeNoReview(progress, ""));
  if (flags.json) console.log(JSON.stringify({ status: "none" }));
  return EXIT.ok;
}

/** Undefined for "not now", which Ctrl-C and Ctrl-D also mean. */
async function askToStart(terminal: Terminal, { offer, choices }: Next): Promise<LearnerMode | undefined> {
  const modes = choices.map(({ mode }) => mode);
  const labels = modes.map((mode) => `  [${mode[0]}] ${offer.status === "paused" ? "Go on" : MODE_CHOICES[mode]}`);
  terminal.print(line("plain", ["", ...labels, "  [n] Not now"].join("\n")));
  const prompt = createInterface({ input: process.stdin, output: terminal.stream });
  prompt.setPrompt(`Your choice, or Enter for ${modes[0]?.[0]}: `);
  prompt.prompt();
  try {
    for await (const typed of prompt) {
      const answer = typed.trim().toLowerCase();
      if (/^(n|no|q|quit)$/.test(answer)) return undefined;
      const chosen = /^y(es)?$/.test(answer) ? modes[0] : modes.find((mode) => mode.startsWith(answer));
      if (chosen) return chosen;
      prompt.prompt();
    }
    terminal.print(line("plain", ""));
    return undefined;
  } finally {
    prompt.close();
  }
}

export async function next(flags: SolveFlags): Promise<number> {
  const { dir, interview, json, settings } = flags;
  const { progress, next } = await findNext({
    dir,
    mode: wishedMode(flags),
    interview,
    settings,
    language: languageNamed(flags.language),
  });
  const terminal = await learnerTerminal(json);
  terminal.print(...describeSkipped(progress), ...describeOffer(next, progress, ""));
  if (next.assignment && !json && process.stdin.isTTY && terminal.stream.isTTY) {
    const mode = await askToStart(terminal, next);
    if (mode) return start({ ...next.assignment, mode }, flags);
  }
  terminal.print(...describeCommands(next, ""));
  if (json) console.log(JSON.stringify(next.offer));
  return EXIT.ok;
}
