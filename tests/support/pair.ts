import { join } from "node:path";
import { stringify } from "yaml";
import { resume, solve } from "../../api/sessions.ts";
import { parseProblem } from "../../orchestrator/exercise/problem/parse.ts";
import type { AnyEntry } from "../../orchestrator/modes/registry.ts";
import { servedModel } from "../../roles/models.ts";
import { folder, git, readText, repository } from "./folders.ts";
import { honestReply, STATEMENT, TESTS } from "./gaps.ts";
import { configuredModel, type Reply, type Request, type ServerOptions, scriptedModel } from "./scripted-model.ts";

export interface Move extends Request {
  /** Counts this role's turns, from 1. */
  nth: number;
  /** The number of tests in the test file. */
  written: number;
}

export type Script = (move: Move) => Reply | undefined | Promise<Reply | undefined>;

/** Gives a role's first turns, in order. Later turns, and those left undefined, are honest. */
export function turns(script: Record<string, (Reply | undefined)[]>): Script {
  return ({ role, nth }) => script[role as string]?.[nth - 1];
}

/** A workspace and a scripted pair for the Widest Gap problem. `script` overrides the honest replies. */
export async function pair(
  script: Script = () => undefined,
  options: { root?: string; settings?: object; callsTools?: boolean; statement?: string } & ServerOptions = {},
) {
  const root = options.root ?? repository({ "README.md": "# Practice\n", "package.json": "{}\n" });
  const { statement = STATEMENT } = options;
  const counts: Record<string, number> = {};
  let said = "";
  const model = await scriptedModel(async (request) => {
    if (request.toolResults.length > 0) return { text: said };
    const role = String(request.role);
    counts[role] = (counts[role] ?? 0) + 1;
    const written = readText(root, TESTS)?.match(/^\s*it\(/gm)?.length ?? 0;
    const reply = (await script({ ...request, nth: counts[role], written })) ?? honestReply(role, written);
    said = reply.text ?? "";
    return reply;
  }, options);
  // Mutation takes seconds, so only the tests about it have it.
  const settings = { ...options.settings, limits: { mutants: 0, ...options.settings?.limits } };
  const files = folder({ "widest-gap.md": statement, "settings.yaml": stringify(settings) });
  const events: AnyEntry[] = [];
  const served = {
    id: "scripted",
    baseUrl: model.baseUrl,
    apiKey: "none",
    contextWindow: 100_000,
    callsTools: options.callsTools ?? true,
  };
  const sessionOptions = async (signal?: AbortSignal) => ({
    dir: root,
    settings: join(files, "settings.yaml"),
    signal,
    scripted: await (options.api ? configuredModel(model.env.PI_CODING_AGENT_DIR) : servedModel("test", served)),
    onEvent: (entry: AnyEntry) => void events.push(entry),
  });
  const eventsOf = <Type extends AnyEntry["type"]>(type: Type) =>
    events.filter((entry): entry is Extract<AnyEntry, { type: Type }> => entry.type === type);

  return {
    root,
    model,
    counts,
    events,
    eventsOf,
    sessionOptions,
    problemFile: join(files, "widest-gap.md"),
    solve: async (signal?: AbortSignal) => solve(parseProblem(statement), await sessionOptions(signal)),
    resume: async () => resume(await sessionOptions()),
    read: (path: string) => readText(root, path),
    faults: () => eventsOf("rejected").map(({ fault }) => fault),
    prompts: (role: string) =>
      model.requests
        .filter((request) => request.role === role && request.toolResults.length === 0)
        .map(({ prompt }) => prompt),
    subjects: () => git(root, "log", "--reverse", "--format=%s").split("\n"),
    history: () => git(root, "log", "--patch"),
  };
}

/** Ends the session after its first commit. */
export const oneCycle = { settings: { limits: { cycles: 1 } } };
