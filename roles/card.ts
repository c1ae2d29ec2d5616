import { existsSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";

export const roleSchema = z.enum([
  "driver",
  "navigator",
  "researcher",
  "verifier",
  "reviewer",
  "coach",
  "screener",
  "planner",
]);
export type Role = z.infer<typeof roleSchema>;

const toolSchema = z.enum(["read", "ls", "write", "edit", "run_tests", "bash"]);
export type ToolName = z.infer<typeof toolSchema>;

const thinkingSchema = z.enum(["off", "minimal", "low", "medium", "high", "xhigh", "max"]);

const frontMatterSchema = z.strictObject({
  tools: z.array(toolSchema),
  writes: z.enum(["tests", "implementation", "oracle", "post-mortem", "nothing"]),
  model: z.string().optional(),
  thinking: thinkingSchema.optional(),
});
export type WriteScope = z.infer<typeof frontMatterSchema>["writes"];

/** What settings may change. The write scope is missing on purpose: the gates rely on it. */
export const cardOverrideSchema = z.strictObject({
  model: z.string().min(1).optional(),
  thinking: thinkingSchema.optional(),
  tools: z.array(toolSchema).optional(),
  prompt: z.string().min(1).optional(),
  instructions: z.string().min(1).optional(),
});
export type CardOverride = z.infer<typeof cardOverrideSchema>;

export interface Card extends z.infer<typeof frontMatterSchema> {
  role: Role;
  prompt: string;
}

export function titleOf(role: Role): string {
  return role.charAt(0).toUpperCase() + role.slice(1);
}

/** The role's card in `folder`, or else its usual one. */
export function loadCard(role: Role, override: CardOverride = {}, folder = "."): Card {
  const own = new URL(`./${folder}/${role}.md`, import.meta.url);
  const file = existsSync(own) ? own : new URL(`./${role}.md`, import.meta.url);
  const [, frontMatter = "", ...body] = readFileSync(file, "utf8").split(/^---$/m);
  const card = frontMatterSchema.parse(parse(frontMatter));
  const prompt = override.prompt ? `You are the ${titleOf(role)}.\n\n${override.prompt}` : body.join("---").trim();
  return {
    role,
    writes: card.writes,
    tools: override.tools ?? card.tools,
    model: override.model ?? card.model,
    thinking: override.thinking ?? card.thinking,
    prompt: [prompt, override.instructions].filter(Boolean).join("\n\n"),
  };
}
