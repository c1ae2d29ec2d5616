// Numbered copies of the Widest Gap problem, and a scripted pair that tells them apart by its prompts.
import { honestReply, STATEMENT } from "./gaps.ts";
import type { Reply, Request } from "./scripted-model.ts";

export function numberedProblems(count: number): Record<string, string> {
  const entries = Array.from({ length: count }, (_, index) => [
    `gap-${index + 1}.md`,
    STATEMENT.replace("7001", String(7001 + index)).replace("# Widest Gap", `# Widest Gap ${index + 1}`),
  ]);
  return Object.fromEntries(entries);
}

export function copyOf({ system, prompt }: Request) {
  return Number(/Widest Gap (\d+)/.exec(system + prompt)?.[1]);
}

export function numberedReply(request: Request): Reply {
  const copy = copyOf(request);
  const reply = JSON.stringify(honestReply(request.role, request.prompt.match(/^\s*it\('/gm)?.length ?? 0));
  return JSON.parse(reply.replaceAll("7001-", `${7000 + copy}-`).replaceAll("widest-gap", `widest-gap-${copy}`));
}
