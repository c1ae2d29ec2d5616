import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { PREPARE_TOOLS, type PrepareTool, STATE_ENTRY } from "../../../api/basics.ts";
import type { StartPair } from "../pair/command.ts";
import type { PrepareSession } from "./session.ts";

const COMMANDS = {
  prepare: "Turn read-only planning on or off: [task], or approve",
  todos: "Show the progress of the approved plan",
  recap: "Write a recap of this conversation for a newcomer: [focus]",
};

export type PrepareCommand = keyof typeof COMMANDS;

export function registerPrepare(pi: ExtensionAPI, startPair: StartPair): void {
  let loaded: Promise<PrepareSession> | undefined;

  // The mode is loaded only by a session that uses it, to keep pi's start quick.
  function load(): Promise<PrepareSession> {
    loaded ??= import("./session.ts").then(({ PrepareSession }) => new PrepareSession(pi, startPair));
    return loaded;
  }

  async function restore(ctx: ExtensionContext): Promise<void> {
    const entries = ctx.sessionManager.getEntries();
    if (entries.some((entry) => entry.type === "custom" && entry.customType === STATE_ENTRY)) {
      (await load()).mode.restore(ctx);
    }
  }

  pi.registerFlag("prepare", { type: "boolean", description: "Start in read-only planning; a task may follow" });
  pi.registerShortcut("ctrl+alt+p", {
    description: "Turn prepare mode on or off",
    handler: async (ctx) => (await load()).runCommand("prepare", "", ctx),
  });
  for (const name of Object.keys(COMMANDS) as PrepareCommand[]) {
    pi.registerCommand(name, {
      description: COMMANDS[name],
      handler: async (args, ctx) => (await load()).runCommand(name, args.trim(), ctx),
    });
  }
  for (const name of Object.keys(PREPARE_TOOLS) as PrepareTool[]) {
    pi.registerTool({
      name,
      label: name,
      ...PREPARE_TOOLS[name],
      defaultActive: false,
      // No command may run beside a question: its snapshot would undo what the user edits while thinking.
      executionMode: "sequential",
      execute: async (_id, args, signal, _onUpdate, ctx) => (await load()).runTool(name, args, signal, ctx),
    });
  }

  pi.on("session_start", async ({ reason }, ctx) => {
    await restore(ctx);
    if (reason === "startup" && pi.getFlag("prepare")) await (await load()).startFromFlag(ctx);
  });
  pi.on("session_tree", (_event, ctx) => restore(ctx));
  pi.on("input", async ({ text }) => (await loaded)?.withFlagTask(text));
  pi.on("before_agent_start", async () => (await loaded)?.brief());
  pi.on("context", async ({ messages }) => (await loaded)?.fitContext(messages));
  pi.on("tool_call", async (event, ctx) => (await loaded)?.beforeCall(event, ctx));
  pi.on("tool_result", async (event, ctx) => (await loaded)?.afterCall(event, ctx));
  pi.on("tool_execution_end", async ({ toolCallId }) => (await loaded)?.guard.forget(toolCallId));
  // This comes after retries and compaction, and is the last moment at which the context can be replaced.
  pi.on("agent_before_settle", async (event, ctx) => (await loaded)?.beforeSettle(event, ctx));
  pi.on("agent_settled", async (_event, ctx) => (await loaded)?.afterSettle(ctx));
}
