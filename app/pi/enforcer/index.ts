import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { findRoots } from "../../../api/basics.ts";
import type { EnforcerSession } from "./session.ts";

const COMMANDS = {
  on: "Turn the TDD enforcer on, in the phase where it was",
  off: "Turn the TDD enforcer off",
  status: "Show the TDD phase, locks and test commands",
  reset: "Turn the TDD enforcer off and forget its phases; files stay",
  red: "Turn the TDD enforcer on in RED, with no gate",
  green: "Turn the TDD enforcer on in GREEN, with no gate",
  refactor: "Turn the TDD enforcer on in REFACTOR, with no gate",
  init: "Propose .pi/tdd/rules.json from the project's test runner",
  recover: "List what the TDD enforcer undid, and bring it back: [id]",
};
const TOOLS = {
  next_tdd_phase:
    "Run the project's tests and move to the next TDD phase. RED needs a new failing test, GREEN needs those tests to pass, and REFACTOR needs all tests passing. The user is asked about tests that were deleted or skipped. Only for use while the TDD enforcer is on.",
  previous_tdd_phase:
    "Go back to the previous TDD phase, when its work was wrong. WARNING: this discards every file change that you made in the current phase. The previous phase's work stays.",
  tdd_status: "Show whether the TDD enforcer is on, the phase, the locked paths and the test commands.",
};
const REFACTOR = {
  type: "boolean",
  description: "In RED, with passing tests: go straight to REFACTOR, to restructure or remove code with no new test.",
};
/** Tools that write no project file. Some wait for the user, whose edits meanwhile must not count as theirs. */
const UNWATCHED = new Set([
  ...["read", "grep", "find", "ls", "questionnaire", "propose_completed_plan", "plan_todo"],
  ...Object.keys(TOOLS),
]);

export type CommandName = keyof typeof COMMANDS;
export type EnforcerTool = keyof typeof TOOLS;

export function registerEnforcer(pi: ExtensionAPI): void {
  let loaded: Promise<EnforcerSession> | undefined;

  // The engine is loaded only where there are rules, to keep pi's start quick.
  function load(): Promise<EnforcerSession> {
    loaded ??= import("./session.ts").then(({ EnforcerSession }) => new EnforcerSession());
    return loaded;
  }

  async function loadIfUsed(cwd: string): Promise<EnforcerSession | undefined> {
    return loaded ?? (findRoots(cwd).length > 0 ? load() : undefined);
  }

  for (const name of Object.keys(COMMANDS) as CommandName[]) {
    pi.registerCommand(`tdd:${name}`, {
      description: COMMANDS[name],
      handler: async (args, ctx) => (await load()).runCommand(name, args.trim(), ctx),
    });
  }
  for (const name of Object.keys(TOOLS) as EnforcerTool[]) {
    pi.registerTool({
      name,
      label: name,
      description: TOOLS[name],
      parameters: { type: "object", properties: name === "next_tdd_phase" ? { refactor: REFACTOR } : {} },
      // The phase must not change while another call runs, whether a sibling or a script that makes this call.
      ...(name !== "tdd_status" && { executionMode: "sequential", exposure: "model-only" }),
      execute: async (_id, args: { refactor?: boolean }, signal, _onUpdate, ctx) =>
        (await load()).runTool(name, args, signal, ctx),
    });
  }

  pi.on("session_start", async (_event, ctx) => (await loadIfUsed(ctx.cwd))?.showPhase(ctx));
  pi.on("before_agent_start", async (_event, ctx) => (await loadIfUsed(ctx.cwd))?.briefAgent(ctx));
  pi.on("session_compact", async () => (await loaded)?.forgetBriefing());
  pi.on("tool_call", async (event, ctx) =>
    UNWATCHED.has(event.toolName) ? undefined : (await loadIfUsed(ctx.cwd))?.beforeCall(event, ctx),
  );
  pi.on("tool_result", async (event, ctx) => (await loaded)?.afterCall(event, ctx));
  // A call that another extension blocks, or that is aborted before it starts, has no tool_result.
  pi.on("tool_execution_end", async (event) => (await loaded)?.forgetCall(event.toolCallId));
  pi.on("session_shutdown", async () => (await loaded)?.close());
}
