// What a role has read in a turn, so that its next turn need not read it again.

import { contentText, type Message, type ToolCall } from "@earendil-works/pi-ai";
import type { RawReply } from "./replies/reply.ts";

type Lookups = NonNullable<RawReply["lookups"]>;

const READING_TOOLS = ["read", "ls", "bash"];
const MAX_CHARACTERS = 40_000;
const MAX_CALL_CHARACTERS = 200;
const SHORTENED = "\n[shortened]";

function describeCall({ name, arguments: { path, command, ...others } }: ToolCall): string {
  const options = Object.entries(others).map(([option, value]) => `${option}=${value}`);
  return [name, command ?? path ?? ".", ...options].join(" ").slice(0, MAX_CALL_CHARACTERS);
}

/** The reading calls with their results, in order. The latest are kept, and a repeated call once. */
export function lookupsIn(messages: Message[]): Lookups {
  const calls = new Map<string, ToolCall>();
  const all: Lookups = [];
  for (const message of messages) {
    if (message.role === "assistant") {
      for (const part of message.content) if (part.type === "toolCall") calls.set(part.id, part);
    } else if (message.role === "toolResult" && READING_TOOLS.includes(message.toolName)) {
      const call = calls.get(message.toolCallId);
      if (call) all.push({ call: describeCall(call), output: contentText(message.content) });
    }
  }

  const kept: Lookups = [];
  let room = MAX_CHARACTERS;
  for (const { call, output } of all.reverse()) {
    if (kept.some((later) => later.call === call && later.output === output)) continue;
    room -= call.length;
    if (output.length > room) {
      if (room > SHORTENED.length) kept.unshift({ call, output: output.slice(0, room - SHORTENED.length) + SHORTENED });
      break;
    }
    kept.unshift({ call, output });
    room -= output.length;
  }
  return kept;
}
