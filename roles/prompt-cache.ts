// pi marks cache breakpoints for one long conversation. Ours are short, and share their start with one another.

import { z } from "zod";

/** Anthropic and OpenRouter mark a block with `cache_control`. Bedrock follows it with a `cachePoint` block. */
const blockSchema = z.looseObject({
  text: z.string().optional(),
  cache_control: z.unknown().optional(),
  cachePoint: z.unknown().optional(),
});
type Block = z.infer<typeof blockSchema>;

const messageSchema = z.looseObject({
  role: z.string(),
  content: z.union([z.array(blockSchema), z.string()]).nullish(),
});

const payloadSchema = z.looseObject({
  system: z.array(blockSchema).optional(),
  tools: z.array(blockSchema).optional(),
  messages: z.array(messageSchema),
});

/** Parsing would reorder keys, and pi compares a request's text with the last one's to continue a thread. */
function hasMessages(payload: unknown): payload is z.infer<typeof payloadSchema> {
  return payloadSchema.safeParse(payload).success;
}

function unmarked(blocks: Block[]): Block[] {
  return blocks.filter(({ cachePoint }) => !cachePoint).map(({ cache_control, ...block }) => block);
}

/** The system prompt with a breakpoint after `context`, besides the one at its end. */
function splitAfter(context: string, blocks: Block[]): Block[] {
  const point = blocks.filter(({ cachePoint }) => cachePoint);
  const isCached = point.length > 0 || blocks.some(({ cache_control }) => cache_control);
  const at = blocks.findIndex(({ text }) => text?.startsWith(context));
  const block = blocks[at];
  if (!isCached || !block?.text) return blocks;
  const rest = { ...block, text: block.text.slice(context.length) };
  return [...unmarked(blocks.slice(0, at)), { ...block, text: context }, ...point, rest, ...blocks.slice(at + 1)];
}

/**
 * A request's body with its breakpoints where a later request can read them, since a write costs more than plain input.
 * Most turns take one request, so the conversation is marked only once it has a reply in it.
 */
export function placeBreakpoints(body: unknown, context: string | undefined): unknown {
  if (!hasMessages(body)) return body;
  const conversation = body.messages.some(({ role }) => role === "assistant") ? (blocks: Block[]) => blocks : unmarked;
  const system = context ? (blocks: Block[]) => splitAfter(context, blocks) : conversation;
  if (body.system) body.system = system(body.system);
  // The breakpoint after the context covers the tools, and a request may have only four.
  if (body.tools) body.tools = context ? unmarked(body.tools) : conversation(body.tools);
  for (const [index, message] of body.messages.entries()) {
    const isSystem = index === 0 && ["system", "developer"].includes(message.role);
    if (Array.isArray(message.content)) message.content = (isSystem ? system : conversation)(message.content);
  }
  return body;
}
