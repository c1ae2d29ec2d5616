import type { Message } from "../scripted-model.ts";
import { type Api, type ApiOptions, outputOf, type Schema, textOf, tokensIn, toolFault } from "./api.ts";

const MAX_BREAKPOINTS = 4;
/** How many blocks before a breakpoint the cache is searched. */
const LOOK_BACK = 20;

interface Block {
  type?: string;
  text?: string;
  id?: string;
  tool_use_id?: string;
  content?: Message["content"];
  thinking?: string;
  signature?: string;
  cache_control?: object;
}

interface Body {
  model: string;
  max_tokens: number;
  thinking?: { type: string; budget_tokens?: number };
  system?: string | Block[];
  tools?: (Block & { name: string; input_schema?: Schema })[];
  messages: { role: string; content: string | Block[] }[];
}

const blocksOf = (content: string | Block[] = []): Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

const allBlocks = ({ tools = [], system, messages }: Body): Block[] => [
  ...tools,
  ...blocksOf(system),
  ...messages.flatMap(({ content }) => blocksOf(content)),
];

const thinks = ({ thinking }: Body): boolean => thinking !== undefined && thinking.type !== "disabled";

function pairingFault({ messages }: Body): string | undefined {
  let open: (string | undefined)[] = [];
  for (const { content } of [...messages, { content: [] }]) {
    const blocks = blocksOf(content);
    const answered = blocks.slice(0, open.length).map((block) => block.tool_use_id);
    if (open.some((id) => !answered.includes(id))) return "tool_use ids were found without tool_result blocks after";
    if (blocks.slice(open.length).some(({ type }) => type === "tool_result")) return "unexpected tool_result block";
    open = blocks.flatMap(({ type, id }) => (type === "tool_use" ? [id] : []));
  }
  return undefined;
}

function thinkingFault(body: Body, signed: Map<string, string>): string | undefined {
  const budget = body.thinking?.budget_tokens;
  if (budget !== undefined && budget < 1024) return "thinking.budget_tokens must be at least 1024";
  if (budget !== undefined && body.max_tokens <= budget) return "max_tokens must be greater than the thinking budget";
  const isForged = ({ type, thinking, signature = "" }: Block) =>
    type === "thinking" && signed.get(signature) !== thinking;
  if (allBlocks(body).some(isForged)) return "Invalid signature in thinking block";
  const last = blocksOf(body.messages.findLast(({ role }) => role === "assistant")?.content);
  const isDropped = thinks(body) && last.some(({ type }) => type === "tool_use") && last[0]?.type !== "thinking";
  return isDropped ? "The last assistant message must start with its thinking block" : undefined;
}

/** Anthropic's Messages API. Its cache holds the prefixes that ended at a breakpoint: tools, system, then messages. */
export function anthropicMessages({ minCacheTokens = 1024, callsFirst }: ApiOptions): Api<Body> {
  const cached = new Set<string>();
  const signed = new Map<string, string>();
  return {
    read: ({ system, messages, tools = [] }) => ({
      tools: tools.map(({ name }) => name),
      messages: [
        { role: "system", content: textOf(system) },
        ...messages.flatMap(({ role, content }) => {
          const results = blocksOf(content).filter(({ type }) => type === "tool_result");
          const others = blocksOf(content).filter(({ type }) => type !== "tool_result");
          return [
            ...results.map((result) => ({ role: "tool", content: result.content })),
            ...(others.length > 0 ? [{ role, content: others }] : []),
          ];
        }),
      ],
    }),

    fault(body) {
      const blocks = allBlocks(body);
      if (!(body.max_tokens >= 1)) return "max_tokens is required";
      if (body.messages.at(-1)?.role !== "user") return "The conversation must end with a user message";
      if (body.messages.some(({ content }) => content.length === 0)) return "messages must have non-empty content";
      if (blocks.some(({ type, text }) => type === "text" && !text?.trim())) return "text blocks must be non-empty";
      const breakpoints = blocks.filter((block) => block.cache_control).length;
      if (breakpoints > MAX_BREAKPOINTS) return `At most 4 blocks may have cache_control. Found ${breakpoints}`;
      const tools = (body.tools ?? []).map(({ name, input_schema }) => ({ name, schema: input_schema }));
      return toolFault(tools) ?? pairingFault(body) ?? thinkingFault(body, signed);
    },

    count(body, reply) {
      const beforeMessages = (body.tools?.length ?? 0) + blocksOf(body.system).length;
      let key = body.model;
      let text = "";
      const prefixes = allBlocks(body).map(({ cache_control, ...block }, index) => {
        // Other thinking settings keep the tools and the system prompt cached, and not the messages.
        if (index === beforeMessages) key += JSON.stringify(body.thinking);
        key += JSON.stringify(block);
        text += block.text ?? JSON.stringify(block);
        return { key, tokens: tokensIn(text), isBreakpoint: cache_control !== undefined };
      });
      const reachable = prefixes.filter((_, at) => prefixes.slice(at, at + LOOK_BACK).some((one) => one.isBreakpoint));
      const cacheRead = reachable.findLast((prefix) => cached.has(prefix.key))?.tokens ?? 0;
      const stored = prefixes.filter(({ isBreakpoint, tokens }) => isBreakpoint && tokens >= minCacheTokens);
      for (const prefix of stored) cached.add(prefix.key);
      const cacheWrite = Math.max(0, (stored.at(-1)?.tokens ?? 0) - cacheRead);
      return { input: tokensIn(text) - cacheRead - cacheWrite, cacheRead, cacheWrite, output: outputOf(reply) };
    },

    events(body, { text, calls = [], finish }, usage, id) {
      const blocks: [start: object, ...deltas: object[]][] = [];
      if (thinks(body)) {
        const [thinking, signature] = [`Thought ${id}.`, `signature-${id}`];
        signed.set(signature, thinking);
        blocks.push([
          { type: "thinking", thinking: "" },
          { type: "thinking_delta", thinking },
          { type: "signature_delta", signature },
        ]);
      }
      if (text && !(callsFirst && calls.length > 0)) {
        blocks.push([
          { type: "text", text: "" },
          { type: "text_delta", text },
        ]);
      }
      for (const [index, [name, args]] of calls.entries()) {
        blocks.push([
          { type: "tool_use", id: `toolu_${id}_${index}`, name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(args) },
        ]);
      }
      const counts = {
        input_tokens: usage.input,
        cache_read_input_tokens: usage.cacheRead,
        cache_creation_input_tokens: usage.cacheWrite,
        output_tokens: usage.output,
      };
      const stop = finish ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
      return [
        { type: "message_start", message: { id: `msg_${id}`, model: body.model, role: "assistant", usage: counts } },
        ...blocks.flatMap(([start, ...deltas], index) => [
          { type: "content_block_start", index, content_block: start },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        ]),
        { type: "message_delta", delta: { stop_reason: stop }, usage: counts },
        { type: "message_stop" },
      ];
    },
  };
}
