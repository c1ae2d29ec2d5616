import { writeFileSync } from "node:fs";
import type { AgentToolResult, ExtensionContext } from "@earendil-works/pi-coding-agent";

const STANDARD_OUTPUT = 1;

export function tell(ctx: ExtensionContext, text: string, level: "info" | "warning" | "error" = "info"): void {
  if (ctx.hasUI) ctx.ui.notify(text, level);
  else console.error(text);
}

/** Print mode shows only a last reply, and sends an extension's `process.stdout` to standard error. */
export function printIfUnseen(ctx: ExtensionContext, text: string): void {
  if (ctx.mode === "print") writeFileSync(STANDARD_OUTPUT, `${text}\n`);
}

export function toolResult(text: string, details: unknown): AgentToolResult<unknown> {
  return { content: [{ type: "text", text }], details };
}
