import { once } from "node:events";
import type { SessionSummary } from "../../api/reports.ts";
import type { SessionOptions } from "../../api/sessions.ts";
import { line } from "../view/line.ts";
import type { SessionFlags } from "./flags.ts";
import { interruptible } from "./interrupt.ts";
import { TerminalLearner } from "./learner.ts";
import { reviewOn } from "./review-plan.ts";
import { liveStatusOn, showEvents, showSummary } from "./show-session.ts";
import { learnerTerminal, Terminal } from "./terminal.ts";

/** Outside a learner's session the terminal is raw, so one key answers. */
async function confirmOn(terminal: Terminal, question: string, learner: TerminalLearner | undefined): Promise<boolean> {
  const prompt = `${question} [y/N]`;
  if (!learner) terminal.print(line("prompt", prompt));
  const answer = learner ? await learner.ask(prompt, new AbortController().signal) : await once(process.stdin, "data");
  return /^y/i.test(String(answer));
}

/** Gives `work` the options that the flags describe, with the terminal as its display and its keys as a way to stop. */
export async function withSessionOptions(
  flags: SessionFlags,
  work: (options: SessionOptions, terminal: Terminal) => Promise<number>,
  hasLearner = false,
): Promise<number> {
  const { dir, model, local, localModel, localFallback, settings, language, pr: pullRequest, interview } = flags;
  const terminal = hasLearner ? await learnerTerminal(flags.json) : new Terminal(flags.json);
  const status = liveStatusOn(terminal, hasLearner ? "Ctrl-C pauses" : "Esc stops");
  const learner = hasLearner ? new TerminalLearner(terminal) : undefined;
  const canAsk = process.stdin.isTTY && terminal.stream.isTTY;
  const options: SessionOptions = {
    ...{ dir, model, local: localModel ?? local, localFallback, settings, language, pullRequest, interview },
    learner: learner && status.following(learner),
    onEvent: showEvents(terminal, status),
    confirm: canAsk ? (question) => confirmOn(terminal, question, learner) : undefined,
    reviewPlan: canAsk && !flags.json && !flags.yes ? reviewOn(terminal) : undefined,
    onProgress: (text) => terminal.progress(text),
  };
  try {
    return await interruptible((signal) => work({ ...options, signal }, terminal), !hasLearner);
  } finally {
    status.stop();
    learner?.close();
    terminal.setStatus("");
  }
}

/** Runs one session, prints its outcome, and returns the exit code. */
export function runAndShow(
  flags: SessionFlags,
  run: (options: SessionOptions) => Promise<SessionSummary>,
  hasLearner = false,
): Promise<number> {
  return withSessionOptions(
    flags,
    async (options, terminal) => showSummary(terminal, await run(options), flags, hasLearner),
    hasLearner,
  );
}
