import type { Message } from "../scripted-model.ts";
import { type Api, type ApiOptions, outputOf, type Schema, textOf, tokensIn, toolFault } from "./api.ts";

/** Past its minimum, a cached prefix grows in steps of this many tokens. */
const CACHE_STEP = 128;

interface Item {
  type?: string;
  id?: string;
  role?: string;
  content?: Message["content"];
  call_id?: string;
  output?: Message["content"];
  encrypted_content?: string;
}

interface Body {
  model: string;
  input: Item[];
  tools?: { name: string; strict?: boolean; parameters?: Schema & { additionalProperties?: boolean } }[];
  reasoning?: { effort?: string };
  max_output_tokens?: number;
  prompt_cache_key?: string;
  store?: boolean;
}

function itemFault({ input, store }: Body, reasoningBefore: Map<string, string>): string | undefined {
  const has = (type: string, id?: string) => input.some((item) => item.type === type && item.call_id === id);
  for (const [index, { type, id = "", call_id, encrypted_content }] of input.entries()) {
    if (type === "function_call" && !has("function_call_output", call_id)) return `No output for call ${call_id}`;
    if (type === "function_call_output" && !has("function_call", call_id)) return `No call for output ${call_id}`;
    const reasoning = reasoningBefore.get(id);
    if (reasoning && input[index - 1]?.id !== reasoning) return `Item ${id} was provided without its reasoning item`;
    if (type !== "reasoning") continue;
    if (store === false && !encrypted_content) return `Item ${id} is not stored, and has no encrypted_content`;
    if (reasoningBefore.get(input[index + 1]?.id ?? "") !== id) return `Item ${id} lacks its following item`;
  }
  return undefined;
}

function strictFault({ tools = [] }: Body): string | undefined {
  const loose = tools.find(
    ({ strict, parameters: { additionalProperties, properties = {}, required = [] } = {} }) =>
      strict && (additionalProperties !== false || Object.keys(properties).some((key) => !required.includes(key))),
  );
  return loose && `The strict schema of ${loose.name} must require every property, and allow no others`;
}

function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** OpenAI's Responses API. Its cache holds any prefix, and serves only requests with the same `prompt_cache_key`. */
export function openaiResponses({ minCacheTokens = 1024 }: ApiOptions): Api<Body> {
  const seen: { key: string; text: string }[] = [];
  const reasoningBefore = new Map<string, string>();
  return {
    read: ({ input, tools = [] }) => ({
      tools: tools.map(({ name }) => name),
      messages: input.map(({ type, role = "assistant", content, output }) =>
        type === "function_call_output" ? { role: "tool", content: output } : { role, content },
      ),
    }),

    fault(body) {
      if ((body.max_output_tokens ?? 16) < 16) return "max_output_tokens must be at least 16";
      if ((body.prompt_cache_key?.length ?? 0) > 64) return "prompt_cache_key may have at most 64 characters";
      if (JSON.stringify(body).includes('"cache_control":')) return "Unknown parameter: cache_control";
      const tools = (body.tools ?? []).map(({ name, parameters }) => ({ name, schema: parameters }));
      return toolFault(tools) ?? strictFault(body) ?? itemFault(body, reasoningBefore);
    },

    count({ model, prompt_cache_key, tools = [], input }, reply) {
      const items = input.map((item) => (item.role ? textOf(item.content) : JSON.stringify(item)));
      const text = [...tools.map((tool) => JSON.stringify(tool)), ...items].join("");
      const key = `${model} ${prompt_cache_key}`;
      const shared = Math.max(0, ...seen.map((old) => (old.key === key ? sharedLength(text, old.text) : 0)));
      seen.push({ key, text });
      const steps = Math.floor((shared / 4 - minCacheTokens) / CACHE_STEP);
      const cacheRead = steps < 0 ? 0 : minCacheTokens + steps * CACHE_STEP;
      return { input: tokensIn(text) - cacheRead, cacheRead, cacheWrite: 0, output: outputOf(reply) };
    },

    events({ reasoning }, { text, calls = [], finish }, { input, cacheRead, output }, id) {
      const said = { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] };
      const items: { id: string; [field: string]: unknown }[] = [
        ...(text ? [said] : []),
        ...calls.map(([name, args], index) => ({
          type: "function_call",
          id: `fc_${id}_${index}`,
          call_id: `call_${id}_${index}`,
          name,
          arguments: JSON.stringify(args),
        })),
      ];
      if (reasoning && reasoning.effort !== "none") {
        if (items[0]) reasoningBefore.set(items[0].id, `rs_${id}`);
        items.unshift({ type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: `secret-${id}` });
      }
      const usage = {
        input_tokens: input + cacheRead,
        input_tokens_details: { cached_tokens: cacheRead },
        output_tokens: output,
        total_tokens: input + cacheRead + output,
      };
      const status = finish ? "incomplete" : "completed";
      const details = finish && { reason: "max_output_tokens" };
      return [
        { type: "response.created", response: { id: `resp_${id}` } },
        { type: "response.in_progress", response: { id: `resp_${id}` } },
        ...items.flatMap((item, index) => [
          { type: "response.output_item.added", output_index: index, item },
          { type: "response.output_item.done", output_index: index, item },
        ]),
        { type: `response.${status}`, response: { id: `resp_${id}`, status, incomplete_details: details, usage } },
      ];
    },
  };
}
