import type { Message, Reply, Usage } from "../scripted-model.ts";

export interface ApiOptions {
  /** The shortest prefix that is cached. 1,024 by default. */
  minCacheTokens?: number;
  /** For Anthropic: a reply with tool calls comes without its text, which cannot follow a call. */
  callsFirst?: boolean;
}

/** One provider's wire format, with the state of one server. */
export interface Api<Body = never> {
  /** The conversation in OpenAI's chat form, and the names of the tools. */
  read(body: Body): { messages: Message[]; tools: string[] };
  /** Why the provider would answer 400. */
  fault(body: Body): string | undefined;
  /** Counts the input, and stores what the provider would cache. */
  count(body: Body, reply: Reply): Usage;
  /** The server-sent events. The last two end the reply. */
  events(body: Body, reply: Reply, usage: Usage, id: number): object[];
}

export const tokensIn = (text: string): number => Math.ceil(text.length / 4);

export const outputOf = ({ text = "", calls }: Reply): number => tokensIn(text + (calls ? JSON.stringify(calls) : ""));

export function textOf(content: Message["content"]): string {
  return typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("");
}

export interface Schema {
  type?: string;
  properties?: Record<string, unknown>;
  required?: string[];
}

export function toolFault(tools: { name: string; schema?: Schema }[]): string | undefined {
  for (const [index, { name, schema }] of tools.entries()) {
    if (!/^[\w-]{1,64}$/.test(name)) return `tools.${index}.name is not valid`;
    if (tools.findIndex((tool) => tool.name === name) < index) return "Tool names must be unique";
    if (schema?.type !== "object" || !schema.properties) return `The schema of ${name} must be an object's`;
    if (["oneOf", "anyOf", "allOf"].some((key) => key in schema)) return `The schema of ${name} is a union`;
    const missing = schema.required?.find((key) => !schema.properties?.[key]);
    if (missing) return `The schema of ${name} requires ${missing}, which it does not define`;
  }
  return undefined;
}
