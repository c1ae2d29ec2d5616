import { once } from "node:events";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { matchesKey } from "@earendil-works/pi-tui";
import { messageOf, UserError } from "../../../api/basics.ts";
import { EXIT } from "../../cli/flags.ts";
import { line } from "../../view/line.ts";
import { LineQueue } from "../../view/line-queue.ts";
import { displayFor, registerDisplay } from "./display.ts";
import type { Connection } from "./run.ts";

/** Runs a session to its end, and says whether it was solved. */
export type PairWork = (connection: Connection) => Promise<boolean>;
export type StartPair = (ctx: ExtensionContext, work: PairWork) => Promise<void>;

async function runUntilStopped(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  work: (inDialog: Connection["inDialog"]) => Promise<boolean>,
  stop: AbortController,
): Promise<void> {
  const display = displayFor(pi, ctx);
  let isInDialog = false;
  function inDialog<Answer>(open: () => Promise<Answer>): Promise<Answer | undefined> {
    isInDialog = true;
    // pi's editor dialog takes no signal, and must not hold up a shutdown.
    const stopped = once(stop.signal, "abort").then(() => undefined);
    return Promise.race([open(), stopped]).finally(() => {
      isInDialog = false;
    });
  }
  // pi gives a command no signal of its own, so the keys are watched here. While there is text, they are the editor's.
  const unwatch = ctx.ui.onTerminalInput((keys) => {
    const stops = matchesKey(keys, "escape") || matchesKey(keys, "ctrl+c");
    if (!stops || isInDialog || stop.signal.aborted || ctx.ui.getEditorText() !== "") return undefined;
    stop.abort();
    return { consume: true };
  });
  let exitCode: number;
  try {
    exitCode = (await work(inDialog)) ? EXIT.ok : EXIT.notSolved;
  } catch (error) {
    display.print(line("bad", messageOf(error)));
    exitCode = error instanceof UserError ? EXIT.usage : EXIT.notSolved;
  }
  unwatch();
  display.setPanel(undefined);
  if (!ctx.hasUI) process.exitCode = exitCode;
}

/** Registers `/tdd-pair`, and returns the way to start a session under its keys and commands. */
export function registerPairCommand(pi: ExtensionAPI): StartPair {
  let running: { stop: AbortController; ended: Promise<void> } | undefined;
  let typed: LineQueue | undefined;

  async function stopRunning(): Promise<void> {
    running?.stop.abort();
    await running?.ended;
  }

  const start: StartPair = async (ctx, work) => {
    if (running) return ctx.ui.notify("A tdd-pair session is running. Esc or /tdd-pair stop ends it.", "warning");
    const stop = new AbortController();
    const listening = Promise.withResolvers<void>();
    function takeInput(): LineQueue {
      typed = new LineQueue();
      if (ctx.hasUI) listening.resolve();
      else typed.end();
      return typed;
    }
    const ended = runUntilStopped(
      pi,
      ctx,
      (inDialog) => work({ pi, ctx, signal: stop.signal, takeInput, inDialog }),
      stop,
    ).finally(() => {
      running = undefined;
      typed = undefined;
    });
    running = { stop, ended };
    // The terminal interface holds back all typing while a handler is awaited. The other modes need the wait.
    if (ctx.mode !== "tui") await Promise.race([ended, listening.promise]);
  };

  registerDisplay(pi);
  pi.on("session_shutdown", stopRunning);
  pi.on("input", ({ text, source }) => {
    if (!typed || source === "extension") return { action: "continue" };
    typed.push(text);
    return { action: "handled" };
  });
  pi.registerCommand("tdd-pair", {
    description:
      "Solve a problem test-first, or be coached through it: [problem] [--mode=coach], resume [--say text], abandon, status or stop",
    async handler(args, ctx) {
      const request = args.trim();
      // The engine is loaded on first use, to keep pi's start quick.
      if (request === "status") return (await import("./run.ts")).showStatus(pi, ctx);
      if (request === "stop") return running ? stopRunning() : ctx.ui.notify("No tdd-pair session is running.");
      return start(ctx, async (connection) => (await import("./run.ts")).runPair(connection, request));
    },
  });
  return start;
}
