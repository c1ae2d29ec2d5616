import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { matchesKey } from "@earendil-works/pi-tui";
import { messageOf, UserError } from "../../../api/basics.ts";
import { EXIT } from "../../cli/flags.ts";
import { line } from "../../view/line.ts";
import { LineQueue } from "../../view/line-queue.ts";
import { displayFor, registerDisplay } from "./display.ts";
import { COMMANDS, type Request, readRequest } from "./request.ts";
import type { Connection } from "./run.ts";

/** Runs a session to its end, and says whether it was solved. */
export type PairWork = (connection: Connection) => Promise<boolean>;
export type StartPair = (ctx: ExtensionContext, work: PairWork) => Promise<void>;

/** Shows what goes wrong in `work`. Where no person watches, that or its saying whether it solved sets the exit code. */
async function reporting(pi: ExtensionAPI, ctx: ExtensionContext, work: () => Promise<unknown>): Promise<void> {
  let exitCode: number | undefined;
  try {
    const isSolved = await work();
    if (typeof isSolved === "boolean") exitCode = isSolved ? EXIT.ok : EXIT.notSolved;
  } catch (error) {
    displayFor(pi, ctx).print(line("bad", messageOf(error)));
    exitCode = error instanceof UserError ? EXIT.usage : EXIT.notSolved;
  }
  if (!ctx.hasUI && exitCode !== undefined) process.exitCode = exitCode;
}

async function runUntilStopped(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  work: (parts: Pick<Connection, "inDialog" | "whenEnded">) => Promise<boolean>,
  stop: AbortController,
): Promise<void> {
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
  const cleanUps: (() => void)[] = [];
  await reporting(pi, ctx, () => work({ inDialog, whenEnded: (cleanUp) => cleanUps.push(cleanUp) }));
  for (const cleanUp of cleanUps) cleanUp();
  unwatch();
  displayFor(pi, ctx).setPanel(undefined);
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
      (parts) => work({ pi, ctx, signal: stop.signal, takeInput, ...parts }),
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
  async function answer(ctx: ExtensionContext, request: Request, text: string): Promise<void> {
    const { command } = request;
    if (command === "stop") return running ? stopRunning() : ctx.ui.notify("No tdd-pair session is running.");
    // The rest is loaded on first use, to keep pi's start quick.
    if (command === "status" || command === "progress" || command === "report" || command === "help")
      return displayFor(pi, ctx).print(...(await (await import("./queries.ts"))[command](ctx.cwd, request)));
    return start(ctx, async (connection) => (await import("./run.ts")).runPair(connection, request, text));
  }

  pi.registerCommand("tdd-pair", {
    description: "Solve a problem test-first, or learn to: [problem], coach, practice, next, progress, resume or help",
    getArgumentCompletions(prefix) {
      const items = Object.entries(COMMANDS)
        .filter(([name]) => name.startsWith(prefix))
        .map(([name, [, description]]) => ({ value: name, label: name, description }));
      // With a list open, Enter would pick from it and not send the command.
      return items.length > 0 && prefix !== "" && !Object.hasOwn(COMMANDS, prefix) ? items : null;
    },
    handler(args, ctx) {
      const text = args.trim();
      const isFile = (name: string): boolean =>
        existsSync(resolve(ctx.cwd, name)) && statSync(resolve(ctx.cwd, name)).isFile();
      return reporting(pi, ctx, () => answer(ctx, readRequest(text, isFile), text));
    },
  });
  return start;
}
