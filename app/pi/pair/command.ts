import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { matchesKey } from "@earendil-works/pi-tui";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { EXIT } from "../../cli/flags.ts";
import { line } from "../../view/lines.ts";
import { displayFor, registerDisplay } from "./display.ts";

async function runUntilStopped(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  request: string,
  stop: AbortController,
): Promise<void> {
  const display = displayFor(pi, ctx);
  // pi gives a command no signal of its own, so the keys are watched here.
  const unwatch = ctx.ui.onTerminalInput((keys) => {
    if (stop.signal.aborted || !(matchesKey(keys, "escape") || matchesKey(keys, "ctrl+c"))) return undefined;
    stop.abort();
    return { consume: true };
  });
  let exitCode: number;
  try {
    // The engine is loaded on first use, to keep pi's start quick.
    const { runPair } = await import("./run.ts");
    exitCode = (await runPair(pi, ctx, request, stop.signal)) ? EXIT.ok : EXIT.notSolved;
  } catch (error) {
    display.print(line("bad", messageOf(error)));
    exitCode = error instanceof UserError ? EXIT.usage : EXIT.notSolved;
  }
  unwatch();
  display.setPanel(undefined);
  if (!ctx.hasUI) process.exitCode = exitCode;
}

export function registerPairCommand(pi: ExtensionAPI): void {
  let running: { stop: AbortController; ended: Promise<void> } | undefined;

  async function stopRunning(): Promise<void> {
    running?.stop.abort();
    await running?.ended;
  }

  registerDisplay(pi);
  pi.on("session_shutdown", stopRunning);
  pi.registerCommand("tdd-pair", {
    description: "Solve a problem test-first with a Driver and a Navigator: <problem.md>, resume, status or stop",
    async handler(args, ctx) {
      const request = args.trim();
      if (request === "status") return (await import("./run.ts")).showStatus(pi, ctx);
      if (request === "stop") return running ? stopRunning() : ctx.ui.notify("No tdd-pair session is running.");
      if (running) return ctx.ui.notify("A tdd-pair session is running. Esc or /tdd-pair stop ends it.", "warning");
      const stop = new AbortController();
      const ended = runUntilStopped(pi, ctx, request, stop).finally(() => {
        running = undefined;
      });
      running = { stop, ended };
      // The terminal interface holds back all typing while a handler is awaited. The other modes need the wait.
      if (ctx.mode !== "tui") await ended;
    },
  });
}
