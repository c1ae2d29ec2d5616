import type { Message } from "../scripted-model.ts";
import type { Api } from "./api.ts";

interface Body {
  messages: Message[];
  tools?: { function: { name: string } }[];
}

/** A lenient chat-completions server with no cache, whose every request costs the same. */
export function openaiCompletions(): Api<Body> {
  return {
    read: ({ messages, tools = [] }) => ({ messages, tools: tools.map((tool) => tool.function.name) }),
    fault: () => undefined,
    count: () => ({ input: 100, cacheRead: 0, cacheWrite: 0, output: 10 }),
    events(_body, { text, calls, finish }, usage, id) {
      const toolCalls = calls?.map(([name, args], index) => ({
        index,
        id: `call-${id}-${index}`,
        type: "function",
        function: { name, arguments: JSON.stringify(args) },
      }));
      return [
        { choices: [{ index: 0, delta: { role: "assistant", content: text, tool_calls: toolCalls } }] },
        { choices: [{ index: 0, delta: {}, finish_reason: finish ?? (toolCalls ? "tool_calls" : "stop") }] },
        { choices: [], usage: { prompt_tokens: usage.input, completion_tokens: usage.output } },
      ];
    },
  };
}
